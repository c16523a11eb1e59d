package script

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestABundleIsKeptOnlyForItsOwnSources(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", "")
	built := keptBundle("prompts.js")
	cache, _ := os.UserCacheDir()
	file := filepath.Join(cache, "mcp-server-diwall-browser", "compiled", "prompts.js")
	stored, err := os.ReadFile(file)
	if err != nil || strings.Contains(string(stored), channel) {
		t.Fatalf("the kept file: %v; it must not hold this run's channel", err)
	}
	heading, _, _ := strings.Cut(string(stored), "\n")
	for content, want := range map[string]string{heading + "\nkept": "kept", "// 00\nolder": built, "": built} {
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := keptBundle("prompts.js"); got != want {
			t.Errorf("with %.20q kept: %.40q", content, got)
		}
	}
}
