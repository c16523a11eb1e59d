package script

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestModulesBundleIntoOneStrictScript(t *testing.T) {
	source := Source()
	if !strings.HasPrefix(source, `"use strict";`) || !strings.Contains(source, `globalThis,"diwall"`) {
		t.Errorf("the script is not strict, or lacks the server's way in: %.200s", source)
	}
}

func TestThePureModules(t *testing.T) {
	tests, err := filepath.Glob("tests/*.test.js")
	if err != nil || len(tests) == 0 {
		t.Fatalf("no tests found: %v", err)
	}
	if output, err := exec.Command("node", append([]string{"--test"}, tests...)...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
