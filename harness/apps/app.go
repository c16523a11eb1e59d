// Package apps runs real web applications on loopback, each fresh and with one administrator.
package apps

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"diwall/harness"
)

// The administrator of every application.
const (
	User     = "operator"
	Password = "journey-Pass-4821"
)

// BrowserFlag lets a browser of the harness reach the applications, and still nothing else.
const BrowserFlag = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

const startPatience = 2 * time.Minute

// app is a server process with a directory of its own.
type app struct {
	// URL is the application's origin.
	URL string

	port    int
	dir     string
	env     []string
	account *syscall.Credential
	server  *exec.Cmd
	exited  chan struct{}
}

func newApp() (*app, error) {
	port, err := harness.FreePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "diwall-app")
	return &app{URL: fmt.Sprintf("http://127.0.0.1:%d", port), port: port, dir: dir, env: []string{"HOME=" + dir, "LANG=C.UTF-8"}}, err
}

func (a *app) command(words ...string) *exec.Cmd {
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env = a.dir, a.env
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: a.account}
	return command
}

func (a *app) run(words ...string) (string, error) {
	output, err := a.command(words...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%v (`make journeys` installs the applications): %w: %s", words, err, output)
	}
	return string(output), nil
}

// serve runs the preparations, then the server, and returns once it answers.
func (a *app) serve(server []string, preparations ...[]string) error {
	for _, words := range preparations {
		if _, err := a.run(words...); err != nil {
			return err
		}
	}
	log, err := os.Create(filepath.Join(a.dir, "server.log"))
	if err != nil {
		return err
	}
	defer log.Close()
	command := a.command(server...)
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		return err
	}
	a.server, a.exited = command, make(chan struct{})
	go func() {
		_ = command.Wait()
		close(a.exited)
	}()
	for deadline := time.After(startPatience); ; {
		if response, err := direct.Get(a.URL); err == nil {
			return response.Body.Close()
		}
		select {
		case <-time.After(100 * time.Millisecond):
			continue
		case <-a.exited:
		case <-deadline:
		}
		said, _ := os.ReadFile(log.Name())
		return fmt.Errorf("%s does not answer: %s", server[0], said)
	}
}

// direct uses no proxy.
var direct = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: harness.Patience}

// Close stops the application and removes its data.
func (a *app) Close() error {
	var err error
	if a.server != nil {
		err = syscall.Kill(-a.server.Process.Pid, syscall.SIGKILL)
		<-a.exited
	}
	return errors.Join(err, harness.Eventually(func() error { return os.RemoveAll(a.dir) }))
}
