package steps

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"diwall/harness"
)

//go:embed libraries
var libraryFiles embed.FS

var bundleLibraries = sync.OnceValues(func() ([]byte, error) {
	project, err := fs.Sub(libraryFiles, "libraries")
	if err != nil {
		return nil, err
	}
	dir, err := harness.InstallNodeProject(project)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "libraries.js"))
})

func init() {
	define(`the libraries are served at {text}`, func(s *Scenario, address string) error {
		bundle, err := bundleLibraries()
		s.Sites.Put(address, string(bundle))
		return err
	})
}
