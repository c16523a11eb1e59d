// Package launcher starts the browser and stays beside it, in a process of its own. It serves the browser's DevTools
// pipe on a private Unix socket, so that no port is open, and it ends the browser if the encrypted directory goes away.
package launcher

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"diwall/server/vault"
)

// Plan says what to start.
type Plan struct {
	// Command is the browser and its arguments.
	Command []string
	// Socket is where the pipe is served. It is empty for a browser that opens a port.
	Socket string
	// ProfileDir lies in Vault, unless that is the zero value.
	ProfileDir string
	Vault      vault.Location
}

// Cmd returns the command that carries the plan out. Its standard error is the browser's.
func (p Plan) Cmd() (*exec.Cmd, error) {
	if p.Socket == "" && p.Vault.SecretsDir == "" {
		return exec.CommandContext(context.Background(), p.Command[0], p.Command[1:]...), nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(p)
	return exec.CommandContext(context.Background(), self, "launcher", string(encoded)), err
}

// Run is the program that Cmd starts. It returns when the browser has ended.
func Run(encodedPlan string) error {
	var plan Plan
	if err := json.Unmarshal([]byte(encodedPlan), &plan); err != nil {
		return err
	}
	runtime.GOMAXPROCS(1)  // Waking a second thread for each message costs more than relaying it.
	debug.SetGCPercent(25) // Little is kept, and one message can be large.
	signal.Ignore(syscall.SIGPIPE)
	// On Linux, killing the server by name then spares it.
	_ = os.WriteFile("/proc/self/comm", []byte("diwall-launcher"), 0)

	browser := exec.CommandContext(context.Background(), plan.Command[0], plan.Command[1:]...)
	browser.Stderr, browser.SysProcAttr = os.Stderr, &syscall.SysProcAttr{Setpgid: true}
	serve, err := start(browser, plan.Socket)
	if err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- serve() }()
	pulledAway := make(chan struct{})
	if plan.Vault.SecretsDir != "" {
		go func() { plan.Vault.AwaitUnmount(); close(pulledAway) }()
	}
	select {
	case err := <-ended:
		if _, isBrowsers := errors.AsType[*exec.ExitError](err); isBrowsers {
			return nil // The browser has said why, and its words stay the last.
		}
		return err
	case <-pulledAway:
		// A browser that closed in good order would save its state, in clear.
		_ = syscall.Kill(-browser.Process.Pid, syscall.SIGKILL)
		killed := <-ended
		_, err := plan.Vault.RemoveStrayProfile(plan.ProfileDir)
		return errors.Join(killed, err)
	}
}

// start runs the browser. Serve returns once it has ended.
func start(browser *exec.Cmd, socket string) (serve func() error, err error) {
	if socket == "" {
		return browser.Wait, browser.Start()
	}
	browserReads, commands, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer browserReads.Close()
	messages, browserWrites, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer browserWrites.Close()
	browser.ExtraFiles = []*os.File{browserReads, browserWrites}
	return func() error { return servePipe(newPipe(commands, messages), socket, browser.Wait) }, browser.Start()
}
