package endpoint

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"diwall/server/fault"
)

const (
	startPatience = 30 * time.Second
	// exitGrace lets a launcher script end before the browser that it forked listens.
	exitGrace    = 2 * time.Second
	pollInterval = 25 * time.Millisecond
)

// start holds a lock on the profile directory until the port is open, so that two servers start one browser.
func (b Browser) start(ctx context.Context) (string, error) {
	if err := b.makeProfileDir(); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	lock, err := os.Open(b.ProfileDir)
	if err != nil {
		return "", b.unusableDir(err)
	}
	defer lock.Close()
	for errors.Is(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		if !pause(ctx) {
			return "", b.didNotStart()
		}
	}
	if address, err := b.Listening(ctx); err != nil || address != "" {
		return address, err
	}
	command := exec.Command(b.Executable, b.arguments(os.Geteuid())...) //nolint:noctx // The browser outlives the call.
	command.Dir = "/"
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return "", fault.New(fault.BrowserUnreachable,
			"The browser cannot be started (%v).", err).
			WithHint("The operator corrects browser.executable.").
			WithCommand("doctor")
	}
	go func() {
		_ = command.Wait()
		time.AfterFunc(exitGrace, cancel)
	}()
	for pause(ctx) {
		if address, err := b.Listening(ctx); err != nil || address != "" {
			return address, err
		}
	}
	return "", b.didNotStart()
}

func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pollInterval):
		return true
	}
}

func (b Browser) arguments(uid int) []string {
	arguments := []string{
		"--user-data-dir=" + b.ProfileDir, "--remote-debugging-port=" + strconv.Itoa(b.Port),
		"--no-first-run", "--no-default-browser-check",
		// The server's tabs work behind the operator's.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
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
	if b.Vault.SecretsDir != "" && isWithin(resolve(b.ProfileDir), resolve(b.Vault.SecretsDir)) {
		root, err := b.Vault.Open()
		if err != nil {
			return err
		}
		root.Close()
	}
	if !b.AutoStart {
		return fault.New(fault.BrowserUnreachable,
			"No browser listens on port %d, and browser.auto_start is off.", b.Port).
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

// CheckDisplay returns a refusal if the browser needs a display and the environment names none.
func (b Browser) CheckDisplay() error {
	if b.Headless || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" {
		return nil
	}
	return fault.New(fault.BrowserUnreachable,
		"The browser cannot start without DISPLAY or WAYLAND_DISPLAY.").
		WithHint("It must be started on the desktop, or with browser.headless set to true in the profile.").
		WithCommand("browser")
}

func (b Browser) didNotStart() error {
	if err := b.CheckDisplay(); err != nil {
		return err
	}
	return fault.New(fault.BrowserUnreachable,
		"%s did not open port %d. If a browser already runs on %s without that port, it must be closed first.",
		b.Executable, b.Port, b.ProfileDir).
		WithCommand("browser")
}
