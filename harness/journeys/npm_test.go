//go:build journeys

package journeys

import (
	"os"
	"path/filepath"
	"testing"

	"diwall/harness"
)

const npmProjects = "testdata/npm"

// npmProject returns the folder in which a project of testdata/npm is installed and built.
func npmProject(t *testing.T, name string) string {
	t.Helper()
	dir, err := harness.InstallNodeProject(os.DirFS(filepath.Join(npmProjects, name)))
	must(t, err)
	return dir
}

// TestNpmProjectsInstall runs before the others, since they have no network.
func TestNpmProjectsInstall(t *testing.T) {
	manifests, err := filepath.Glob(npmProjects + "/*/package.json")
	must(t, err)
	if len(manifests) == 0 {
		t.Fatal("no project in " + npmProjects)
	}
	for _, manifest := range manifests {
		npmProject(t, filepath.Base(filepath.Dir(manifest)))
	}
}
