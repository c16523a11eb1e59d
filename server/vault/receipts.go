package vault

import (
	"bytes"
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

// saveNew never overwrites: a name that is taken gets a counter. A failed write leaves no file.
func (r *Root) saveNew(dir, base string, content io.Reader) (string, int64, error) {
	name, extension := path.Join(dir, base), path.Ext(base)
	file, err := r.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL)
	for count := 2; errors.Is(err, fs.ErrExist); count++ {
		name = path.Join(dir, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(base, extension), count, extension))
		file, err = r.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL)
	}
	if err != nil {
		return "", 0, Unwritable(r.Path(dir), err)
	}
	size, err := io.Copy(file, content)
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = r.Remove(name)
		return "", 0, Unwritable(r.Path(dir), err)
	}
	return r.Path(name), size, nil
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
			paths = append(paths, r.Path(path.Join(dir, file.Name())))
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
