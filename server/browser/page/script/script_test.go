package script

import (
	"strings"
	"testing"
)

func TestModulesBundleIntoOneStrictScript(t *testing.T) {
	source := Source()
	if !strings.HasPrefix(source, `"use strict";`) || !strings.Contains(source, `globalThis,"diwall"`) {
		t.Errorf("the script is not strict, or lacks the server's way in: %.200s", source)
	}
}
