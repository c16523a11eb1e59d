// Package vault guards ROOT, the private directory that holds the journal, evidence, downloads and credentials.
package vault

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/moby/sys/mountinfo"

	"diwall/server/fault"
	"diwall/server/profile"
	"diwall/server/shell"
)

const rootName = "mcp-server-diwall-browser"

// State is what status reports as encrypted_directory.state.
type State string

// The states of the encrypted directory.
const (
	Mounted          State = "mounted"
	Closed           State = "closed"
	NeverInitialized State = "never_initialized"
	ClosedOrAbsent   State = "closed_or_absent"
	NotGocryptfs     State = "not_gocryptfs"
	Unreadable       State = "unreadable"
	NotUsed          State = "not_used"
)

// Location is the profile's secrets_dir and secrets_crypt_dir. The zero value is the private state directory.
type Location struct {
	SecretsDir string
	CryptDir   string
}

// Of returns where a profile keeps ROOT.
func Of(settings *profile.Profile) Location {
	return Location{SecretsDir: settings.SecretsDir, CryptDir: settings.SecretsCryptDir}
}

// Path returns the absolute path of ROOT, whether or not it can be opened. Write through Open, never through this path.
func (l Location) Path() string {
	if l.SecretsDir != "" {
		return filepath.Join(l.SecretsDir, rootName)
	}
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, rootName)
	}
	return filepath.Join(os.Getenv("HOME"), ".local", "state", rootName)
}

// Leftover warns of what the server stored in the clear before the profile named an encrypted directory, or returns "".
func (l Location) Leftover() string {
	plain := Location{}.Path()
	isInUse := strings.HasPrefix(l.Path(), plain) || strings.HasPrefix(l.CryptDir, plain)
	if stored, _ := filepath.Glob(filepath.Join(plain, "*", "*")); isInUse || len(stored) == 0 {
		return ""
	}
	return fmt.Sprintf("Earlier sign-ins, journal and evidence are still in %s, unencrypted. Unless another profile uses them, run `rm -r %s`.", plain, shell.Quote(plain))
}

// State reads the mount table.
func (l Location) State() State {
	state, _ := l.inspect()
	if state == Mounted && l.IsDead() {
		return l.unmountedState()
	}
	return state
}

// IsDead reports whether the directory is a mount whose gocryptfs has ended. It must be unmounted before it can open again.
func (l Location) IsDead() bool {
	// Unlike a stat, this is never answered from the kernel's cache.
	return isDisconnected(syscall.Statfs(l.SecretsDir, &syscall.Statfs_t{}))
}

func (l Location) inspect() (State, *mountinfo.Info) {
	if l.SecretsDir == "" {
		return NotUsed, nil
	}
	point, err := filepath.EvalSymlinks(l.SecretsDir)
	if err != nil {
		return l.unmountedState(), nil
	}
	mounts, err := mountinfo.GetMounts(func(mount *mountinfo.Info) (skip, stop bool) {
		return mount.Mountpoint != point, false
	})
	if err != nil {
		return Unreadable, nil
	}
	if len(mounts) == 0 {
		return l.unmountedState(), nil
	}
	top := mounts[len(mounts)-1]
	if !isPrivateGocryptfs(top) {
		return NotGocryptfs, nil
	}
	return Mounted, top
}

func isPrivateGocryptfs(mount *mountinfo.Info) bool {
	options := strings.Split(mount.VFSOptions, ",")
	return mount.FSType == "fuse.gocryptfs" &&
		slices.Contains(options, "user_id="+strconv.Itoa(os.Getuid())) &&
		!slices.Contains(options, "allow_other")
}

func (l Location) unmountedState() State {
	if l.CryptDir == "" {
		return ClosedOrAbsent
	}
	if _, err := os.Stat(filepath.Join(l.CryptDir, "gocryptfs.conf")); err != nil {
		return NeverInitialized
	}
	return Closed
}

