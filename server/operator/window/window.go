// Package window shows a prompt on the operator's desktop with zenity, kdialog or osascript.
package window

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"diwall/server/desktop"
	"diwall/server/operator/wire"
)

// The reasons for which a window gives no choice.
var (
	ErrNoAnswer    = errors.New("no answer in time")
	ErrUnavailable = errors.New("no window can be shown")
)

// Program is a dialog program that was found on PATH.
type Program struct {
	Name    string
	path    string
	dialect dialect
}

// A dialect is how one program is told what to show, and how it reports the choice.
type dialect interface {
	arguments(wire.Prompt) []string
	choice(wire.Prompt, outcome) (string, error)
}

type outcome struct {
	exitCode       int
	stdout, stderr string
}

// Find returns the program that would show a window now, or says why none would.
func Find() (Program, error) {
	if _, err := desktop.Display(); err != nil {
		return Program{}, err
	}
	return findInstalled()
}

// Show puts a prompt on the desktop. A display that is named is tried even if it did not answer this process, since
// the dialog program may know another way in.
func Show(ctx context.Context, prompt wire.Prompt) (string, error) {
	program, err := Find()
	if err != nil && desktop.NamedDisplay() != "" {
		program, err = findInstalled()
	}
	if err != nil {
		return "", ErrUnavailable
	}
	return program.show(ctx, prompt)
}

func findInstalled() (Program, error) {
	if path, err := exec.LookPath("osascript"); err == nil && runtime.GOOS == "darwin" {
		return Program{"osascript", path, osascript{}}, nil
	}
	if path, err := exec.LookPath("zenity"); err == nil {
		return Program{"zenity", path, zenityDialect(path)}, nil
	}
	if path, err := exec.LookPath("kdialog"); err == nil {
		return Program{"kdialog", path, kdialog{}}, nil
	}
	return Program{}, errors.New("neither zenity nor kdialog is installed")
}

var displayErrors = []string{"cannot open display", "failed to open display", "could not connect to display", "unable to init server", "can't open display"}

// show returns the ID of the operator's choice. When ctx ends the window closes, and the error is ErrNoAnswer.
func (p Program) show(ctx context.Context, prompt wire.Prompt) (string, error) {
	result, err := p.run(ctx, p.dialect.arguments(prompt))
	if ctx.Err() != nil {
		return "", ErrNoAnswer
	}
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	for _, complaint := range displayErrors {
		if strings.Contains(strings.ToLower(result.stderr), complaint) {
			return "", ErrUnavailable
		}
	}
	return p.dialect.choice(prompt, result)
}

// run puts the program in the process group of a watchdog, which kills the group once its input closes.
// The input closes when this process dies too, so no window outlives a killed server.
func (p Program) run(ctx context.Context, arguments []string) (outcome, error) {
	watchdog := exec.CommandContext(context.WithoutCancel(ctx), "/bin/sh", "-c", "read -r line; kill -s KILL 0")
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := watchdog.StdinPipe()
	if err != nil {
		return outcome{}, err
	}
	if err := watchdog.Start(); err != nil {
		return outcome{}, err
	}
	defer func() {
		_ = lifeline.Close()
		_ = watchdog.Wait()
	}()

	var stdout, stderr bytes.Buffer
	window := exec.CommandContext(ctx, p.path, arguments...)
	window.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: watchdog.Process.Pid}
	// zenity rejects any non-ASCII argument under a locale that is unset or not installed.
	window.Env = append(desktop.Environ(), "LC_ALL=C.UTF-8")
	window.Stdout, window.Stderr = &stdout, &stderr
	window.Cancel = lifeline.Close
	window.WaitDelay = 200 * time.Millisecond
	if err := window.Run(); window.ProcessState == nil {
		return outcome{}, err
	}
	return outcome{window.ProcessState.ExitCode(), strings.TrimSpace(stdout.String()), stderr.String()}, nil
}
