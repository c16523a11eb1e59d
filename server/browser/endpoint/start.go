package endpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"diwall/server/browser/launcher"
	"diwall/server/desktop"
	"diwall/server/fault"
)

const (
	startPatience = 30 * time.Second
	// exitGrace lets a launcher script end before the browser that it forked listens.
	exitGrace    = 2 * time.Second
	pollInterval = 25 * time.Millisecond
)

// start holds a lock on the profile directory until the browser answers, so that two servers start one browser.
func (b Browser) start(ctx context.Context) (Address, error) {
	if err := b.makeProfileDir(); err != nil {
		return Address{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	lock, err := os.Open(b.ProfileDir)
	if err != nil {
		return Address{}, b.unusableDir(err)
	}
	defer lock.Close()
	for errors.Is(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		if !pause(ctx) {
			return Address{}, b.didNotStart("")
		}
	}
	if address, err := b.Running(ctx); err != nil || !address.IsZero() {
		return address, err
	}
	var said lastWords
	plan, err := b.plan()
	if err == nil {
		err = launch(plan, &said, func() { time.AfterFunc(exitGrace, cancel) })
	}
	if err != nil {
		return Address{}, fault.New(fault.BrowserUnreachable, "The browser cannot be started (%v).", err).
			WithHint("The operator corrects browser.executable.").
			WithCommand("doctor")
	}
	for pause(ctx) {
		if b.Pipe && answers(ctx, plan.Socket) {
			return Address{Socket: plan.Socket}, nil
		} else if b.Pipe {
			continue
		}
		if address, err := b.listening(ctx); err != nil || !address.IsZero() {
			return address, err
		}
	}
	return Address{}, b.didNotStart(said.String())
}

func (b Browser) plan() (plan launcher.Plan, err error) {
	plan.Command, plan.ProfileDir = append([]string{b.Executable}, b.arguments(os.Geteuid())...), b.ProfileDir
	if b.isEncrypted() {
		plan.Vault = b.Vault
	}
	if b.Pipe {
		plan.Socket, err = b.socket()
	}
	return plan, err
}

// launch starts a process that outlives this one, on the desktop as it is now.
func launch(plan launcher.Plan, stderr io.Writer, ended func()) error {
	command, err := plan.Cmd()
	if err != nil {
		return err
	}
	command.Dir, command.Env, command.Stderr = "/", desktop.Environ(), stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return err
	}
	go func() {
		_ = command.Wait() // This also waits for a browser that a script has forked, which holds its standard error.
		ended()
	}()
	return nil
}

func (b Browser) isEncrypted() bool {
	return b.Vault.SecretsDir != "" && isWithin(resolve(b.ProfileDir), resolve(b.Vault.SecretsDir))
}

func (b Browser) arguments(uid int) []string {
	arguments := []string{
		"--user-data-dir=" + b.ProfileDir, "--no-first-run", "--no-default-browser-check",
		// The server's tabs work behind the operator's.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
		"--disable-renderer-backgrounding",
	}
	if b.Pipe {
		// A pipe alone would make navigator.webdriver true, which sign-in pages refuse.
		arguments = append(arguments, "--remote-debugging-pipe", "--disable-blink-features=AutomationControlled")
	} else {
		arguments = append(arguments, "--remote-debugging-port="+strconv.Itoa(b.Port))
	}
	if b.Headless {
		arguments = append(arguments, "--headless", "--window-size=1280,900")
	}
	if uid == 0 {
		arguments = append(arguments, "--no-sandbox")
	}
	return append(arguments, "about:blank")
}

// CheckStart returns what forbids starting the browser, without starting it.
func (b Browser) CheckStart() error {
	if b.isEncrypted() {
		root, err := b.Vault.Open()
		if err != nil {
			return err
		}
		root.Close()
	}
	if !b.AutoStart {
		return fault.New(fault.BrowserUnreachable, "No browser runs for this server, and browser.auto_start is off.").
			WithCommand("browser")
	}
	return b.CheckInstalled()
}

// CheckInstalled returns a refusal if there is no browser to start.
func (b Browser) CheckInstalled() error {
	if _, err := exec.LookPath(b.Executable); err != nil {
		return fault.New(fault.BrowserUnreachable,
			"%s was not found.",
			cmp.Or(b.Executable, b.Family)).
			WithHint("The operator installs it, or sets browser.executable in the profile.").
			WithCommand("doctor")
	}
	return nil
}

func (b Browser) makeProfileDir() error {
	if err := b.CheckStart(); err != nil {
		return err
	}
	inRoot, err := filepath.Rel(b.Vault.Path(), b.ProfileDir)
	if err != nil || !filepath.IsLocal(inRoot) {
		if err := os.MkdirAll(b.ProfileDir, 0o700); err != nil {
			return b.unusableDir(err)
		}
		return nil
	}
	root, err := b.Vault.Open()
	if err != nil {
		return err
	}
	defer root.Close()
	_, err = root.MakeDir(inRoot)
	return err
}

func (b Browser) unusableDir(err error) error {
	return fault.New(fault.BrowserUnreachable,
		"The browser's directory cannot be used (%v).", err).
		WithHint("The operator corrects browser.profile_dir.").
		WithCommand("doctor")
}

// CheckDisplay returns a refusal if the browser needs a display and none answers.
func (b Browser) CheckDisplay() error {
	if b.Headless || runtime.GOOS == "darwin" {
		return nil
	}
	if _, err := desktop.Display(); err != nil {
		return fault.New(fault.BrowserUnreachable, "The browser cannot start without a display (%v).", err).
			WithHint("It must be started on the desktop, or with browser.headless set to true in the profile.").
			WithCommand("browser")
	}
	return nil
}

// didNotStart reports the browser's own last words, with the likeliest remedy.
func (b Browser) didNotStart(said string) error {
	refusal := fault.New(fault.BrowserUnreachable, "%s did not start.", b.Executable).WithCommand("browser")
	if said != "" {
		refusal.Cause += fmt.Sprintf(" It said: %q.", said)
	}
	sandbox := sandboxDir(b.Executable)
	switch noDisplay := b.CheckDisplay(); {
	case noDisplay != nil:
		return fault.From(noDisplay).After("%s", refusal.Cause)
	case b.isInUse():
		return refusal.WithHint("If a browser already runs on %s, the operator closes it first.", b.ProfileDir)
	case sandbox != "" && !isWithin(b.ProfileDir, sandbox):
		return refusal.WithHint("It is sandboxed, and may not write to %s. The operator puts that directory under %s.",
			b.ProfileDir, sandbox)
	}
	return refusal
}
