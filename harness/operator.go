package harness

import (
	"bufio"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

//go:embed zenity.sh
var zenityScript string

// Answer is what the stand-in operator does with a window.
type Answer string

// The answers. Each but Hold is how the stand-in zenity ends.
const (
	Approve     Answer = "0" // the ok button
	Refuse      Answer = "1"
	ExtraButton Answer = "1 extra"
	NoAnswer    Answer = "5" // zenity's own timeout, without the wait
	Crash       Answer = "255"
	NoDisplay   Answer = "display"
	Hold        Answer = "hold" // the window stays up until Window.Answer
)

// Window is one run of the stand-in zenity.
type Window struct {
	Arguments []string
	pipe      string
}

// Option returns the value of --name=value.
func (w Window) Option(name string) string {
	for _, argument := range w.Arguments {
		if value, ok := strings.CutPrefix(argument, "--"+name+"="); ok {
			return value
		}
	}
	return ""
}

// Text is what the window says.
func (w Window) Text() string { return w.Option("title") + "\n" + w.Option("text") }

// IsOpen reports whether the window is still up.
func (w Window) IsOpen() bool { return w.write("") == nil }

// Answer presses a button. It fails if the window has closed.
func (w Window) Answer(answer Answer) error {
	if answer == ExtraButton {
		return w.write("1 " + w.Option("extra-button") + "\n")
	}
	return w.write(string(answer) + "\n")
}

func (w Window) write(line string) error {
	pipe, err := os.OpenFile(w.pipe, os.O_WRONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return errors.New("the window has closed")
	}
	_, err = pipe.WriteString(line)
	return errors.Join(err, pipe.Close())
}

// Operator plays the person who answers the server's windows.
type Operator struct {
	dir   string
	bell  *os.File
	trace *Log
	held  chan struct{}

	mu        sync.Mutex
	plan      []Answer
	windows   []Window
	surprises []Window
}

// NewOperator puts a stand-in zenity in dir, which must lead the server's PATH.
func NewOperator(dir string, trace *Log) (*Operator, error) {
	bell := filepath.Join(dir, "bell")
	err := errors.Join(
		WriteProgram(filepath.Join(dir, "zenity"), zenityScript),
		// A real kdialog further down the PATH must never open.
		WriteProgram(filepath.Join(dir, "kdialog"), "#!/bin/sh\necho 'could not connect to display' >&2\nexit 134\n"),
		syscall.Mkfifo(bell, 0o600),
	)
	if err != nil {
		return nil, err
	}
	o := &Operator{dir: dir, trace: trace, held: make(chan struct{}, 1)}
	if o.bell, err = os.OpenFile(bell, os.O_RDWR, 0); err != nil {
		return nil, err
	}
	go func() {
		for rings := bufio.NewScanner(o.bell); rings.Scan(); {
			o.attend(rings.Text())
		}
	}()
	return o, nil
}

func (o *Operator) attend(pid string) {
	arguments, _ := os.ReadFile(filepath.Join(o.dir, pid+".arguments")) // Written before the bell rang.
	window := Window{strings.Split(strings.TrimSuffix(string(arguments), "\x00"), "\x00"), filepath.Join(o.dir, pid+".answer")}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.windows = append(o.windows, window)
	answer := Refuse
	if len(o.plan) == 0 {
		o.surprises = append(o.surprises, window)
	} else {
		answer = o.plan[0]
	}
	if len(o.plan) > 1 {
		o.plan = o.plan[1:]
	}
	o.trace.Note("window ["+string(answer)+"]", strings.Join(window.Arguments, " "))
	if answer != Hold {
		_ = window.Answer(answer) // The server may have closed it.
		return
	}
	select {
	case o.held <- struct{}{}:
	default:
	}
}

// Will sets the answers to the next windows. The last one repeats.
func (o *Operator) Will(answers ...Answer) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.plan = answers
}

// Windows returns every window so far, oldest first.
func (o *Operator) Windows() []Window {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.windows)
}

// OpenWindow waits for a window to be up, and returns the oldest.
func (o *Operator) OpenWindow() (Window, error) {
	var open Window
	err := Eventually(func() error {
		windows := o.Windows()
		index := slices.IndexFunc(windows, Window.IsOpen)
		if index < 0 {
			return errors.New("no window is open")
		}
		open = windows[index]
		return nil
	})
	return open, err
}

// Close refuses what is still open, and leaves.
func (o *Operator) Close() {
	_ = o.bell.Close()
	for _, window := range o.Windows() {
		_ = window.Answer(Refuse)
	}
}
