package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/cucumber/godog"
	"github.com/google/go-cmp/cmp"

	"diwall/harness"
)

// match compares the value at a path with what a feature expects: a string,
// JSON, *part of the text*, (present), (absent) or (empty).
func match(document any, path, expected string) error {
	actual, found := harness.Lookup(document, path)
	text, isString := actual.(string)
	if !isString {
		text = encode(actual)
	}
	empty := text == "" || text == "null" || text == "[]" || text == "{}"
	var matches bool
	switch {
	case expected == "(absent)":
		matches = actual == nil
	case expected == "(empty)":
		matches = empty
	case !found:
		return fmt.Errorf("%s is absent; expected %s", path, expected)
	case expected == "(present)":
		matches = !empty
	case len(expected) > 2 && strings.HasPrefix(expected, "*") && strings.HasSuffix(expected, "*"):
		matches = strings.Contains(text, expected[1:len(expected)-1])
	case isString:
		matches = text == expected || encode(actual) == expected
	default:
		var wanted any
		if json.Unmarshal([]byte(expected), &wanted) == nil {
			return differ(path, wanted, actual)
		}
	}
	if !matches {
		return fmt.Errorf("%s is %.600s; expected %s", path, text, expected)
	}
	return nil
}

// matchTable applies match to each row: a path, then what is expected.
func matchTable(document any, table *godog.Table) error {
	var faults []error
	for _, row := range table.Rows {
		faults = append(faults, match(document, row.Cells[0].Value, row.Cells[1].Value))
	}
	return errors.Join(faults...)
}

func differ(what string, expected, actual any) error {
	if diff := cmp.Diff(expected, actual); diff != "" {
		return fmt.Errorf("%s differs (-expected +actual):\n%s", what, diff)
	}
	return nil
}

// holds fails unless text holds part, or, if wanted is false, unless it lacks it.
func holds(what, text, part string, wanted bool) error {
	switch {
	case strings.Contains(text, part) == wanted:
		return nil
	case wanted:
		return fmt.Errorf("%s lacks %q: %.1500s", what, part, text)
	default:
		return fmt.Errorf("%s holds %q: %.1500s", what, part, text)
	}
}

// plainText joins every string and number in decoded JSON, a line each.
func plainText(value any) string {
	var lines []string
	switch node := value.(type) {
	case object:
		for _, child := range node {
			lines = append(lines, plainText(child))
		}
	case []any:
		for _, child := range node {
			lines = append(lines, plainText(child))
		}
	case nil:
	default:
		return fmt.Sprint(node)
	}
	return strings.Join(lines, "\n")
}
