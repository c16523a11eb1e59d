// Package rundir gives a user's processes one private directory for sockets and small run-time files.
package rundir

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Dir returns the directory, which it makes if need be. It depends on HOME and the user id alone, since
// clients drop XDG_RUNTIME_DIR and TMPDIR, and it lies in /tmp since a socket's path holds about 100 bytes.
func Dir() (string, error) {
	home := sha256.Sum256([]byte(filepath.Clean(os.Getenv("HOME"))))
	dir := fmt.Sprintf("/tmp/diwall-%d-%x", os.Geteuid(), home[:6])
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("the run-time directory cannot be made: %w", err)
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return "", fmt.Errorf("the run-time directory cannot be checked: %w", err)
	}
	owner, known := info.Sys().(*syscall.Stat_t)
	if !info.IsDir() || info.Mode().Perm() != 0o700 || !known || int(owner.Uid) != os.Geteuid() {
		return "", fmt.Errorf("%s is not a directory of this user with mode 700; remove it and try again", dir)
	}
	return dir, nil
}