// refusal explains a state other than Mounted and NotUsed.
func (l Location) refusal(state State) *fault.Error {
	switch state {
	case Closed:
		return fault.New(fault.EncryptedDirClosed,
			"The encrypted directory %s is closed.",
			l.SecretsDir).
			WithCommand("vault open").Expecting(fault.OperatorOpensDirectory)
	case NeverInitialized:
		return fault.New(fault.EncryptedDirUndetermined,
			"%s holds no gocryptfs.conf.",
			l.CryptDir).
			WithHint("Either secrets_crypt_dir is wrong, or the directory was never created.").
			WithCommand("vault create").Expecting(fault.OperatorOpensDirectory)
	case NotGocryptfs:
		return fault.New(fault.MountNotGocryptfs,
			"%s is not a gocryptfs mount of this user without allow_other.",
			l.SecretsDir).
			WithHint("It must be unmounted first.").
			WithCommand("vault open")
	case Unreadable:
		return fault.New(fault.MountUnreadable,
			"The mount table cannot be read, so %s is not known to be encrypted.",
			l.SecretsDir).
			WithCommand("doctor")
	default:
		return fault.New(fault.EncryptedDirUndetermined,
			"Nothing is mounted on %s.",
			l.SecretsDir).
			WithHint("The operator mounts it with gocryptfs, or sets secrets_crypt_dir.").
			WithCommand("vault open").Expecting(fault.OperatorOpensDirectory)
	}
}

// Open opens ROOT, or returns the *fault.Error that says why it cannot be used. The state directory is created on
// demand; ROOT on an encrypted directory is not. Close it when the call ends: an open Root keeps the mount busy.
func (l Location) Open() (*Root, error) { return l.open(l.SecretsDir == "") }

// Create is Open for the operator's commands: it also makes ROOT on a mounted encrypted directory.
func (l Location) Create() (*Root, error) { return l.open(true) }

func (l Location) open(create bool) (*Root, error) {
	root, err := l.openRoot(create)
	if err != nil && l.IsDead() {
		return nil, fault.New(fault.EncryptedDirClosed,
			"gocryptfs no longer serves %s.",
			l.SecretsDir).
			WithHint("It must be closed, then opened again.").
			WithCommand("vault close").Expecting(fault.OperatorOpensDirectory)
	}
	return root, err
}

func (l Location) openRoot(create bool) (*Root, error) {
	parent, err := l.openParent()
	if err != nil {
		return nil, err
	}
	defer parent.Close()
	dir, err := enter(parent, rootName, l.Path(), create)
	if errors.Is(err, fs.ErrNotExist) && !create {
		return nil, fault.New(fault.ProjectRootMissing,
			"%s does not exist.", l.Path()).
			WithCommand("vault open")
	}
	if err != nil {
		return nil, Unwritable(l.Path(), err)
	}
	return &Root{dir: dir, path: l.Path(), encrypted: l.SecretsDir != ""}, nil
}

// openParent opens the directory that holds ROOT. All later access goes through this descriptor, which stays on the
// mount: if the mount is pulled away, writes fail or stay encrypted, and never land beneath the mount point.
func (l Location) openParent() (*os.Root, error) {
	state, mount := l.inspect()
	if state == NotUsed {
		return l.openStateHome()
	}
	if state != Mounted {
		return nil, l.refusal(state)
	}
	parent, err := os.OpenRoot(l.SecretsDir)
	if err != nil {
		return nil, Unwritable(l.Path(), err)
	}
	if info, err := parent.Stat("."); err != nil || !isOnDevice(info, mount) {
		parent.Close()
		return nil, l.refusal(l.unmountedState())
	}
	return parent, nil
}

func (l Location) openStateHome() (*os.Root, error) {
	home := filepath.Dir(l.Path())
	if !filepath.IsAbs(home) {
		return nil, fault.New(fault.JournalUnavailable,
			"Neither HOME nor XDG_STATE_HOME is an absolute path. The operator sets one in the client's entry for this server.")
	}
	if err := os.MkdirAll(home, dirMode); err != nil {
		return nil, Unwritable(l.Path(), err)
	}
	parent, err := os.OpenRoot(home)
	if err != nil {
		return nil, Unwritable(l.Path(), err)
	}
	return parent, nil
}
