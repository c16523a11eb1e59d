package credential

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"diwall/server/fault"
	"diwall/server/vault"
)

const (
	directory    = "credentials"
	extension    = ".json"
	maxNameBytes = 64
	nameRule     = "a name has up to 64 lower-case letters, digits and ._- and begins with a letter or digit"
)

func fileOf(name string) string { return directory + "/" + name + extension }

// CheckName refuses what cannot be a credential's name.
func CheckName(name string) error {
	const first = "abcdefghijklmnopqrstuvwxyz0123456789"
	if name == "" || len(name) > maxNameBytes || !strings.Contains(first, name[:1]) || strings.Trim(name, first+"._-") != "" {
		return fault.New(fault.CredentialInvalid,
			"That is not a credential's name: %s. `mcp-server-diwall-browser credential list` shows the names.", nameRule)
	}
	return nil
}

func errNotEncrypted() error {
	return fault.New(fault.CredentialNotBound,
		"A password or seed is kept only in an encrypted directory, and the profile has no secrets_dir.").
		WithHint("Without one, the file may name a password manager's command instead.").
		WithCommand("vault create")
}

// List reads every credential file in order of name, broken ones included.
func List(root *vault.Root) ([]Credential, error) {
	files, err := listFiles(root)
	credentials := make([]Credential, len(files))
	for i, file := range files {
		credentials[i] = read(root, strings.TrimSuffix(file.Name(), extension))
	}
	return credentials, err
}

func listFiles(root *vault.Root) ([]fs.FileInfo, error) {
	files, err := root.List(directory)
	return slices.DeleteFunc(files, func(file fs.FileInfo) bool {
		return strings.HasPrefix(file.Name(), ".") || !strings.HasSuffix(file.Name(), extension)
	}), err
}

func read(root *vault.Root, name string) Credential {
	var credential Credential
	content, err := readFile(root, name)
	if err == nil {
		credential, err = parse(content, root.Encrypted())
	}
	if err == nil && CheckName(name) != nil {
		err = errors.New(nameRule)
	}
	credential.Name = name
	if refusal, isRefusal := errors.AsType[*fault.Error](err); isRefusal {
		credential.Problem = refusal
	} else if err != nil {
		credential.Problem = fault.New(fault.CredentialInvalid,
			"%s cannot be used: %s. The operator mends the file, then runs `mcp-server-diwall-browser credential list`.",
			root.Path(fileOf(name)), strings.TrimSuffix(err.Error(), "."))
	}
	return credential
}

func readFile(root *vault.Root, name string) ([]byte, error) {
	file, err := root.OpenFile(fileOf(name), os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(content) > maxFileBytes {
		return nil, fmt.Errorf("it is over %d KiB", maxFileBytes>>10)
	}
	return content, err
}

// Save writes a credential that would be accepted when read, replacing one of the same name.
func Save(root *vault.Root, credential Credential) error {
	if err := CheckName(credential.Name); err != nil {
		return err
	}
	content, err := credential.marshal()
	if err == nil {
		err = credential.check(root.Encrypted())
	}
	if fault.Is(err, fault.CredentialNotBound) {
		return err
	}
	if len(content) > maxFileBytes {
		err = fmt.Errorf("it is over %d KiB", maxFileBytes>>10)
	}
	if err != nil {
		return fault.New(fault.CredentialInvalid, "Nothing was saved: %v. Run `mcp-server-diwall-browser credential add` again.", err)
	}
	return root.Replace(fileOf(credential.Name), content)
}

// Remove deletes a credential's file.
func Remove(root *vault.Root, name string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	err := root.Remove(fileOf(name))
	if errors.Is(err, fs.ErrNotExist) {
		return fault.New(fault.CredentialNotBound, "No credential is named %s. `mcp-server-diwall-browser credential list` shows the names.", name)
	}
	return err
}

// Watcher collects the stored secrets for the redactor. The zero value is ready; it is safe for concurrent use.
type Watcher struct {
	mutex   sync.Mutex
	files   map[string]fs.FileInfo
	secrets []string
}

// Secrets returns every password and seed seen since the start, and whether this call added any. It reads only the
// files that changed. A secret stays after its file or the directory has gone (root may be nil), as a page may still show it.
func (w *Watcher) Secrets(root *vault.Root) (secrets []string, grew bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	before := len(w.secrets)
	if root != nil {
		w.scan(root)
	}
	return slices.Clip(w.secrets), len(w.secrets) > before
}

func (w *Watcher) scan(root *vault.Root) {
	// What cannot be listed cannot be typed either, and doctor names it.
	files, _ := listFiles(root)
	seen := make(map[string]fs.FileInfo, len(files))
	for _, file := range files {
		if last, known := w.files[file.Name()]; !known || !isUnchanged(last, file) {
			credential := read(root, strings.TrimSuffix(file.Name(), extension))
			for _, secret := range credential.secrets() {
				if !slices.Contains(w.secrets, secret) {
					w.secrets = append(w.secrets, secret)
				}
			}
			if credential.Problem != nil {
				continue
			}
		}
		seen[file.Name()] = file
	}
	w.files = seen
}

func isUnchanged(last, now fs.FileInfo) bool {
	return os.SameFile(last, now) && last.Size() == now.Size() && last.ModTime().Equal(now.ModTime())
}
