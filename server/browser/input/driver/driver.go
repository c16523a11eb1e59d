// Package driver locates, installs and starts Playwright's driver: the npm package playwright-core, run by Node.
package driver

import (
	"encoding/json"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/mxschmitt/playwright-go"

	"diwall/server/fault"
)

const (
	programName  = "mcp-server-diwall-browser"
	pathVariable = "PLAYWRIGHT_DRIVER_PATH"
	nodeVariable = "PLAYWRIGHT_NODEJS_PATH"
)

// Driver is an installed driver.
type Driver struct {
	Dir  string
	Node string
}

// Locate looks in $PLAYWRIGHT_DRIVER_PATH alone if it is set; else in driver/ beside the executable, in
// ../lib/mcp-server-diwall-browser/driver, then in the user's cache. It starts no process. Its error is driver_missing.
func Locate() (Driver, error) {
	dirs := []string{UserDir()}
	if executable, err := os.Executable(); err == nil && os.Getenv(pathVariable) == "" {
		if resolved, err := filepath.EvalSymlinks(executable); err == nil {
			bin := filepath.Dir(resolved)
			dirs = []string{filepath.Join(bin, "driver"), filepath.Join(bin, "..", "lib", programName, "driver"), UserDir()}
		}
	}
	for _, dir := range dirs {
		if found, ok := lookIn(dir); ok {
			return found, nil
		}
	}
	return Driver{}, fault.New(fault.DriverMissing,
		"Playwright's driver %s, or Node to run it, is not installed.", version()).
		WithCommand("setup")
}

// UserDir is where setup installs the driver: $PLAYWRIGHT_DRIVER_PATH, else the user's cache.
func UserDir() string {
	if dir := os.Getenv(pathVariable); dir != "" {
		return dir
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, programName, "driver")
}

func lookIn(dir string) (Driver, bool) {
	var manifest struct {
		Version string `json:"version"`
	}
	text, err := os.ReadFile(filepath.Join(dir, "package", "package.json"))
	if dir == "" || err != nil || json.Unmarshal(text, &manifest) != nil || manifest.Version != version() {
		return Driver{}, false
	}
	for _, candidate := range []string{os.Getenv(nodeVariable), filepath.Join(dir, "node"), "node"} {
		if node, err := exec.LookPath(candidate); err == nil {
			dir, err = filepath.Abs(dir)
			return Driver{Dir: dir, Node: node}, err == nil
		}
	}
	return Driver{}, false
}

func options(dir string) *playwright.RunOptions {
	return &playwright.RunOptions{
		DriverDirectory: dir, SkipInstallBrowsers: true,
		Stdout: io.Discard, Stderr: io.Discard, Logger: slog.New(slog.DiscardHandler),
	}
}

func version() string {
	// With a directory given, NewDriver only copies its options and cannot fail.
	library, _ := playwright.NewDriver(&playwright.RunOptions{DriverDirectory: "."})
	return library.Version
}
