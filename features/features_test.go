package features_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"diwall/features"
	"diwall/harness/suite"
)

// server is the program that DIWALL_SERVER names, or else one built from this checkout.
func server(t *testing.T) string {
	t.Helper()
	// "make deps" puts the driver in bin.
	driver, err := filepath.Abs(cmp.Or(os.Getenv("PLAYWRIGHT_DRIVER_PATH"), "../bin/driver"))
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PLAYWRIGHT_DRIVER_PATH", driver)
	if program := os.Getenv("DIWALL_SERVER"); program != "" {
		return program
	}
	program := filepath.Join(t.TempDir(), "mcp-server-diwall-browser")
	if output, err := exec.Command("go", "build", "-o", program, "../cmd/mcp-server-diwall-browser").CombinedOutput(); err != nil {
		t.Fatalf("building the server: %v\n%s", err, output)
	}
	return program
}

func load(t *testing.T) []suite.Case {
	t.Helper()
	cases, err := suite.Load(features.Files)
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

// TestFeatures runs every scenario, or those that DIWALL_TAGS (an expression)
// and DIWALL_ONLY (folders, files or file:line) choose. DIWALL_SEED shuffles them.
func TestFeatures(t *testing.T) {
	cases, err := suite.Select(load(t), os.Getenv("DIWALL_TAGS"), strings.Fields(os.Getenv("DIWALL_ONLY")))
	if err != nil {
		t.Fatal(err)
	}
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("DIWALL_SEED"), "0"), 10, 64)
	if err != nil {
		t.Fatalf("DIWALL_SEED: %v", err)
	}
	runner := suite.Runner{Command: []string{server(t)}, Seed: seed}
	err = runner.Run(t.Context(), cases, func(outcome suite.Outcome) {
		t.Run(outcome.Place(), func(t *testing.T) {
			if outcome.Err != nil {
				t.Errorf("%s\n%s", outcome.Name, outcome.Explain())
			}
		})
	})
	if err != nil {
		t.Fatal(err)
	}
}
