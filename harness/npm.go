package harness

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// InstallNodeProject copies a small npm project into the user's cache, installs
// its dependencies, runs its "build" script if it has one, and returns its
// folder. It does so once for each content of the project.
func InstallNodeProject(project fs.FS) (string, error) {
	dir, err := installNodeProject(project)
	if err != nil {
		return "", SetupError{fmt.Errorf("installing from npm: %w", err)}
	}
	return dir, nil
}

func installNodeProject(project fs.FS) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(project, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(project, path)
		hash.Write(content)
		return err
	})
	cache, cacheErr := os.UserCacheDir()
	if err = errors.Join(err, cacheErr); err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "diwall-conformance", fmt.Sprintf("%x", hash.Sum(nil)[:8]))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return "", err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), "draft")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err := os.CopyFS(draft, project); err != nil {
		return "", err
	}
	if err := Run("npm", "install", "--prefix", draft, "--ignore-scripts", "--no-audit", "--no-fund"); err != nil {
		return "", err
	}
	if err := Run("npm", "run", "--prefix", draft, "--if-present", "build"); err != nil {
		return "", err
	}
	if err := os.Rename(draft, dir); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return dir, nil
}
