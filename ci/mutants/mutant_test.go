package main

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diwall/features"
	"diwall/harness/suite"
)

// A change to the server that strands a mutant shows here, without the long run.
func TestEveryMutantApplies(t *testing.T) {
	mutants, err := readMutants()
	if err != nil {
		t.Fatal(err)
	}
	cases, err := suite.Load(features.Files)
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]bool{}
	for _, m := range mutants {
		if named[m.name] {
			t.Errorf("two mutants are called %q", m.name)
		}
		named[m.name] = true
		if _, err := m.mutate("../.."); err != nil {
			t.Errorf("%v; mend it in ci/mutants/faults", err)
		}
		if _, err := suite.Select(cases, m.tags, nil); err != nil {
			t.Errorf("%q: %v", m.name, err)
		}
	}
}

func TestTheLastCatcherComesFirstAndNoScenarioIsLost(t *testing.T) {
	cases := []suite.Case{{File: "f", Name: "a"}, {File: "f", Name: "b"}, {File: "f", Name: "c"}}
	path := filepath.Join(t.TempDir(), "catchers.tsv")
	written := catchers{"known": cases[1].ID(), "stale": "gone.feature: Renamed", "removed": cases[2].ID()}
	if err := written.write(path, []mutant{{name: "known"}, {name: "stale"}, {name: "new"}}); err != nil {
		t.Fatal(err)
	}
	read, err := readCatchers(path)
	if err != nil {
		t.Fatal(err)
	}
	orders := map[string]string{}
	for _, name := range []string{"known", "stale", "new", "removed"} {
		for _, c := range read.order(mutant{name: name}, cases) {
			orders[name] += c.Name
		}
	}
	expected := map[string]string{"known": "bac", "stale": "abc", "new": "abc", "removed": "abc"}
	if diff := cmp.Diff(expected, orders); diff != "" {
		t.Error(diff)
	}
}
