package journal

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"os/user"
	"strings"
	"sync"
	"syscall"
	"time"

	"diwall/server/profile"
	"diwall/server/vault"
)

const (
	operationsFile = "journal/operations.jsonl"
	timeLayout     = "2006-01-02T15:04:05.000Z07:00"
	lockPatience   = 5 * time.Second
	// maxTextBytes bounds each text that a client chooses, and so the line.
	maxTextBytes     = 2000
	maxQuestionBytes = 8000
)

var machine = sync.OnceValue(func() author {
	host, _ := os.Hostname()
	name := os.Getenv("USER")
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	return author{Run: strings.ToLower(rand.Text()[:12]), Host: host, User: name}
})

// Writer appends lines; it holds no file, so make one wherever it is needed. Its errors are refusals
// (journal_unavailable or volume_path_refused).
type Writer struct {
	Root   *vault.Root
	Client Client
	// Redact is applied to every text that comes from a client, a page or the operator.
	Redact func(string) string
}

// Operation appends the line of a call.
func (w Writer) Operation(operation Operation) error {
	operation.Tool, operation.Origin, operation.Intent = w.clean(operation.Tool), w.clean(operation.Origin), w.clean(operation.Intent)
	operation.Control, operation.Destination = w.clean(operation.Control), w.clean(operation.Destination)
	operation.Question = w.cleanTo(operation.Question, maxQuestionBytes)
	operation.Amounts, operation.OperatorIntents = w.cleanAll(operation.Amounts), w.cleanAll(operation.OperatorIntents)
	if operation.Gates.Confirmation == "" {
		operation.Gates.Confirmation = "none"
	}
	return w.append(struct {
		Time string `json:"ts"`
		Operation
		author
	}{now(), operation, w.author()})
}

// Event appends the line of an event.
func (w Writer) Event(event Event) error {
	event.Origin, event.Intent = w.clean(event.Origin), w.clean(event.Intent)
	changes := event.Changes
	event.Changes = make(profile.Changes, len(changes))
	for key, change := range changes {
		event.Changes[key] = profile.Change{Added: w.cleanAll(change.Added), Removed: w.cleanAll(change.Removed)}
	}
	return w.append(struct {
		Time string `json:"ts"`
		Event
		author
	}{now(), event, w.author()})
}

// Check reports whether a line could be written now, without leaving one. Call it before making a change.
func (w Writer) Check() error {
	return w.locked(func(file *os.File, size int64) error {
		// Only a write proves that the disk has room. Spaces before a line's first brace are harmless to a reader.
		_, err := file.Write(bytes.Repeat([]byte(" "), 4096))
		return errors.Join(err, file.Truncate(size))
	})
}

func now() string { return time.Now().UTC().Format(timeLayout) }

func (w Writer) author() author {
	signed := machine()
	signed.Client = Client{Name: w.clean(w.Client.Name), Version: w.clean(w.Client.Version)}
	return signed
}

func (w Writer) clean(text string) string { return w.cleanTo(text, maxTextBytes) }

// cleanTo redacts before it cuts, so that a cut never leaves half of a secret.
func (w Writer) cleanTo(text string, most int) string {
	if text == "" {
		return ""
	}
	text = w.Redact(text)
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

func (w Writer) cleanAll(texts []string) []string {
	cleaned := make([]string, len(texts))
	for i, text := range texts {
		cleaned[i] = w.clean(text)
	}
	return cleaned
}

func (w Writer) append(record any) error {
	line := bytes.NewBufferString("\n")
	encoder := json.NewEncoder(line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(record); err != nil {
		return err
	}
	return w.locked(func(file *os.File, size int64) error {
		last := []byte{'\n'}
		if size > 0 {
			if _, err := file.ReadAt(last, size-1); err != nil {
				return err
			}
		}
		// The leading newline is kept only to end a line that a crash left torn.
		if last[0] == '\n' {
			line.Next(1)
		}
		_, err := file.Write(line.Bytes())
		if err != nil {
			_ = file.Truncate(size)
		}
		return err
	})
}

// appending keeps this process's own calls from polling for the file lock.
var appending sync.Mutex

func (w Writer) locked(write func(file *os.File, size int64) error) error {
	appending.Lock()
	defer appending.Unlock()
	file, err := w.Root.OpenFile(operationsFile, os.O_RDWR|os.O_APPEND|os.O_CREATE)
	if err == nil {
		err = lockAndWrite(file, write)
		if closeErr := file.Close(); err == nil {
			err = closeErr
		}
	}
	if err != nil {
		return vault.Unwritable(w.Root.Path(operationsFile), err)
	}
	return nil
}

func lockAndWrite(file *os.File, write func(file *os.File, size int64) error) error {
	descriptor := int(file.Fd())
	for deadline := time.Now().Add(lockPatience); ; time.Sleep(200 * time.Microsecond) {
		err := syscall.Flock(descriptor, syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			break
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return err
		}
		if time.Now().After(deadline) {
			return errors.New("another process keeps it locked")
		}
	}
	// A child forked meanwhile shares the lock until it execs, so closing alone might not release it.
	defer syscall.Flock(descriptor, syscall.LOCK_UN) //nolint:errcheck // Closing follows.
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return write(file, info.Size())
}
