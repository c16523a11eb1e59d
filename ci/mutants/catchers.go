package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"diwall/harness/suite"
)

// catchersFile is rewritten by each run.
const catchersFile = "ci/mutants/catchers.tsv"

// catchers gives, by a mutant's name, the id of the scenario that last caught it. That one is tried first. It decides
// only the order, so an entry that is missing or out of date costs time and nothing else.
type catchers map[string]string

func readCatchers(path string) (catchers, error) {
	text, err := os.ReadFile(path)
	known := catchers{}
	for line := range strings.Lines(string(text)) {
		name, id, _ := strings.Cut(strings.TrimSpace(line), "\t")
		known[name] = id
	}
	return known, err
}

// order returns the cases with the mutant's last catcher in front.
func (c catchers) order(m mutant, cases []suite.Case) []suite.Case {
	at := slices.IndexFunc(cases, func(scenario suite.Case) bool { return scenario.ID() == c[m.name] })
	if at < 0 {
		return cases
	}
	return slices.Concat(cases[at:at+1], cases[:at], cases[at+1:])
}

// write keeps the entries of the mutants that still exist.
func (c catchers) write(path string, mutants []mutant) error {
	var text strings.Builder
	for _, m := range mutants {
		if id := c[m.name]; id != "" {
			fmt.Fprintf(&text, "%s\t%s\n", m.name, id)
		}
	}
	return os.WriteFile(path, []byte(text.String()), 0o600)
}
