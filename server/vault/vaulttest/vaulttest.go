// Package vaulttest gives tests a real ROOT.
package vaulttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"diwall/server/vault"
)

// Password opens every directory made by Encrypted.
const Password = "test password"

// Encrypted mounts a new gocryptfs directory until the test ends. ROOT does not exist on it yet.
func Encrypted(t testing.TB, mountOptions ...string) vault.Location {
	t.Helper()
	base := t.TempDir()
	location := vault.Location{SecretsDir: filepath.Join(base, "open"), CryptDir: filepath.Join(base, "crypt")}
	for _, dir := range []string{location.SecretsDir, location.CryptDir} {
		if err := os.Mkdir(dir, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	gocryptfs(t, "-init", "-scryptn", "10", location.CryptDir)
	Mount(t, location, mountOptions...)
	t.Cleanup(func() { _ = exec.Command("fusermount3", "-uz", location.SecretsDir).Run() })
	return location
}

// Mount opens a directory made by Encrypted.
func Mount(t testing.TB, location vault.Location, options ...string) {
	t.Helper()
	gocryptfs(t, append(options, location.CryptDir, location.SecretsDir)...)
}

// PullAway unmounts even while files are open.
func PullAway(t testing.TB, location vault.Location) {
	t.Helper()
	if output, err := exec.Command("fusermount3", "-uz", location.SecretsDir).CombinedOutput(); err != nil {
		t.Fatalf("fusermount3: %v: %s", err, output)
	}
}

// Plain opens ROOT in a new state directory.
func Plain(t testing.TB) *vault.Root {
	t.Helper()
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	return Create(t, vault.Location{})
}

// Create makes ROOT and keeps it open until the test ends.
func Create(t testing.TB, location vault.Location) *vault.Root {
	t.Helper()
	root, err := location.Create()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	return root
}

func gocryptfs(t testing.TB, args ...string) {
	t.Helper()
	// A file, not a pipe: the daemon keeps its output open when there is no syslog.
	log, err := os.CreateTemp(t.TempDir(), "gocryptfs")
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command := exec.Command("gocryptfs", append([]string{"-q"}, args...)...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(Password), log, log
	if err := command.Run(); err != nil {
		output, _ := os.ReadFile(log.Name())
		t.Fatalf("gocryptfs (`make deps` installs it): %v: %s", err, output)
	}
}
