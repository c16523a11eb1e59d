package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"diwall/fakesites"
)

// Browser is a headless Chromium that reaches the fake sites and nothing else.
type Browser struct {
	Port       int    // the debugging port
	ProfileDir string // its --user-data-dir
	Downloads  string // the operator's own download folder
	// Launcher is a program that starts Chromium so confined. It also stands
	// for "chromium" on the server's PATH.
	Launcher string
	// Sockets is a pattern for the socket of a browser that the server starts with no port.
	Sockets string

	dir      string
	devtools *devtools
	firstTab string
	// disturbed means that the next scenario needs a new browser.
	disturbed bool
	// desktop is the environment of a browser that is being started with a window.
	desktop []string
}

// NewBrowser prepares a browser whose files lie in dir. Start runs it.
func NewBrowser(dir string, sites *fakesites.Sites) (*Browser, error) {
	program, err := findChromium()
	if err != nil {
		return nil, err
	}
	b := &Browser{
		dir:        dir,
		ProfileDir: filepath.Join(dir, "browser-profile"),
		Downloads:  filepath.Join(dir, "operator-downloads"),
		Launcher:   filepath.Join(dir, "chromium"),
	}
	if b.Port, err = FreePort(); err != nil {
		return nil, err
	}
	words := append([]string{
		program, "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--disable-crash-reporter",
		"--password-store=basic", "--window-size=1280,900",
		// Animating a tab strip that nobody sees would take a quarter of a scenario's work.
		"--animation-duration-scale=0", "--wm-window-animations-disabled",
		"--disable-features=Translate,OptimizationHints,MediaRouter,AutofillServerCommunication,HttpsUpgrades," +
			"WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI",
	}, sites.BrowserFlags()...)
	if os.Geteuid() == 0 {
		words = append(words, "--no-sandbox")
	}
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	script := fmt.Sprintf("#!/bin/sh\necho $$ >>%s\n[ -n \"$WITH_WINDOW\" ] || set -- --headless \"$@\"\nexec %s \"$@\"\n",
		shellQuote(b.pidFile()), strings.Join(words, " "))
	return b, WriteProgram(b.Launcher, script)
}

func findChromium() (string, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if program, err := exec.LookPath(name); err == nil {
			return program, nil
		}
	}
	return "", errors.New("no chromium, chromium-browser or google-chrome on PATH; install Chromium")
}

// FreePort finds an unused port below the range that the system hands out, so
// that it stays unused while a scenario has the browser stopped.
func FreePort() (int, error) {
	var err error
	for range 100 {
		port := 12000 + rand.IntN(20000)
		var listener net.Listener
		if listener, err = net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port)); err == nil {
			return port, listener.Close()
		}
	}
	return 0, fmt.Errorf("finding a free port: %w", err)
}

func (b *Browser) pidFile() string { return filepath.Join(b.dir, "browser-pids") }

// Start runs the browser on an empty profile, as the operator would.
func (b *Browser) Start(flags ...string) error { return b.StartZoomed(100, flags...) }

// StartOn is Start with a window on a display.
func (b *Browser) StartOn(display *Display, flags ...string) error {
	b.desktop = []string{"WITH_WINDOW=1", "DISPLAY=" + display.Name, "XAUTHORITY=" + display.Authority}
	defer func() { b.desktop = nil }()
	return b.Start(append(flags, "--ozone-platform=x11")...)
}

// StartZoomed is Start with every page zoomed to a percentage.
func (b *Browser) StartZoomed(percent int, flags ...string) error {
	const zoomStep = 1.2
	preferences, err := json.Marshal(Object{
		"download":  Object{"default_directory": b.Downloads},
		"partition": Object{"default_zoom_level": Object{"x": math.Log(float64(percent)/100) / math.Log(zoomStep)}},
	})
	if err != nil {
		return err
	}
	if err := Eventually(func() error { return os.RemoveAll(b.ProfileDir) }); err != nil {
		return err
	}
	if err := WritePrivate(filepath.Join(b.ProfileDir, "Default", "Preferences"), string(preferences)); err != nil {
		return err
	}
	flags = append(flags, "--user-data-dir="+b.ProfileDir, "--remote-debugging-port="+strconv.Itoa(b.Port), "about:blank")
	command := exec.Command(b.Launcher, flags...)
	command.Env = []string{"HOME=" + b.dir, "TMPDIR=" + b.dir, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}
	command.Env = append(command.Env, b.desktop...)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return fmt.Errorf("starting Chromium: %w", err)
	}
	go func() { _ = command.Wait() }()
	return Eventually(func() error {
		tabs, err := b.Tabs()
		if err != nil || len(tabs) == 0 {
			return errors.Join(errors.New("no tab has opened in Chromium"), err)
		}
		b.firstTab = tabs[0].ID
		return nil
	})
}

// Kill ends every browser that Launcher started, for the harness or the server.
func (b *Browser) Kill() error {
	b.disturbed = true
	if b.devtools != nil {
		_ = b.devtools.conn.CloseNow()
		b.devtools = nil
	}
	pids, _ := os.ReadFile(b.pidFile()) // Absent when none runs.
	for word := range strings.FieldsSeq(string(pids)) {
		if pid, err := strconv.Atoi(word); err == nil {
			_ = syscall.Kill(-pid, syscall.SIGKILL)
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	if err := os.RemoveAll(b.pidFile()); err != nil {
		return err
	}
	return Eventually(func() error {
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", b.Port))
		if err != nil {
			return fmt.Errorf("the killed browser's port is still taken: %w", err)
		}
		return listener.Close()
	})
}

// Command sends a DevTools command to the browser itself.
func (b *Browser) Command(method string, params Object, result any) error {
	if b.devtools == nil {
		var err error
		if b.devtools, err = dialDevtools(b.Port, b.Sockets); err != nil {
			return fmt.Errorf("reaching Chromium: %w", err)
		}
	}
	return b.devtools.call("", method, params, result)
}

// Clean closes every tab but the first, and forgets what these origins stored.
func (b *Browser) Clean(origins []string) error {
	err := Eventually(func() error {
		tabs, err := b.Tabs()
		if err != nil || len(tabs) == 1 && tabs[0].ID == b.firstTab {
			return err
		}
		for _, tab := range tabs {
			if tab.ID != b.firstTab {
				_ = tab.Close() // It may be closing already.
			}
		}
		return errors.New("a tab does not close")
	})
	if err != nil {
		return err
	}
	for _, origin := range origins {
		// Of the kinds of storage, these are the ones that the fake sites use.
		params := Object{"origin": origin, "storageTypes": "local_storage,service_workers"}
		if err := (Tab{ID: b.firstTab, browser: b}).Command("Storage.clearDataForOrigin", params, nil); err != nil {
			return err
		}
	}
	return errors.Join(b.Command("Storage.clearCookies", Object{}, nil), os.RemoveAll(b.Downloads))
}
