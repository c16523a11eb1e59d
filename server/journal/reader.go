package journal

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"diwall/server/profile"
	"diwall/server/vault"
)

const (
	maxLineBytes   = 1 << 20
	followInterval = 200 * time.Millisecond
)

// Line is a line as read back: an operation, or an event if Event is set.
type Line struct {
	Time string `json:"ts"`
	Operation
	Event   string          `json:"event"`
	Changes profile.Changes `json:"changes"`
	Answer  string          `json:"answer"`
	Mode    string          `json:"mode"`
	Client  Client          `json:"client"`
	Run     string          `json:"run"`
	// Raw is the line's JSON, valid until the visitor returns.
	Raw []byte `json:"-"`
}

// Reader reads the journal in constant memory, and remembers where it stopped.
type Reader struct {
	Location vault.Location
	// OperationID, if set, keeps only the lines of that operation.
	OperationID string
	// Damaged counts the lines that were skipped because they are torn or not JSON.
	Damaged int
	offset  int64
}

// Read visits each whole line that it has not visited yet. A missing journal is empty.
func (r *Reader) Read(visit func(Line) error) error {
	root, err := r.Location.Open()
	if err != nil {
		return err
	}
	defer root.Close()
	file, err := root.OpenFile(operationsFile, os.O_RDONLY)
	if errors.Is(err, fs.ErrNotExist) {
		r.offset = 0
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() < r.offset {
		r.offset = 0
	}
	if info.Size() == r.offset {
		return nil
	}
	return r.scan(bufio.NewReaderSize(io.NewSectionReader(file, r.offset, info.Size()-r.offset), maxLineBytes), visit)
}

func (r *Reader) scan(lines *bufio.Reader, visit func(Line) error) error {
	var overlong int64
	for {
		raw, err := lines.ReadSlice('\n')
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			overlong += int64(len(raw))
			continue
		case errors.Is(err, io.EOF):
			// A last line without its newline is being written, or is torn and will be ended by the next one.
			return nil
		case err != nil:
			return err
		}
		r.offset += overlong + int64(len(raw))
		if overlong > 0 {
			overlong = 0
			r.Damaged++
		} else if err := r.parse(bytes.TrimSpace(raw), visit); err != nil {
			return err
		}
	}
}

func (r *Reader) parse(raw []byte, visit func(Line) error) error {
	if len(raw) == 0 || !bytes.Contains(raw, []byte(r.OperationID)) {
		return nil
	}
	line := Line{Raw: raw}
	// A field of another type, as another implementation may write it, costs only that field.
	var mistyped *json.UnmarshalTypeError
	if err := json.Unmarshal(raw, &line); raw[0] != '{' || err != nil && !errors.As(err, &mistyped) {
		r.Damaged++
		return nil
	}
	if r.OperationID != "" && line.ID != r.OperationID {
		return nil
	}
	return visit(line)
}

// Follow reads until ctx ends, calling caughtUp each time it reaches the end. Between two looks it holds no file,
// so the encrypted directory can be closed.
func (r *Reader) Follow(ctx context.Context, visit func(Line) error, caughtUp func() error) error {
	for {
		if err := errors.Join(r.Read(visit), caughtUp()); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(followInterval):
		}
	}
}
