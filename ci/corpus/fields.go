package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"diwall/harness"
	"diwall/server/redact"
)

// fillOneField empties every field, then gives one a value. It also uncovers that field, which a
// saved form may hide until a later step, so that "masked" never just means "not shown".
const fillOneField = `((index, value) => {
	const fields = [...document.querySelectorAll('input,select,textarea')];
	for (const other of fields.filter((f) => !f.matches('[type=submit],[type=button],[type=checkbox],[type=radio]'))) other.value = '';
	for (const other of document.querySelectorAll('select')) other.selectedIndex = -1;
	const field = fields[index];
	if (field instanceof HTMLSelectElement) field.add(new Option(value, value));
	field.value = value;
	for (let box = field; box; box = box.parentElement) {
		if (getComputedStyle(box).display === 'none') box.style.setProperty('display', 'block', 'important');
	}
	field.scrollIntoView({block: 'center'});
})(%s, %q)`

func measureFields(pages *reader, corpus string, r *report) error {
	rows, err := readTable(filepath.Join(corpus, "forms", "truth.tsv"))
	if err != nil {
		return err
	}
	var secret, ordinary, unlabelled share
	opened := ""
	for i, row := range rows {
		if row["file"] != opened {
			opened = row["file"]
			if err := pages.open(filepath.Join(corpus, "forms", opened)); err != nil {
				return err
			}
		}
		outcome, err := pages.fieldOutcome(row["index"], strconv.Itoa(7300100+i))
		if err != nil {
			return err
		}
		tally, expected := &secret, "masked"
		switch row["class"] {
		case "other":
			tally, expected = &ordinary, "shown"
		case "unknown":
			tally, expected = &unlabelled, "shown"
		}
		tally.count(outcome == "masked")
		if outcome != expected {
			r.miss("field", row["file"], row["index"], row["class"], row["name"], outcome)
		}
	}
	r.target("Secret fields masked", secret, "all", secret.part == secret.total)
	r.target("Ordinary fields masked", ordinary, "at most 2", ordinary.part <= 2)
	r.figure("Fields of unknown class masked", unlabelled)
	return nil
}

// fieldOutcome tells what a model gets of a field's value: "shown", "masked" or "absent".
func (r *reader) fieldOutcome(index, value string) (string, error) {
	if _, err := strconv.Atoi(index); err != nil {
		return "", fmt.Errorf("a field's index: %w", err)
	}
	if _, err := r.tab.Evaluate(fmt.Sprintf(fillOneField, index, value)); err != nil {
		return "", err
	}
	elements, err := r.elements()
	var values []string
	for _, element := range elements {
		values = append(values, harness.At[string](element, "value"))
	}
	switch {
	case slices.ContainsFunc(values, func(shown string) bool { return strings.Contains(shown, value) }):
		return "shown", err
	case slices.Contains(values, redact.Mask):
		return "masked", err
	}
	return "absent", err
}
