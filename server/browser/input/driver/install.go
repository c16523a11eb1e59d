package driver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"diwall/server/fault"
)

const (
	minNodeVersion   = 20
	registryVariable = "PLAYWRIGHT_GO_NPM_REGISTRY"
)

// Install puts the driver in dir unless it is there, and reports its progress. It uses the machine's Node and npm
// registry when it has them, and otherwise downloads Node too. A failed download leaves dir as it was.
func Install(ctx context.Context, dir string, progress io.Writer) error {
	if found, ok := lookIn(dir); ok && found.HasRecentNode(ctx) {
		return nil
	}
	fmt.Fprintf(progress, "Fetching Playwright's driver %s into %s ", version(), dir)
	done := make(chan error, 1)
	go func() { done <- fetch(ctx, dir) }()
	for {
		select {
		case <-time.After(500 * time.Millisecond):
			fmt.Fprint(progress, ".")
		case <-ctx.Done():
			fmt.Fprintln(progress, " stopped")
			return ctx.Err()
		case err := <-done:
			if err != nil {
				fmt.Fprintln(progress, " failed")
				return fault.New(fault.DriverMissing,
					"The driver could not be fetched (%v). Check the network and `npm config get registry`, then run `mcp-server-diwall-browser setup` again.", err)
			}
			fmt.Fprintln(progress, " done")
			return nil
		}
	}
}

func fetch(ctx context.Context, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(dir, ".download")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	node := usableNode(ctx, os.Getenv(nodeVariable))
	if node == "" {
		node = usableNode(ctx, "node")
	}
	if err := errors.Join(os.Setenv(nodeVariable, node), os.Setenv(registryVariable, npmRegistry(ctx))); err != nil {
		return err
	}
	if err := playwright.Install(options(draft)); err != nil {
		return err
	}
	// The link finds Node for clients that start the server with a short PATH.
	if node != "" {
		if err := os.Symlink(node, filepath.Join(draft, "node")); err != nil {
			return err
		}
	}
	if err := os.RemoveAll(filepath.Join(dir, "package")); err != nil {
		return err
	}
	return errors.Join(
		os.Rename(filepath.Join(draft, "node"), filepath.Join(dir, "node")),
		os.Rename(filepath.Join(draft, "package"), filepath.Join(dir, "package")))
}

// HasRecentNode runs Node to see whether it is recent enough for the driver.
func (d Driver) HasRecentNode(ctx context.Context) bool { return usableNode(ctx, d.Node) != "" }

// usableNode returns the real program behind command, which may be a version manager's shim, if it is recent enough.
func usableNode(ctx context.Context, command string) string {
	script := fmt.Sprintf("parseInt(process.versions.node) >= %d ? process.execPath : ''", minNodeVersion)
	output, err := exec.CommandContext(ctx, command, "-p", script).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}

// npmRegistry returns "" to leave the choice to the library.
func npmRegistry(ctx context.Context) string {
	if chosen := os.Getenv(registryVariable); chosen != "" {
		return chosen
	}
	output, err := exec.CommandContext(ctx, "npm", "config", "get", "registry").Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}
