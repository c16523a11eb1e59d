package vault_test

import (
	"os"
	"path/filepath"
	"testing"

	"diwall/server/vault/vaulttest"
)

func TestOnlyWhatStrayedBeneathTheMountPointIsRemoved(t *testing.T) {
	location := vaulttest.Encrypted(t)
	profileDir := filepath.Join(location.Path(), "browser-profile", "chromium")
	must(t, os.MkdirAll(filepath.Join(profileDir, "Default", "Cache"), 0o700))
	if removed, err := location.RemoveStrayProfile(profileDir); removed || err != nil {
		t.Fatalf("on the mount: %v, %v", removed, err)
	}

	vaulttest.PullAway(t, location)
	location.AwaitUnmount()
	must(t, os.MkdirAll(filepath.Join(profileDir, "Default", "Cache"), 0o700))
	must(t, os.WriteFile(filepath.Join(profileDir, "Last Version"), nil, 0o600))
	if removed, err := location.RemoveStrayProfile(profileDir); removed || err == nil {
		t.Fatalf("a whole profile: %v, %v", removed, err)
	}

	must(t, os.Remove(filepath.Join(profileDir, "Last Version")))
	removed, err := location.RemoveStrayProfile(profileDir)
	if left, _ := os.ReadDir(location.SecretsDir); !removed || err != nil || len(left) > 0 {
		t.Errorf("removed %v, %v; left %v", removed, err, left)
	}
}
