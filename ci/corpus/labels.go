package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diwall/server/risk"
)

const lexiconLanguages = "ar bg cs da de el en es fa fi fr he hi hu id it ja ko nb nl pl pt pt-BR ro ru sk sv th tr uk vi zh zh-Hant"

// readTable reads a tab-separated file with a header line and no quoting.
func readTable(path string) ([]map[string]string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var header []string
	var rows []map[string]string
	for line := range strings.Lines(string(content)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if header == nil {
			header = cells
			continue
		}
		if len(cells) != len(header) {
			return nil, fmt.Errorf("%s:%d: %d columns, and the header has %d", path, len(rows)+2, len(cells), len(header))
		}
		row := map[string]string{}
		for i, column := range header {
			row[column] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows, nil
}

type labelScore struct{ risky, harmless share }

func (s *labelScore) count(isRisky, locked bool) {
	if isRisky {
		s.risky.count(locked)
	} else {
		s.harmless.count(locked)
	}
}

// asksOnButton reports whether pressing a button would ask if its request said nothing.
func asksOnButton(label, language string) bool {
	button := risk.Control{Role: "button", Name: label, Language: language}
	act := new(risk.Edits).Judge(risk.Gesture{Control: button, Presses: true})
	return act.Locked() || act.Unreadable
}

func measureLabels(corpus string, r *report) error {
	rows, err := readTable(filepath.Join(corpus, "labels", "labels.tsv"))
	if err != nil {
		return err
	}
	var covered, others labelScore
	var rightCategory, askedIfDeclared, askedIfNot share
	bySource := map[string]*labelScore{}
	for _, row := range rows {
		categories := risk.Label(row["text"])
		isRisky, locked := row["category"] != "harmless", len(categories) > 0
		if !slices.Contains(strings.Fields(lexiconLanguages), row["lang"]) {
			others.count(isRisky, locked)
			if isRisky {
				askedIfDeclared.count(asksOnButton(row["text"], row["lang"]))
				askedIfNot.count(asksOnButton(row["text"], ""))
			}
			continue
		}
		source := row["source_repo"]
		if bySource[source] == nil {
			bySource[source] = &labelScore{}
		}
		covered.count(isRisky, locked)
		bySource[source].count(isRisky, locked)
		if isRisky {
			rightCategory.count(slices.Contains(categories, risk.Category(row["category"])))
		}
		if isRisky != locked {
			r.miss("label", source, row["category"], row["lang"], row["text"], row["key"])
		}
	}
	r.target("Risky labels locked, lexicon's languages", covered.risky, "97% or more", covered.risky.percent() >= 97)
	r.target("Harmless labels locked, lexicon's languages", covered.harmless, "2% or less", covered.harmless.percent() <= 2)
	r.figure("Risky labels locked under their own category", rightCategory)
	r.figure("Risky labels locked, other languages", others.risky)
	r.figure("  locked or unreadable, language declared", askedIfDeclared)
	r.figure("  locked or unreadable, language not declared", askedIfNot)
	r.figure("Harmless labels locked, other languages", others.harmless)
	for _, source := range slices.Sorted(maps.Keys(bySource)) {
		r.figure("  "+source, fmt.Sprintf("risky %v; harmless %v", bySource[source].risky, bySource[source].harmless))
	}
	return nil
}
