package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/cucumber/godog"

	"diwall/docs/spec"
	"diwall/harness"
)

func init() {
	define(`the file {text} holds {text}`, func(_ *Scenario, path, text string) error { return harness.WritePrivate(path, text) })
	define(`{text} is {removed|made a folder}`, func(_ *Scenario, path, fate string) error {
		if err := os.RemoveAll(path); err != nil || fate == "removed" {
			return err
		}
		return os.MkdirAll(path, 0o700)
	})
	define(`{text} is made a link to {text}`, func(_ *Scenario, path, target string) error {
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.RemoveAll(path), os.Symlink(target, path))
	})
	define(`{text} is given mode {word}`, func(_ *Scenario, path, octal string) error {
		mode, err := strconv.ParseUint(octal, 8, 9)
		return errors.Join(err, os.Chmod(path, fs.FileMode(mode)))
	})
	define(`{int} file(s) match[es] {text}`, func(_ *Scenario, expected int, pattern string) error {
		return harness.Eventually(func() error {
			paths, err := filepath.Glob(pattern)
			return errors.Join(err, differ(fmt.Sprint("the number of ", paths), expected, len(paths)))
		})
	})
	define(`there is no file beneath {text}`, func(_ *Scenario, dir string) error {
		return walk(dir, func(path string, info fs.FileInfo) error {
			if !info.IsDir() {
				return fmt.Errorf("%s exists", path)
			}
			return nil
		})
	})
	define(`everything beneath {text} is private`, func(_ *Scenario, dir string) error {
		if _, err := os.Lstat(dir); err != nil {
			return err
		}
		return walk(dir, func(path string, info fs.FileInfo) error {
			if mode := info.Mode(); mode != 0o600 && mode != fs.ModeDir|0o700 {
				return fmt.Errorf("%s has the mode %s", path, mode)
			}
			return nil
		})
	})

	define(`the encrypted directory is {text}`, (*Scenario).prepareVault)
	define(`the operator {opens|closes} the encrypted directory`, func(s *Scenario, verb string) error {
		vault := *state[*harness.Vault](s)
		if verb == "opens" {
			return vault.Open()
		}
		return vault.Close()
	})
	define(`the credential {text} is:`, func(s *Scenario, name string, text *godog.DocString) error {
		var credential any
		if err := json.Unmarshal([]byte(text.Content), &credential); err != nil {
			return err
		}
		return errors.Join(spec.Validate("credential", credential),
			harness.WritePrivate(filepath.Join(s.Root, "credentials", name+".json"), text.Content))
	})
}

// walk visits what lies beneath dir, if dir exists.
func walk(dir string, visit func(string, fs.FileInfo) error) error {
	return filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return err
		}
		return visit(path, info)
	})
}

func (s *Scenario) prepareVault(condition string) error {
	vault, err := s.NewVault()
	if err != nil {
		return err
	}
	*state[*harness.Vault](s) = vault
	makeRoot := func() error { return os.Mkdir(s.Root, 0o700) }
	forgetCipher := func() error {
		delete(s.Profile, "secrets_crypt_dir")
		return s.SaveProfile()
	}
	open := func(options ...string) func() error { return func() error { return vault.Open(options...) } }
	stages, ok := map[string][]func() error{
		"never initialised":         {},
		"closed":                    {vault.Create, open(), makeRoot, vault.Close},
		"closed, with no crypt_dir": {vault.Create, forgetCipher},
		"another kind of mount":     {func() error { return s.Set("secrets_dir", "/proc") }},
		"open":                      {vault.Create, open(), makeRoot},
		"open and empty":            {vault.Create, open()},
		"open read-only":            {vault.Create, open(), makeRoot, vault.Close, open("-ro")},
	}[condition]
	if !ok {
		return fmt.Errorf("no such state of the directory: %q", condition)
	}
	for _, stage := range stages {
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}
