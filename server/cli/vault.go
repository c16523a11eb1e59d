package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"diwall/server/fault"
	"diwall/server/profile"
	"diwall/server/vault"
)

func vaultCommand() *cobra.Command {
	action := func(use, short string, run func(context.Context) error) *cobra.Command {
		return &cobra.Command{
			Use: use, Short: short, Args: cobra.NoArgs, Example: examples("vault " + use),
			RunE: func(command *cobra.Command, _ []string) error { return run(command.Context()) },
		}
	}
	return group("vault", "Manage the encrypted directory; gocryptfs itself asks for the password", examples("vault create", "vault open", "vault close"),
		action("create", "Create the encrypted directory, name it in the profile and open it", createVault),
		action("open", "Open the encrypted directory", openVault),
		action("close", "Close the encrypted directory", closeVault))
}

func locateRoot() (vault.Location, error) {
	settings, err := profile.Load()
	if err != nil {
		return vault.Location{}, err
	}
	return vault.Of(settings), nil
}

func withRoot(use func(*vault.Root) error) error {
	location, err := locateRoot()
	if err != nil {
		return err
	}
	root, err := location.Open()
	if err != nil {
		return err
	}
	defer root.Close()
	return use(root)
}

func locateVault() (vault.Location, error) {
	location, err := locateRoot()
	if err == nil && location.SecretsDir == "" {
		err = failure("vault create", "The profile names no encrypted directory.")
	}
	return location, err
}

func createVault(ctx context.Context) error {
	location, err := locateRoot()
	if err != nil {
		return err
	}
	isNew := location.SecretsDir == ""
	if isNew {
		location = withDefaultPlaces(location)
	}
	if location.State() == vault.NeverInitialized {
		if err := os.MkdirAll(location.CryptDir, 0o700); err != nil {
			return err
		}
		if err := gocryptfs(ctx, "create", "-init", location.CryptDir); err != nil {
			return err
		}
	}
	if isNew {
		if err := profile.SetEncryptedDirectory(location.SecretsDir, location.CryptDir); err != nil {
			return err
		}
		say("The journal and the browser's sign-ins start afresh in the encrypted directory. If the browser is open, run `%s browser --stop`.", program)
		if leftover := location.Leftover(); leftover != "" {
			say("%s", leftover)
		}
	}
	return openVault(ctx)
}

func withDefaultPlaces(location vault.Location) vault.Location {
	data := os.Getenv("XDG_DATA_HOME")
	if !filepath.IsAbs(data) {
		data = filepath.Join(os.Getenv("HOME"), ".local", "share")
	}
	location.SecretsDir = filepath.Join(data, program, "open")
	if location.CryptDir == "" {
		location.CryptDir = filepath.Join(data, program, "encrypted")
	}
	return location
}

func openVault(ctx context.Context) error {
	location, err := locateVault()
	if err != nil {
		return err
	}
	if location.State() == vault.Closed && !location.IsDead() {
		if err := os.MkdirAll(location.SecretsDir, 0o700); err != nil {
			return err
		}
		if err := removeStrayProfile(location); err != nil {
			return err
		}
		if err := gocryptfs(ctx, "open", "-q", location.CryptDir, location.SecretsDir); err != nil {
			return err
		}
	}
	root, err := location.Create()
	if err != nil {
		return err
	}
	say("Encrypted directory: open at %s", location.SecretsDir)
	return root.Close()
}

// removeStrayProfile clears the mount point of what a browser wrote there after the directory was pulled away.
func removeStrayProfile(location vault.Location) error {
	browser, err := findBrowser()
	if err != nil {
		return nil // No browser runs on a directory that is refused.
	}
	removed, err := location.RemoveStrayProfile(browser.ProfileDir)
	if removed {
		say("Removed what the browser wrote, unencrypted, while the directory was closed under it. Restart it if it still runs.")
	}
	return err
}

// gocryptfs gets the terminal itself, so the password never passes through this program.
func gocryptfs(ctx context.Context, action string, args ...string) error {
	// Without a syslog the daemon keeps its output open, and whoever reads a pipe would wait for ever: give it a file.
	log, err := os.CreateTemp("", "gocryptfs")
	if err != nil {
		return err
	}
	defer log.Close()
	defer os.Remove(log.Name())
	command := exec.CommandContext(ctx, "gocryptfs", args...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, terminalOr(os.Stdout, log), terminalOr(os.Stderr, log)
	err = command.Run()
	if logged, err := os.ReadFile(log.Name()); err == nil {
		fmt.Fprintf(os.Stderr, "%s", logged)
	}
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return failure("vault "+action, "gocryptfs is not installed. Install it first (on Debian, `sudo apt install gocryptfs`).")
	case err != nil:
		return fault.New(fault.InvalidArguments, "gocryptfs failed (%v).", err).
			WithHint("Run `%s vault %s` in a terminal to try again.", program, action)
	}
	return nil
}

func closeVault(ctx context.Context) error {
	location, err := locateVault()
	if err != nil {
		return err
	}
	switch state := location.State(); {
	case state == vault.NotGocryptfs || state == vault.Unreadable:
		_, err := location.Open()
		return err
	case state == vault.Mounted || location.IsDead():
		if output, err := unmount(ctx, location.SecretsDir); err != nil {
			return fault.New(fault.InvalidArguments, "The directory is still open (%v): %s\n", err, strings.TrimSpace(string(output))).
				WithHint("Run `%s browser --stop`, close whatever else uses it, and try again.", program)
		}
	}
	say("Encrypted directory: closed")
	return nil
}

// unmount waits a little for a browser that was just closed to let go of its files.
func unmount(ctx context.Context, dir string) (output []byte, err error) {
	for deadline := time.Now().Add(3 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		if output, err = exec.CommandContext(ctx, "fusermount3", "-u", dir).CombinedOutput(); err == nil || time.Now().After(deadline) {
			return output, err
		}
	}
}
