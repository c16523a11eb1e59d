package steps

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/cucumber/godog"

	"diwall/harness"
)

func init() {
	define(`the call's journal line has:`, func(s *Scenario, table *godog.Table) error {
		lines, err := s.linesOfCall()
		if err != nil {
			return err
		}
		return matchTable(lines[len(lines)-1], table)
	})
	define(`the call's journal lines have the results {text}`, func(s *Scenario, expected string) error {
		lines, err := s.linesOfCall()
		var results []string
		for _, line := range lines {
			results = append(results, harness.At[string](line, "result"))
		}
		return errors.Join(err, differ("the results", list(expected), results))
	})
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
	define(`the journal mentions {text}`, func(s *Scenario, text string) error { return s.journalHolds(text, true) })
	define(`the journal does not mention {text}`, func(s *Scenario, text string) error { return s.journalHolds(text, false) })
	define(`the journal ends in half a line`, func(s *Scenario) error {
		const torn = `{"ts":"2026-01-01T00:00:00Z","operation_id":"to`
		s.Expected.TornLines = append(s.Expected.TornLines, torn)
		text, err := os.ReadFile(s.JournalPath())
		return errors.Join(err, harness.WritePrivate(s.JournalPath(), string(text)+torn))
	})
	define(`the status carries the notice {text}`, func(s *Scenario, text string) error {
		result, err := s.ask("status", object{})
		return errors.Join(err, holds("the notices", plainText(harness.At[any](result.Envelope, "server.notices")), text, true))
	})
	define(`the status carries no notice of a changed profile`, func(s *Scenario) error {
		result, err := s.ask("status", object{})
		return errors.Join(err, holds("the notices", plainText(harness.At[any](result.Envelope, "server.notices")), "profile_changed", false))
	})
	define(`the status has:`, func(s *Scenario, table *godog.Table) error {
		result, err := s.ask("status", object{})
		return errors.Join(err, matchTable(result.Envelope["server"], table))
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

func (s *Scenario) journalHolds(text string, wanted bool) error {
	lines, err := s.Journal()
	var all strings.Builder
	for _, line := range lines {
		all.WriteString(plainText(line) + "\n")
	}
	return errors.Join(err, holds("the journal", all.String(), text, wanted))
}
