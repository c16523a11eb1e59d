package credential

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"diwall/server/desktop"
)

const (
	// commandPatience leaves time to type a passphrase, and ends before a client gives up on the call.
	commandPatience = 30 * time.Second
	maxOutputBytes  = 64 << 10
)

// runCommand returns the first line that a password manager prints. The error quotes none of its output.
func runCommand(ctx context.Context, argv []string, complaints io.Writer) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandPatience)
	defer cancel()
	output := &boundedOutput{full: cancel}
	command := exec.CommandContext(ctx, argv[0], argv[1:]...)
	command.Stdout, command.Stderr, command.Env = output, complaints, desktop.Environ()
	// The client's working directory may be one that the model writes to.
	command.Dir = os.Getenv("HOME")
	// In a session of its own it cannot prompt on the client's terminal, and its children end with it.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	// An agent that it starts may keep its output open.
	command.WaitDelay = time.Second
	err := command.Run()

	line, _, _ := strings.Cut(output.kept.String(), "\n")
	line = strings.TrimSuffix(line, "\r")
	switch {
	case output.overflowed:
		return "", fmt.Errorf("it printed over %d KiB", maxOutputBytes>>10)
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", fmt.Errorf("it did not end within %s, so the password manager may be locked", commandPatience)
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("no program on PATH has that name; the program and each argument are texts of their own")
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return "", err
	case line == "":
		return "", errors.New("its first line is empty")
	case !utf8.ValidString(line):
		return "", errors.New("its first line is not UTF-8 text")
	}
	return line, nil
}

type boundedOutput struct {
	kept       bytes.Buffer
	overflowed bool
	full       func()
}

func (o *boundedOutput) Write(more []byte) (int, error) {
	if o.kept.Len()+len(more) > maxOutputBytes {
		o.overflowed = true
		o.full()
		return 0, io.ErrShortWrite
	}
	return o.kept.Write(more)
}
