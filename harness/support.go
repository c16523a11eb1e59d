package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Patience bounds every wait. It catches a hang, and says nothing of speed.
const Patience = time.Minute

// Object is a JSON object.
type Object = map[string]any

// Eventually polls until check passes, and otherwise returns its last error.
func Eventually(check func() error) error {
	deadline := time.Now().Add(Patience / 3)
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := check()
		if err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pause)
	}
}

// Lookup follows a path such as "server.tabs.0.origin" through decoded JSON.
// The step "#" gives an array's length.
func Lookup(value any, path string) (any, bool) {
	for step := range strings.SplitSeq(path, ".") {
		switch node := value.(type) {
		case Object:
			var ok bool
			if value, ok = node[step]; !ok {
				return nil, false
			}
		case []any:
			if step == "#" {
				return float64(len(node)), true
			}
			index, err := strconv.Atoi(step)
			if err != nil || index < 0 || index >= len(node) {
				return nil, false
			}
			value = node[index]
		default:
			return nil, false
		}
	}
	return value, true
}

// At is Lookup for a value of a known type. It gives zero when there is none.
func At[T any](value any, path string) T {
	found, _ := Lookup(value, path)
	typed, _ := found.(T)
	return typed
}

// WritePrivate writes a file of mode 600, in directories of mode 700.
func WritePrivate(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o600)
}

// WriteProgram writes a script that can be run at once.
func WriteProgram(path, script string) error {
	// A child forked now would inherit the open file and make it "busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, []byte(script), 0o700)
}

func shellQuote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

// Log is text that several goroutines append to.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Note appends one line of a trace, shortened if it is long.
func (l *Log) Note(lead, line string) {
	const longest = 1800
	if len(line) > longest {
		line = fmt.Sprintf("%s… (%d bytes)", strings.ToValidUTF8(line[:longest], ""), len(line))
	}
	_, _ = fmt.Fprintln(l, lead, line)
}
