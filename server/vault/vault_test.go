package vault_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"diwall/server/fault"
	"diwall/server/vault"
	"diwall/server/vault/vaulttest"
)

func expectRefusal(t *testing.T, location vault.Location, state vault.State, code fault.Code) {
	t.Helper()
	if got := location.State(); got != state {
		t.Errorf("state is %s, want %s", got, state)
	}
	if _, err := location.Open(); !fault.Is(err, code) {
		t.Errorf("in state %s, Open gives %v, want %s", state, err, code)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachStateHasItsRefusal(t *testing.T) {
	location := vaulttest.Encrypted(t)
	expectRefusal(t, location, vault.Mounted, fault.ProjectRootMissing)
	vaulttest.PullAway(t, location)
	expectRefusal(t, location, vault.Closed, fault.EncryptedDirClosed)
	expectRefusal(t, vault.Location{SecretsDir: location.SecretsDir}, vault.ClosedOrAbsent, fault.EncryptedDirUndetermined)
	expectRefusal(t, vault.Location{SecretsDir: location.SecretsDir, CryptDir: t.TempDir()}, vault.NeverInitialized, fault.EncryptedDirUndetermined)
	expectRefusal(t, vault.Location{SecretsDir: "/"}, vault.NotGocryptfs, fault.MountNotGocryptfs)
}

func TestAClosedRootLetsTheMountGo(t *testing.T) {
	location := vaulttest.Encrypted(t)
	root := vaulttest.Create(t, location)
	_, err := root.SaveEvidence("op", "before", []byte("png"))
	must(t, err)
	must(t, root.Close())
	must(t, exec.Command("fusermount3", "-u", location.SecretsDir).Run())
}

func TestNothingLandsBeneathAMountThatIsPulledAway(t *testing.T) {
	location := vaulttest.Encrypted(t)
	root := vaulttest.Create(t, location)
	vaulttest.PullAway(t, location)
	_, _ = root.SaveEvidence("op", "after", []byte("png"))
	_ = root.Replace("journal/file", []byte("text"))
	_, _ = location.Create()
	if entries, err := os.ReadDir(location.SecretsDir); err != nil || len(entries) > 0 {
		t.Errorf("beneath the mount point: %v, %v", entries, err)
	}
}

func TestAMountWhoseGocryptfsDiedIsClosed(t *testing.T) {
	location := vaulttest.Encrypted(t)
	must(t, vaulttest.Create(t, location).Close())
	vaulttest.PullAway(t, location)
	daemon := exec.Command("gocryptfs", "-q", "-fg", location.CryptDir, location.SecretsDir)
	daemon.Stdin = strings.NewReader(vaulttest.Password)
	must(t, daemon.Start())
	for deadline := time.Now().Add(time.Minute); location.State() != vault.Mounted && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	root, err := location.Open()
	must(t, daemon.Process.Kill())
	_ = daemon.Wait()
	must(t, err)
	must(t, root.Close())
	if _, err := location.Open(); !fault.Is(err, fault.EncryptedDirClosed) || !strings.Contains(err.Error(), "vault close") {
		t.Errorf("got %v", err)
	}
	if state := location.State(); state != vault.Closed {
		t.Errorf("the state is %s", state)
	}
}

func TestSecretsDirMayBeReachedThroughALink(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(vaulttest.Encrypted(t).SecretsDir, link))
	if !vaulttest.Create(t, vault.Location{SecretsDir: link}).Encrypted() {
		t.Error("ROOT is not encrypted")
	}
}

func TestLinksAndSharedPathsAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(root *vault.Root) error{
		"file linked inside": func(root *vault.Root) error { return os.Symlink("other", root.Path("dir/file")) },
		"directory linked inside": func(root *vault.Root) error {
			must(t, os.Rename(root.Path("dir"), root.Path("moved")))
			return os.Symlink("moved", root.Path("dir"))
		},
		"shared directory": func(root *vault.Root) error { return os.Chmod(root.Path("dir"), 0o750) },
		"shared file": func(root *vault.Root) error {
			must(t, root.Replace("dir/file", nil))
			return os.Chmod(root.Path("dir/file"), 0o604)
		},
	} {
		t.Run(name, func(t *testing.T) {
			root := vaulttest.Plain(t)
			must(t, root.Replace("dir/other", nil))
			must(t, spoil(root))
			if _, err := root.OpenFile("dir/file", os.O_WRONLY|os.O_CREATE); !fault.Is(err, fault.VolumePathRefused) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestDownloadsArePrivateAndNeverOverwrite(t *testing.T) {
	root := vaulttest.Plain(t)
	for range 2 {
		saved, size, err := root.SaveDownload("op", "../report.pdf", strings.NewReader("12345"))
		must(t, err)
		if info, err := os.Stat(saved); err != nil || info.Mode().Perm() != 0o600 || size != 5 {
			t.Errorf("%s: %v, %d bytes, %v", saved, info, size, err)
		}
	}
	got, err := root.Receipts("op")
	must(t, err)
	if diff := cmp.Diff([]string{root.Path("downloads/op/report-2.pdf"), root.Path("downloads/op/report.pdf")}, got); diff != "" {
		t.Error(diff)
	}
}

func TestSafeName(t *testing.T) {
	for name, want := range map[string]string{
		"..": "file", "": "file", ".bashrc": "bashrc", "-rf": "rf", `C:\a\b.txt`: "b.txt", "a b\n$(c).txt": "a_b___c_.txt",
		"relevé.pdf": "relevé.pdf", "a\u202efdp.exe": "a_fdp.exe",
		strings.Repeat("é", 200) + ".pdf": strings.Repeat("é", 58) + ".pdf",
	} {
		if got := vault.SafeName(name); got != want {
			t.Errorf("SafeName(%q) = %q, want %q", name, got, want)
		}
	}
}

func FuzzSafeName(f *testing.F) {
	f.Add("../a b/.c.tar.gz")
	f.Fuzz(func(t *testing.T, name string) {
		safe := vault.SafeName(name)
		if !filepath.IsLocal(safe) || filepath.Base(safe) != safe || safe[0] == '.' || len(safe) > 120 {
			t.Errorf("SafeName(%q) = %q", name, safe)
		}
	})
}
