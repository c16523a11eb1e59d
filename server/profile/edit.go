package profile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
	"github.com/tailscale/hujson"

	"diwall/server/jsonedit"
	"diwall/server/origin"
	"diwall/server/shell"
)

// The lists of origins that can be edited.
const (
	AllowedOrigins    = "allowed_origins"
	ConfirmEachChange = "confirm_each_change"
	ReadOnlyOrigins   = "permissions.read_only_origins"
)

const lockPatience = 5 * time.Second

// Create writes a private profile that admits nothing at Path, unless there is one.
func Create(headless bool) (created bool, err error) {
	path, err := Path()
	if err != nil {
		return false, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return false, fmt.Errorf("the profile's directory cannot be made: %w", err)
	}
	err = locked(path, func() error {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		created = true
		if headless {
			return write(path, []byte("{\n  \"allowed_origins\": [],\n  \"browser\": {\"headless\": true}\n}\n"))
		}
		return write(path, []byte("{\n  \"allowed_origins\": []\n}\n"))
	})
	return created, err
}

// AddOrigin appends an entry to one of those lists, unless that entry is in it.
func AddOrigin(list string, entry origin.Pattern) (added bool, err error) {
	return edit(func(doc *document) error {
		holder, name := &doc.Root, list
		if outer, inner, isNested := strings.Cut(list, "."); isNested {
			holder, name = &jsonedit.Ensure(holder, outer, &hujson.Object{}).Value, inner
		}
		if holder.Value.Kind() != '{' {
			return nil // The check of the result names the place.
		}
		array, isArray := jsonedit.Ensure(holder, name, &hujson.Array{}).Value.Value.(*hujson.Array)
		if !isArray {
			return nil // The check of the result names the place.
		}
		if indexOf(array, entry) < 0 {
			jsonedit.Append(array, hujson.String(entry.String()))
		}
		return nil
	})
}

// RemoveOrigin takes an entry out of a list, however it is spelled there.
func RemoveOrigin(list string, entry origin.Pattern) (removed bool, err error) {
	return edit(func(doc *document) error {
		if found := doc.Root.Find("/" + strings.ReplaceAll(list, ".", "/")); found != nil {
			array, isArray := found.Value.(*hujson.Array)
			for isArray && indexOf(array, entry) >= 0 {
				jsonedit.Remove(array, indexOf(array, entry))
			}
		}
		return nil
	})
}

// SetEncryptedDirectory names the directory's open and encrypted places, both or neither.
func SetEncryptedDirectory(secretsDir, cryptDir string) error {
	_, err := edit(func(doc *document) error {
		return errors.Join(
			jsonedit.Merge(&doc.Root, "secrets_dir", secretsDir), jsonedit.Merge(&doc.Root, "secrets_crypt_dir", cryptDir))
	})
	return err
}

// edit changes the profile's tree and replaces the file, or a link's target, atomically.
// Comments, spacing and order stay. Nothing is written unless the result is a valid profile.
func edit(change func(*document) error) (changed bool, err error) {
	path, err := locate()
	if err != nil {
		return false, err
	}
	err = locked(path, func() error {
		before, err := readPrivate(path)
		if err != nil {
			return err
		}
		doc, err := parseDocument(path, before)
		if err != nil {
			return err
		}
		if err := change(doc); err != nil {
			return err
		}
		after := doc.Bytes()
		if _, err := Parse(path, after); err != nil || bytes.Equal(before, after) {
			return err
		}
		// A rename would succeed on a file that the operator made read-only.
		if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
			return fmt.Errorf("the profile is read-only; run: chmod 600 %s", shell.Quote(path))
		}
		changed = true
		return write(path, after)
	})
	return changed && err == nil, err
}

// locked runs work while holding a lock on the profile's directory, as the file itself gets replaced.
func locked(path string, work func() error) error {
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return fmt.Errorf("the profile %s cannot be locked for editing; try again: %w", path, err)
	}
	defer func() { _ = lock.Unlock() }()
	return work()
}

func write(path string, content []byte) error {
	if err := renameio.WriteFile(path, content, 0o600, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(0o600)); err != nil {
		return fmt.Errorf("the profile %s cannot be written and is unchanged: %w", path, err)
	}
	return nil
}

func indexOf(array *hujson.Array, entry origin.Pattern) int {
	return slices.IndexFunc(array.Elements, func(element hujson.Value) bool {
		written, err := origin.ParsePattern(jsonedit.Literal(&element))
		return err == nil && written == entry
	})
}
