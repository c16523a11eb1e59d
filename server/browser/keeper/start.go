package keeper

import (
	"context"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// Process is a running keeper, as the server sees it. It is left to guard the tabs when Commands is closed.
type Process struct {
	Commands io.WriteCloser
	Messages io.Reader
	command  *exec.Cmd
}

// Start runs the keeper in a session of its own, so that a signal to the server's process group spares it.
func Start(url string) (*Process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &Process{command: exec.CommandContext(context.Background(), self, "keeper", url)}
	p.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	p.command.Dir = "/"
	if p.Commands, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	if p.Messages, err = p.command.StdoutPipe(); err != nil {
		return nil, err
	}
	return p, p.command.Start()
}

// Dismiss ends a keeper whose tabs another one guards now.
func (p *Process) Dismiss() { _ = p.command.Process.Signal(syscall.SIGTERM) }

// Wait returns when the keeper has ended. Messages must have been read to its end.
func (p *Process) Wait() { _ = p.command.Wait() }
