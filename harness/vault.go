package harness

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Vault is a real gocryptfs directory, which the profile names.
type Vault struct {
	Plain, Cipher string

	world   *World
	mounted bool
}

// NewVault makes the two empty directories and names them in the profile.
func (w *World) NewVault() (*Vault, error) {
	v := &Vault{Plain: filepath.Join(w.Home, "secrets"), Cipher: filepath.Join(w.Home, "secrets.crypt"), world: w}
	w.Root = filepath.Join(v.Plain, Product)
	w.Defer(v.Close)
	return v, errors.Join(os.Mkdir(v.Plain, 0o700), os.Mkdir(v.Cipher, 0o700),
		w.Set("secrets_dir", v.Plain), w.Set("secrets_crypt_dir", v.Cipher))
}

// Create initialises the ciphertext, with the cheapest key derivation.
func (v *Vault) Create() error { return Run("gocryptfs", "-q", "-init", "-scryptn", "10", v.Cipher) }

// Open mounts the directory, with more options for gocryptfs.
func (v *Vault) Open(options ...string) error {
	err := Run("gocryptfs", append(options, "-q", "-nosyslog", v.Cipher, v.Plain)...)
	v.mounted = err == nil
	return err
}

// Close unmounts the directory, even while it is in use.
func (v *Vault) Close() error {
	if !v.mounted {
		return nil
	}
	v.world.rememberJournal()
	v.mounted = false
	return Run("fusermount3", "-u", "-z", v.Plain)
}

// Run runs a program that a scenario's set-up needs. Its input is the
// password of every test vault.
func Run(program string, arguments ...string) error {
	// A file, since a program that leaves a daemon behind would hold a pipe open.
	output, err := os.CreateTemp("", "dw-output")
	if err != nil {
		return SetupError{err}
	}
	defer func() { _ = errors.Join(output.Close(), os.Remove(output.Name())) }()
	command := exec.Command(program, arguments...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader("conformance\n"), output, output
	if err := command.Run(); err != nil {
		said, _ := os.ReadFile(output.Name())
		return SetupError{fmt.Errorf("%s %s: %w: %s", program, strings.Join(arguments, " "), err, said)}
	}
	return nil
}
