package main

import (
	"testing"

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
	for _, m := range mutants {
		if _, err := m.mutate("../.."); err != nil {
			t.Errorf("%v; mend it in ci/mutants/faults", err)
		}
		if _, err := suite.Select(cases, m.tags, nil); err != nil {
			t.Errorf("%q: %v", m.name, err)
		}
	}
}
