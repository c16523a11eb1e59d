package vault

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"
	"unicode"
)

// maxNameBytes leaves room for a counter within the 255 bytes that file systems allow.
const maxNameBytes = 120

// SaveEvidence writes evidence/<today>/<operationID>/<label>.png and returns its absolute path.
func (r *Root) SaveEvidence(operationID, label string, png []byte) (string, error) {
	dir := path.Join("evidence", time.Now().UTC().Format(time.DateOnly), SafeName(operationID))
	saved, _, err := r.saveNew(dir, SafeName(label)+".png", bytes.NewReader(png))
	return saved, err
}

// SaveDownload writes downloads/<operationID>/<safe name> and returns its absolute path and size.
func (r *Root) SaveDownload(operationID, suggestedName string, content io.Reader) (string, int64, error) {
	return r.saveNew(path.Join("downloads", SafeName(operationID)), SafeName(suggestedName), content)
}

// OpenDownload opens a file by the path that SaveDownload returned.
func (r *Root) OpenDownload(saved string) (*os.File, error) {
	name, isInside := strings.CutPrefix(saved, r.Path("downloads")+"/")
	if !isInside {
		return nil, fs.ErrNotExist // ROOT has moved since.
	}
	return r.OpenFile(path.Join("downloads", name), os.O_RDONLY)
}

// draftPrefix begins the name of a file that is not whole yet. No safe name begins with a dot.
const draftPrefix = ".unfinished-"

// saveNew gives a file its name only once it is whole, and never overwrites: a name that is taken gets a counter.
func (r *Root) saveNew(dir, base string, content io.Reader) (saved string, size int64, err error) {
	err = r.within(dir, true, func(folder *os.Root) error {
		draft := draftPrefix + rand.Text()
		file, err := folder.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
		if err != nil {
			return err
		}
		defer func() { _ = folder.Remove(draft) }()
		size, err = io.Copy(file, content)
		if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
			return err
		}
		name, extension := base, path.Ext(base)
		err = folder.Link(draft, name)
		for count := 2; errors.Is(err, fs.ErrExist); count++ {
			name = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(base, extension), count, extension)
			err = folder.Link(draft, name)
		}
		saved = r.Path(path.Join(dir, name))
		return err
	})
	if err != nil {
		return "", 0, Unwritable(r.Path(dir), err)
	}
	return saved, size, nil
}

// Receipts returns the absolute paths of the evidence and downloads of one operation.
func (r *Root) Receipts(operationID string) ([]string, error) {
	days, err := r.List("evidence")
	if err != nil {
		return nil, err
	}
	dirs := []string{path.Join("downloads", SafeName(operationID))}
	for _, day := range days {
		if day.IsDir() {
			dirs = append(dirs, path.Join("evidence", day.Name(), SafeName(operationID)))
		}
	}
	var paths []string
	for _, dir := range dirs {
		files, err := r.List(dir)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if !strings.HasPrefix(file.Name(), draftPrefix) {
				paths = append(paths, r.Path(path.Join(dir, file.Name())))
			}
		}
	}
	return paths, nil
}

// SafeName turns a name chosen by a page or a model into one short, visible path element of letters, digits and "._-".
func SafeName(name string) string {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	name = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M) || strings.ContainsRune("._-", r) {
			return r
		}
		return '_'
	}, name)
	name = strings.TrimRight(strings.TrimLeft(name, ".-"), ".")
	if len(name) > maxNameBytes {
		extension := path.Ext(name)
		if len(extension) > maxNameBytes/4 {
			extension = ""
		}
		name = strings.TrimRight(strings.ToValidUTF8(name[:maxNameBytes-len(extension)], ""), ".") + extension
	}
	if name == "" {
		return "file"
	}
	return name
}
