package vault

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/moby/sys/mountinfo"
	"golang.org/x/sys/unix"

	"diwall/server/fault"
	"diwall/server/shell"
)

const (
	dirMode  = 0o700
	fileMode = 0o600
)

// Unwritable turns a failure to use a path in ROOT into a refusal; a refusal stays as it is.
func Unwritable(path string, err error) error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fault.New(fault.JournalUnavailable,
		"%s cannot be written (%v).", path, err).
		WithHint("The operator frees space or restores access.").
		WithCommand("doctor")
}

// checkPrivate refuses what is a link, of the wrong kind, someone else's, or open to others.
func checkPrivate(info fs.FileInfo, path string, wantDir bool) error {
	kind, mode, rightKind := "file", fileMode, info.Mode().IsRegular()
	if wantDir {
		kind, mode, rightKind = "directory", dirMode, info.IsDir()
	}
	stat, known := info.Sys().(*syscall.Stat_t)
	switch {
	case !rightKind:
		return fault.New(fault.VolumePathRefused, "%s is a link or not a plain %s. The operator moves it away.", path, kind)
	case !known || int(stat.Uid) != os.Getuid():
		return fault.New(fault.VolumePathRefused, "%s belongs to another user.", path).
			WithShellLine(fmt.Sprintf("sudo chown %d %s", os.Getuid(), shell.Quote(path)))
	case info.Mode().Perm()&0o077 != 0:
		return fault.New(fault.VolumePathRefused, "%s is open to other users.", path).
			WithShellLine(fmt.Sprintf("chmod %o %s", mode, shell.Quote(path)))
	}
	return nil
}

// checkUnswapped refuses when what was opened is not what was checked: os.Root follows links that stay inside it.
func checkUnswapped(checked, opened fs.FileInfo, path string) error {
	if !os.SameFile(checked, opened) {
		return fault.New(fault.VolumePathRefused, "%s was replaced while it was being opened. Try again.", path)
	}
	return nil
}

// enter opens the private directory name inside parent; path names it in messages.
func enter(parent *os.Root, name, path string, create bool) (*os.Root, error) {
	checked, err := parent.Lstat(name)
	if create && errors.Is(err, fs.ErrNotExist) {
		if err := parent.Mkdir(name, dirMode); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		checked, err = parent.Lstat(name)
	}
	if err != nil {
		return nil, err
	}
	if err := checkPrivate(checked, path, true); err != nil {
		return nil, err
	}
	dir, err := parent.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	opened, err := dir.Stat(".")
	if err == nil {
		err = checkUnswapped(checked, opened, path)
	}
	if err != nil {
		dir.Close()
		return nil, err
	}
	return dir, nil
}

func isOnDevice(info fs.FileInfo, mount *mountinfo.Info) bool {
	stat, known := info.Sys().(*syscall.Stat_t)
	if !known {
		return false
	}
	device := uint64(stat.Dev) //nolint:unconvert // Dev is narrower on macOS.
	return int(unix.Major(device)) == mount.Major && int(unix.Minor(device)) == mount.Minor
}

func isDisconnected(err error) bool {
	return errors.Is(err, syscall.ENOTCONN) || errors.Is(err, syscall.ECONNABORTED)
}
