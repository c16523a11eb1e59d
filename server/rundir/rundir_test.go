package rundir

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func dirOf(t *testing.T, home string) string {
	t.Helper()
	t.Setenv("HOME", home)
	dir, err := Dir()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Remove(dir) })
	return dir
}

func TestDirFollowsHomeAndStaysShort(t *testing.T) {
	home := filepath.Join(t.TempDir(), strings.Repeat("long", 50))
	first := dirOf(t, home)
	if len(first) > 50 || first != dirOf(t, home+"/") || first == dirOf(t, t.TempDir()) {
		t.Errorf("got %s", first)
	}
}

func TestDirRefusesWhatIsNotPrivate(t *testing.T) {
	dir := dirOf(t, t.TempDir())
	if err := os.Chmod(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	if _, err := Dir(); err == nil {
		t.Error("mode 755 passed")
	}
	private := dirOf(t, t.TempDir())
	link := dirOf(t, t.TempDir())
	if os.Remove(link) != nil || os.Symlink(private, link) != nil {
		t.Fatal("cannot make the link")
	}
	if _, err := Dir(); err == nil {
		t.Error("a link passed")
	}
}
