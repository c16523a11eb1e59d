package journal

import (
	"fmt"
	"path"
	"strings"
	"time"

	"diwall/server/vault"
)

// The directories of ROOT in which operations leave files.
const (
	evidenceDir  = "evidence"
	downloadsDir = "downloads"
)

// File is a picture or a download that an operation left.
type File struct {
	// Name is its path in ROOT.
	Name    string
	Size    int64
	Written time.Time
}

// OperationID names the operation that left the file.
func (f File) OperationID() string { return path.Base(path.Dir(f.Name)) }

// IsEvidence reports a masked picture that the server took, as opposed to a download.
func (f File) IsEvidence() bool { return strings.HasPrefix(f.Name, evidenceDir+"/") }

// Files lists all evidence and downloads. It follows no link.
func Files(root *vault.Root) ([]File, error) {
	var files []File
	for dirs := []string{evidenceDir, downloadsDir}; len(dirs) > 0; dirs = dirs[1:] {
		entries, err := root.List(dirs[0])
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := path.Join(dirs[0], entry.Name()); entry.IsDir() {
				dirs = append(dirs, name)
			} else {
				files = append(files, File{name, entry.Size(), entry.ModTime()})
			}
		}
	}
	return files, nil
}

// Remove deletes files, and the directories that this leaves empty.
func Remove(root *vault.Root, files []File) error {
	for _, file := range files {
		if err := root.Remove(file.Name); err != nil {
			return err
		}
		for dir := path.Dir(file.Name); strings.Contains(dir, "/"); dir = path.Dir(dir) {
			_ = root.Remove(dir) // One that still holds something stays.
		}
	}
	return nil
}

// Measure words the number and the size of files, such as "12 files, 3.4 MB".
func Measure(files []File) string {
	var size int64
	for _, file := range files {
		size += file.Size
	}
	noun := "files"
	if len(files) == 1 {
		noun = "file"
	}
	return fmt.Sprintf("%d %s, %.1f MB", len(files), noun, float64(size)/1e6)
}
