// Package window shows a prompt on the operator's desktop with zenity, kdialog or osascript.
package window

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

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

// Find returns the program for this desktop. It does not probe the display: Show finds out.
func Find() (Program, bool) {
	var candidates []Program
	if runtime.GOOS == "darwin" {
		candidates = append(candidates, Program{Name: "osascript", dialect: osascript{}})
	}
	if os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" {
		candidates = append(candidates, Program{Name: "zenity", dialect: zenity{}}, Program{Name: "kdialog", dialect: kdialog{}})
	}
	for _, program := range candidates {
		if path, err := exec.LookPath(program.Name); err == nil {
			program.path = path
			return program, true
		}
	}
	return Program{}, false
}

var displayErrors = []string{"cannot open display", "failed to open display", "could not connect to display", "unable to init server", "can't open display"}

// Show returns the ID of the operator's choice. When ctx ends the window closes, and the error is ErrNoAnswer.
func (p Program) Show(ctx context.Context, prompt wire.Prompt) (string, error) {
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
	window.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	window.Stdout, window.Stderr = &stdout, &stderr
	window.Cancel = lifeline.Close
	window.WaitDelay = 200 * time.Millisecond
	if err := window.Run(); window.ProcessState == nil {
		return outcome{}, err
	}
	return outcome{window.ProcessState.ExitCode(), strings.TrimSpace(stdout.String()), stderr.String()}, nil
}
