// Package apps runs real web applications on loopback, each fresh and with one administrator.
package apps

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"diwall/harness"
)

// The administrator of every application.
const (
	User     = "operator"
	Email    = User + "@example.invalid"
	Password = "journey-Pass-4821"
)

// BrowserFlag lets a browser of the harness reach the applications, and still nothing else.
const BrowserFlag = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

const (
	startPatience = 4 * time.Minute
	// nobody runs, on behalf of root, the programs that refuse to run as root.
	nobody = 65534
)

// recipes fill an App's directory and start its processes.
var recipes = map[string]func(*App) error{
	"django": startDjango, "evershop": startEverShop, "gitea": startGitea,
	"jupyterlab": startJupyterLab, "phpmyadmin": startPHPMyAdmin, "wordpress": startWordPress,
}

// App is a running application, with a directory of its own.
type App struct {
	// URL is the application's origin.
	URL string
	// Data answers a query on the application's own data, without the browser. Each recipe says in which language.
	Data func(query string) (string, error)

	signIns   []signIn
	port      int
	dir       string
	env       []string
	account   *syscall.Credential
	processes []*process
}

// process is a program that runs until the application is closed.
type process struct {
	*exec.Cmd
	log    string
	exited chan struct{}
}

// Start runs the application of that name, and returns once it answers.
func Start(name string) (*App, error) {
	recipe, known := recipes[name]
	if !known {
		return nil, fmt.Errorf("there is no application %q", name)
	}
	port, err := harness.FreePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "diwall-app")
	if err != nil {
		return nil, err
	}
	a := &App{URL: fmt.Sprintf("http://127.0.0.1:%d", port), port: port, dir: dir}
	a.env = []string{"HOME=" + dir, "LANG=C.UTF-8", "PATH=" + os.Getenv("PATH")}
	if err := recipe(a); err != nil {
		return nil, errors.Join(fmt.Errorf("starting %s: %w", name, err), a.Close())
	}
	return a, nil
}

// installed is where `ci/deps journeys` puts an application that Debian lacks.
func installed(name string, below ...string) string {
	return filepath.Join(append([]string{os.TempDir(), "diwall-apps", name}, below...)...)
}

func (a *App) path(below ...string) string {
	return filepath.Join(append([]string{a.dir}, below...)...)
}

func (a *App) address() string { return fmt.Sprintf("127.0.0.1:%d", a.port) }

func (a *App) write(name, content string) error {
	if err := os.MkdirAll(filepath.Dir(a.path(name)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(a.path(name), []byte(content), 0o644)
}

// leaveRoot has an unprivileged account run the application's commands from now on.
func (a *App) leaveRoot() error {
	if os.Geteuid() != 0 {
		a.env = append(a.env, "USER="+os.Getenv("USER"))
		return nil
	}
	a.env, a.account = append(a.env, "USER=nobody"), &syscall.Credential{Uid: nobody, Gid: nobody}
	return os.Chown(a.dir, nobody, nobody)
}

func (a *App) command(words ...string) *exec.Cmd {
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env = a.dir, a.env
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: a.account}
	return command
}

func (a *App) run(words ...string) (string, error) {
	output, err := a.command(words...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%.300s (`make journeys` installs the applications): %w: %s", strings.Join(words, " "), err, output)
	}
	return strings.TrimSpace(string(output)), nil
}

func (a *App) runAll(commands ...[]string) error {
	for _, words := range commands {
		if _, err := a.run(words...); err != nil {
			return err
		}
	}
	return nil
}

// launch starts a process and returns once ready succeeds.
func (a *App) launch(words []string, ready func() error) error {
	log, err := os.CreateTemp(a.dir, "*.log")
	if err != nil {
		return err
	}
	defer log.Close()
	p := &process{Cmd: a.command(words...), log: log.Name(), exited: make(chan struct{})}
	p.Stdout, p.Stderr = log, log
	if err := p.Start(); err != nil {
		return err
	}
	a.processes = append(a.processes, p)
	go func() {
		_ = p.Wait()
		close(p.exited)
	}()
	return p.await(ready)
}

func (p *process) await(ready func() error) error {
	for deadline := time.After(startPatience); ; {
		err := ready()
		if err == nil {
			return nil
		}
		select {
		case <-time.After(300 * time.Millisecond):
			continue
		case <-p.exited:
		case <-deadline:
		}
		said, _ := os.ReadFile(p.log)
		return fmt.Errorf("%s does not answer (%w): %s", p.Path, err, said)
	}
}

// serve launches the web server.
func (a *App) serve(words ...string) error {
	return a.launch(words, func() error {
		response, err := direct.Get(a.URL)
		if err != nil {
			return err
		}
		return response.Body.Close()
	})
}

// direct uses no proxy.
var direct = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: harness.Patience}

// Close stops the application and removes its data.
func (a *App) Close() error {
	for _, p := range slices.Backward(a.processes) {
		// Asked first, an application ends the children that have left its group, such as kernels.
		_ = syscall.Kill(-p.Process.Pid, syscall.SIGTERM)
		select {
		case <-p.exited:
		case <-time.After(5 * time.Second):
		}
		_ = syscall.Kill(-p.Process.Pid, syscall.SIGKILL)
		<-p.exited
	}
	return harness.Eventually(func() error { return os.RemoveAll(a.dir) })
}
