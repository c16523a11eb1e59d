package driver

import (
	"crypto/sha256"
	_ "embed" // For the launcher's two files.
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/mxschmitt/playwright-go"

	"diwall/server/fault"
	"diwall/server/rundir"
)

var (
	//go:embed launch.sh
	shellLauncher []byte
	//go:embed launch.cjs
	nodeLauncher []byte

	// starting guards the environment, which is the library's only way to be told what to run.
	starting sync.Mutex
)

// Start runs the driver through a launcher of our own, which costs a fraction of Playwright's. The driver writes
// nothing to stdout or stderr, and ends by itself when this process does, because its input closes. The error is
// driver_missing.
func Start() (*playwright.Playwright, error) {
	starting.Lock()
	defer starting.Unlock()
	found, err := Locate()
	if err != nil {
		return nil, err
	}
	running, err := found.launch()
	if err != nil {
		return nil, fault.New(fault.DriverMissing, "Playwright's driver in %s does not start with %s (%v). "+
			"It needs Node %d or later.", found.Dir, found.Node, err, minNodeVersion).WithCommand("setup")
	}
	return running, nil
}

func (d Driver) launch() (*playwright.Playwright, error) {
	run, err := rundir.Dir()
	if err != nil {
		return nil, err
	}
	launcher, err := os.MkdirTemp(run, "launcher-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(launcher)
	shellScript := filepath.Join(launcher, "launch.sh")
	err = errors.Join(os.WriteFile(shellScript, shellLauncher, 0o600),
		os.WriteFile(filepath.Join(launcher, "launch.cjs"), nodeLauncher, 0o600))
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = run
	}
	// V8 tells a stale cache only by the length of its source, so the name says what it was made from.
	cacheName := fmt.Sprintf("%s-%.4x", version(), sha256.Sum256(nodeLauncher))
	defer setEnvironment(map[string]string{
		nodeVariable:            "/bin/sh",
		"PLAYWRIGHT_CLI_PATH":   shellScript,
		"DIWALL_DRIVER_VERSION": version(),
		"DIWALL_DRIVER_NODE":    d.Node,
		"DIWALL_DRIVER_DIR":     d.Dir,
		"DIWALL_DRIVER_CACHE":   filepath.Join(cache, programName, "compiled", cacheName),
	})()
	_ = os.Unsetenv("DEBUGP") // With it the library prints every message to stdout, which is the client's.
	return playwright.Run(options(d.Dir))
}

func setEnvironment(values map[string]string) (restore func()) {
	before := map[string]string{}
	for name, value := range values {
		before[name] = os.Getenv(name)
		_ = os.Setenv(name, value) // Only a malformed name fails.
	}
	return func() {
		for name, value := range before {
			_ = os.Setenv(name, value) // The library takes an empty value for none.
		}
	}
}
