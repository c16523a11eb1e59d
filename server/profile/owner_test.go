package profile

import (
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"
)

// anothersFile stands in for a chown, which only root can do.
type anothersFile struct{ fs.FileInfo }

func (anothersFile) Mode() fs.FileMode { return 0o600 }
func (anothersFile) Sys() any          { return &syscall.Stat_t{Uid: uint32(os.Geteuid() + 1)} }

func TestAnotherUsersProfileNeedsAChown(t *testing.T) {
	fixes := privacyFixes("/a b/profile.json", anothersFile{}, "600", 0o077)
	if len(fixes) != 1 || !strings.HasSuffix(fixes[0], `chown "$(id -u)" '/a b/profile.json'`) {
		t.Errorf("the fixes are %q", fixes)
	}
}
