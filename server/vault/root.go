package vault

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"diwall/server/fault"
)

// Root is an opened ROOT, safe for concurrent use. Names are slash-separated and relative to it. No link is followed,
// and a directory or file that is not private gives volume_path_refused.
type Root struct {
	dir       *os.Root
	path      string
	encrypted bool
}

// Close lets go of the mount.
func (r *Root) Close() error { return r.dir.Close() }

// Encrypted reports whether ROOT lies on the gocryptfs mount.
func (r *Root) Encrypted() bool { return r.encrypted }

// Path returns the absolute path of a name, to show or to hand to another program.
func (r *Root) Path(name string) string { return filepath.Join(r.path, name) }

// within runs use inside the named directory, checking each directory on the way.
func (r *Root) within(name string, create bool, use func(*os.Root) error) error {
	if !fs.ValidPath(name) {
		return fault.New(fault.VolumePathRefused, "%q is not a path inside %s.", name, r.path)
	}
	dir, walked := r.dir, r.path
	for part := range strings.SplitSeq(name, "/") {
		if part == "." {
			continue
		}
		walked = filepath.Join(walked, part)
		next, err := enter(dir, part, walked, create)
		if err != nil {
			return err
		}
		defer next.Close()
		dir = next
	}
	return use(dir)
}

// MakeDir makes a private directory, with its parents, and returns its absolute path.
func (r *Root) MakeDir(name string) (string, error) {
	if err := r.within(name, true, func(*os.Root) error { return nil }); err != nil {
		return "", Unwritable(r.Path(name), err)
	}
	return r.Path(name), nil
}

// OpenFile opens a private file with the flags of os.OpenFile. With os.O_CREATE it makes the directories too.
func (r *Root) OpenFile(name string, flag int) (*os.File, error) {
	var file *os.File
	err := r.within(path.Dir(name), flag&os.O_CREATE != 0, func(dir *os.Root) (err error) {
		file, err = openPrivate(dir, path.Base(name), r.Path(name), flag)
		return err
	})
	return file, err
}

func openPrivate(dir *os.Root, name, shown string, flag int) (*os.File, error) {
	checked, err := dir.Lstat(name)
	if flag&os.O_CREATE != 0 && errors.Is(err, fs.ErrNotExist) {
		file, createErr := dir.OpenFile(name, flag|os.O_EXCL, fileMode)
		if !errors.Is(createErr, fs.ErrExist) {
			return file, createErr
		}
		checked, err = dir.Lstat(name)
	}
	if err != nil {
		return nil, err
	}
	if err := checkPrivate(checked, shown, false); err != nil {
		return nil, err
	}
	file, err := dir.OpenFile(name, flag, fileMode)
	if err != nil {
		return nil, err
	}
	opened, err := file.Stat()
	if err == nil {
		err = checkUnswapped(checked, opened, shown)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// Replace writes a whole file atomically.
func (r *Root) Replace(name string, data []byte) error {
	err := r.within(path.Dir(name), true, func(dir *os.Root) error {
		draft := "." + rand.Text()
		file, err := dir.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
			err = dir.Rename(draft, path.Base(name))
		}
		if err != nil {
			_ = dir.Remove(draft)
		}
		return err
	})
	if err != nil {
		return Unwritable(r.Path(name), err)
	}
	return nil
}

// Remove deletes a file, or the link itself if it is one.
func (r *Root) Remove(name string) error {
	return r.within(path.Dir(name), false, func(dir *os.Root) error { return dir.Remove(path.Base(name)) })
}

// List describes the entries of a directory in order of name, without following links. A missing directory is empty.
func (r *Root) List(name string) ([]fs.FileInfo, error) {
	var infos []fs.FileInfo
	err := r.within(name, false, func(dir *os.Root) error {
		entries, err := fs.ReadDir(dir.FS(), ".")
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil {
				infos = append(infos, info)
			}
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return infos, err
}
