package vault

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// AwaitUnmount returns as soon as the encrypted directory is unmounted, and within a second if its gocryptfs ends.
func (l Location) AwaitUnmount() {
	// The kernel wakes a poll of this file at each change of the mounts. Without the file, the poll is a pause.
	table, err := unix.Open("/proc/self/mountinfo", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err == nil {
		defer unix.Close(table)
	}
	for state := l.State(); state == Mounted || state == Unreadable; state = l.State() {
		_, _ = unix.Poll([]unix.PollFd{{Fd: int32(table), Events: unix.POLLPRI}}, 1000)
	}
}

// RemoveStrayProfile deletes what a browser wrote to its directory after the mount was pulled from under it. That lies
// in clear beneath the mount point, and gocryptfs mounts only on an empty directory. A whole profile is never deleted.
func (l Location) RemoveStrayProfile(profileDir string) (removed bool, err error) {
	stray, err := filepath.Rel(l.SecretsDir, profileDir)
	if err != nil || !filepath.IsLocal(stray) || stray == "." {
		return false, nil
	}
	// This stays beneath the mount point even if the directory is mounted again meanwhile.
	beneath, err := os.OpenRoot(l.SecretsDir)
	if err != nil {
		return false, nil // Nothing was written where nothing can be opened.
	}
	defer beneath.Close()
	if _, err := beneath.Lstat(stray); err != nil || !l.isBare(beneath) {
		return false, nil
	}
	// Chromium writes this file when it starts, and never again.
	if _, err := beneath.Lstat(filepath.Join(stray, "Last Version")); !errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Errorf("%s is a browser's whole profile, in clear. Move or delete it, then try again.",
			profileDir)
	}
	if err := beneath.RemoveAll(stray); err != nil {
		return false, err
	}
	for parent := filepath.Dir(stray); parent != "." && beneath.Remove(parent) == nil; {
		parent = filepath.Dir(parent)
	}
	return true, nil
}

// isBare reports whether the opened directory is the mount point itself, on the file system of its parent.
func (l Location) isBare(opened *os.Root) bool {
	var parent syscall.Stat_t
	info, err := opened.Stat(".")
	if err != nil || syscall.Stat(l.SecretsDir+"/..", &parent) != nil {
		return false
	}
	own, isKnown := info.Sys().(*syscall.Stat_t)
	return isKnown && own.Dev == parent.Dev
}
