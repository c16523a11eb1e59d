package steps

import (
	"errors"
	"fmt"
	"os"

	"github.com/cucumber/godog"

	"diwall/harness"
)

func init() {
	define(`the journal has {int} line(s) with:`, func(s *Scenario, expected int, table *godog.Table) error {
		return harness.Eventually(func() error {
			lines, err := s.Journal()
			count := 0
			for _, line := range lines {
				if matchTable(line, table) == nil {
					count++
				}
			}
			if err == nil && count != expected {
				return fmt.Errorf("%d such lines in %.3000s", count, encode(lines))
			}
			return err
		})
	})
	define(`the journal ends in half a line`, func(s *Scenario) error {
		const torn = `{"ts":"2026-01-01T00:00:00Z","operation_id":"to`
		s.Expected.TornLines = append(s.Expected.TornLines, torn)
		text, err := os.ReadFile(s.JournalPath())
		return errors.Join(err, harness.WritePrivate(s.JournalPath(), string(text)+torn))
	})
}

func (s *Scenario) linesOfCall() ([]object, error) {
	result, err := s.result()
	if err != nil {
		return nil, err
	}
	id := harness.At[string](result.Envelope, "server.operation_id")
	all, err := s.Journal()
	var lines []object
	for _, line := range all {
		if line["operation_id"] == id && line["event"] == nil {
			lines = append(lines, line)
		}
	}
	if err == nil && len(lines) == 0 {
		err = fmt.Errorf("the journal has no line for %s", id)
	}
	return lines, err
}
