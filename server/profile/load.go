package profile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"diwall/server/fault"
	"diwall/server/shell"
)

// PathVariable is the environment variable that names the profile.
const PathVariable = "MCP_DIWALL_BROWSER_PROFILE"

// The values of fault.Error.Reason for an invalid profile.
const (
	ReasonPathNotAbsolute = "env_path_not_absolute"
	ReasonPermissions     = "permissions"
	ReasonTooLarge        = "too_large"
	ReasonNotJSON         = "not_json"
	ReasonNotObject       = "not_object"
	ReasonSchema          = "schema"
	ReasonBadOrigin       = "bad_origin"
)

func invalid(reason, format string, args ...any) *fault.Error {
	refusal := fault.New(fault.ProfileInvalid, format, args...)
	refusal.Reason = reason
	return refusal
}

// Path returns where the profile is, or would be.
func Path() (string, error) {
	if path := os.Getenv(PathVariable); path != "" {
		if !filepath.IsAbs(path) {
			return "", invalid(ReasonPathNotAbsolute, "%s is %q, which is not an absolute path. Give the whole path from /, or unset it.", PathVariable, path)
		}
		return path, nil
	}
	config := os.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(config) {
		config = filepath.Join(os.Getenv("HOME"), ".config")
	}
	if !filepath.IsAbs(config) {
		return "", fault.New(fault.NotConfigured, "The profile cannot be found because HOME is not an absolute path. Set HOME or %s.", PathVariable)
	}
	return filepath.Join(config, "mcp-server-diwall-browser", "profile.json"), nil
}

// Loader reads the profile at Path. The zero value is ready, and safe for concurrent use.
type Loader struct {
	mu      sync.Mutex
	content []byte
	parsed  *Profile
}

// Load reads the file and checks its permissions, every time. While the bytes stay the same it returns
// the same pointer, so two results differ only if the file changed. The error is a *fault.Error.
func (l *Loader) Load() (*Profile, error) {
	path, err := locate()
	if err != nil {
		return nil, err
	}
	content, err := readPrivate(path)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.parsed == nil || !bytes.Equal(content, l.content) {
		l.content = content
		l.parsed, err = Parse(path, content)
	}
	return l.parsed, err
}

// Load reads the profile once.
func Load() (*Profile, error) { return new(Loader).Load() }

// locate returns the profile's path with its symbolic links followed.
func locate() (string, error) {
	path, err := Path()
	if err != nil {
		return "", err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", unreadable(path, err)
	}
	return target, nil
}

func readPrivate(path string) ([]byte, error) {
	// Without O_NONBLOCK, opening a named pipe would wait for ever.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(path, err)
	}
	if !info.Mode().IsRegular() {
		return nil, invalid(ReasonPermissions, "The profile %s is not a regular file.", path).
			WithHint("It must be moved away first.").
			WithCommand("setup")
	}
	directory, err := os.Stat(filepath.Dir(path))
	if err != nil {
		return nil, unreadable(path, err)
	}
	if fixes := append(privacyFixes(path, info, "600", 0o177), privacyFixes(filepath.Dir(path), directory, "700", 0o077)...); len(fixes) > 0 {
		return nil, invalid(ReasonPermissions, "The profile and its directory must belong to this user and be private.").
			WithShellLine(strings.Join(fixes, " && "))
	}
	content := bytes.NewBuffer(make([]byte, 0, min(info.Size(), MaxBytes)+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, MaxBytes+1)); err != nil {
		return nil, unreadable(path, err)
	}
	return content.Bytes(), nil
}

// privacyFixes returns the commands that would make a file the user's own and private.
func privacyFixes(path string, info fs.FileInfo, mode string, forbidden fs.FileMode) []string {
	var fixes []string
	if owner, known := info.Sys().(*syscall.Stat_t); !known || int(owner.Uid) != os.Geteuid() {
		fixes = append(fixes, `sudo chown "$(id -u)" `+shell.Quote(path))
	}
	if info.Mode().Perm()&forbidden != 0 {
		fixes = append(fixes, "chmod "+mode+" "+shell.Quote(path))
	}
	return fixes
}

func unreadable(path string, err error) *fault.Error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return fault.New(fault.NotConfigured, "There is no profile at %s.", path).
			WithCommand("setup https://example.com")
	}
	return invalid(ReasonPermissions, "The profile cannot be read (%v).", err).
		WithShellLine("chmod 700 " + shell.Quote(filepath.Dir(path)) + " && chmod 600 " + shell.Quote(path))
}
