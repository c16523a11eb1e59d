package vault

import (
	"fmt"
	"os"
	"testing"

	"github.com/moby/sys/mountinfo"
)

func TestOnlyThisUsersPrivateGocryptfsCounts(t *testing.T) {
	mine, another := fmt.Sprint("rw,user_id=", os.Getuid()), fmt.Sprint("rw,user_id=", os.Getuid()+1)
	for _, c := range []struct {
		kind, options string
		private       bool
	}{
		{"fuse.gocryptfs", mine + ",max_read=131072", true},
		{"fuse.gocryptfs", mine + ",default_permissions,allow_other", false},
		{"fuse.gocryptfs", another, false},
		{"fuse.gocryptfs", mine + "0", false},
		{"fuse.sshfs", mine, false},
	} {
		if got := isPrivateGocryptfs(&mountinfo.Info{FSType: c.kind, VFSOptions: c.options}); got != c.private {
			t.Errorf("%s with %s: private is %v", c.kind, c.options, got)
		}
	}
}
