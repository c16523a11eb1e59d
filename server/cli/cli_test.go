package cli

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){program: func() { os.Exit(Main("1.2.3")) }})
}

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: newDesktop, RequireExplicitExec: true})
}

// offlineChromium is the real browser, without a window and unable to resolve a name. It notes its process id.
const offlineChromium = `#!/bin/sh
echo $$ >>"$WORK/browsers"
PATH=/usr/bin:/bin exec %s --headless --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' "$@"
`

// newDesktop gives a script an empty home and a PATH of chosen programs only, so that it never meets a real client.
func newDesktop(env *testscript.Env) error {
	home, bin := filepath.Join(env.WorkDir, "home"), filepath.Join(env.WorkDir, "bin")
	for _, dir := range []string{home, bin} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	for _, name := range []string{program, "sh", "grep", "printf", "gocryptfs", "fusermount3", "chromium"} {
		path, err := exec.LookPath(name)
		if err == nil && name == "chromium" {
			err = os.WriteFile(filepath.Join(bin, name), fmt.Appendf(nil, offlineChromium, path), 0o700)
		} else if err == nil {
			err = os.Symlink(path, filepath.Join(bin, name))
		}
		if err != nil {
			return fmt.Errorf("run `make deps` first: %w", err)
		}
	}
	driver, err := filepath.Abs("../../bin/driver")
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(driver, "package", "package.json")); err != nil { // Or setup would download it.
		return fmt.Errorf("run `make deps` first: %w", err)
	}
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer socket.Close()
	for name, value := range map[string]string{
		"HOME": home, "PATH": bin, "PLAYWRIGHT_DRIVER_PATH": driver, "GORACE": "atexit_sleep_ms=0",
		// Chromium's socket path must be short.
		"TMPDIR":  os.TempDir(),
		"PORT":    strconv.Itoa(socket.Addr().(*net.TCPAddr).Port),
		"PROFILE": filepath.Join(home, ".config", program, "profile.json"),
		"STATE":   filepath.Join(home, ".local", "state", program),
		"OPEN":    filepath.Join(home, ".local", "share", program, "open"),
	} {
		env.Setenv(name, value)
	}
	env.Defer(func() {
		endBrowsers(filepath.Join(env.WorkDir, "browsers"))
		_ = exec.Command("fusermount3", "-uz", env.Getenv("OPEN")).Run()
	})
	return nil
}

func endBrowsers(list string) {
	text, _ := os.ReadFile(list)
	for word := range strings.FieldsSeq(string(text)) {
		pid, err := strconv.Atoi(word)
		for tries := 0; err == nil && tries < 100; tries++ {
			err = syscall.Kill(-pid, syscall.SIGKILL)
			time.Sleep(10 * time.Millisecond)
		}
	}
}
