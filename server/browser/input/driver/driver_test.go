package driver

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"diwall/server/fault"
)

func TestStartsTheDriverThatMakeDepsInstalled(t *testing.T) {
	dir, err := filepath.Abs("../../../../bin/driver")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(pathVariable, dir)
	t.Setenv(nodeVariable, "")
	t.Setenv("PATH", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir()) // This driver never connects, so the code that it keeps is incomplete.
	running, err := Start()
	if err != nil {
		t.Fatalf("run `make deps` first: %v", err)
	}
	if name := running.Chromium.Name(); name != "chromium" {
		t.Errorf("the driver offers %q", name)
	}
	if err := running.Stop(); err != nil {
		t.Error(err)
	}
}

func TestAnotherVersionIsMissing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(pathVariable, dir)
	if err := os.Mkdir(filepath.Join(dir, "package"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "package", "package.json"), []byte(`{"version":"1.0.0"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Start(); !fault.Is(err, fault.DriverMissing) {
		t.Errorf("got %v", err)
	}
}

func TestAFailedDownloadLeavesNothing(t *testing.T) {
	registry := httptest.NewServer(http.NotFoundHandler())
	defer registry.Close()
	t.Setenv(registryVariable, registry.URL)
	t.Setenv(nodeVariable, "")
	dir := t.TempDir()
	if err := Install(t.Context(), dir, io.Discard); !fault.Is(err, fault.DriverMissing) {
		t.Errorf("got %v", err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("left %v", entries)
	}
}
