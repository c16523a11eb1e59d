package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTargetsAreJudgedOnMedians(t *testing.T) {
	measured := results{
		{rowFill, ours}: {31, 900, 29}, {rowFill, pw}: {25}, {rowFill, cd}: {1250}, {rowFill, ab}: {19, 21},
		{rowToolList, ours}: {7.7},
	}
	tables := measured.tables("")
	for _, row := range []string{
		"| Fill | 31 ms | 25 ms | 1,250 ms | 20 ms | 1.5 × the best peer | 1.55 ×, **missed** |",
		"| 7.7 KB | – | – | – | 12 KB | met |",
		"- Fill: PW, AB.",
	} {
		if !strings.Contains(tables, row) {
			t.Errorf("no %q in\n%s", row, tables)
		}
	}
}

func TestRewriteKeepsTheRestOfTheManualsPage(t *testing.T) {
	before, err := os.ReadFile("../../docs/performance.md")
	page := filepath.Join(t.TempDir(), "performance.md")
	if err != nil || os.WriteFile(page, before, 0o600) != nil || rewrite(page, "first run") != nil || rewrite(page, "second run") != nil {
		t.Fatal("the page cannot be rewritten")
	}
	after, _ := os.ReadFile(page)
	for text, want := range map[string]bool{"# Performance": true, "first run": false, "second run": true, "## Method": true} {
		if strings.Contains(string(after), text) != want {
			t.Errorf("holds %q: %v", text, !want)
		}
	}
}
