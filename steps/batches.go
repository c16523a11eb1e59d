package steps

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"diwall/harness"
)

// These steps make several calls, which later steps call "those calls".
func init() {
	define(`the model starts {text}[ {int} times at once][ with {json}]`, func(s *Scenario, tool string, count int, text string) error {
		err := s.startCalls(tool, count, text)
		s.waiting = s.last
		return err
	})
	define(`the model tries to read {int} different sites`, func(s *Scenario, count int) error {
		err := s.hasOpened(madeUpSite(0))
		return errors.Join(err, s.repeat(count, func(i int) error {
			if err := s.callOnTab("navigate", object{"url": madeUpSite(i + 1)}); err != nil {
				return err
			}
			return s.callOnTab("observe", object{})
		}))
	})
	define(`the model follows the cursor of {text} to the end`, (*Scenario).followCursor)

	parameters["{count}"] = `(each|\d+)`
	define(`{count} of those calls end(s) with {text}`, func(s *Scenario, count, outcomes string) error {
		if count == "each" {
			return s.countOutcomes(len(s.batch), list(outcomes)...)
		}
		expected, err := strconv.Atoi(count)
		return errors.Join(err, s.countOutcomes(expected, list(outcomes)...))
	})
	define(`those calls took at least {int} ms`, func(s *Scenario, least int) error {
		last := slices.MaxFunc(s.batch, func(a, b *harness.Call) int { return a.Answered.Compare(b.Answered) })
		if took := last.Answered.Sub(s.batch[0].Sent); took < time.Duration(least)*time.Millisecond {
			return fmt.Errorf("they took %s", took)
		}
		return nil
	})
	define(`every call returns`, func(s *Scenario) error {
		for _, m := range s.models {
			for _, call := range m.client.Calls() {
				if _, err := call.Reply(); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (s *Scenario) repeat(count int, call func(i int) error) error {
	s.batch = nil
	for i := range count {
		if err := call(i); err != nil {
			return err
		}
		s.batch = append(s.batch, s.last)
	}
	return nil
}

func (s *Scenario) startCalls(tool string, count int, text string) error {
	arguments, err := members(text)
	if err != nil {
		return err
	}
	client, err := s.client()
	if err != nil {
		return err
	}
	return s.repeat(count, func(int) error {
		s.last = client.CallTool(tool, maps.Clone(arguments))
		return nil
	})
}

// countOutcomes accounts for the calls that ended in one of these ways.
func (s *Scenario) countOutcomes(expected int, outcomes ...string) error {
	counts, matching := map[string]int{}, 0
	for _, call := range s.batch {
		result, err := call.Result()
		if err != nil {
			return err
		}
		counts[outcome(result)]++
		if slices.Contains(outcomes, outcome(result)) {
			call.Accounted = true
			matching++
		}
	}
	if matching != expected {
		return fmt.Errorf("the calls ended as %v", counts)
	}
	return nil
}

func (s *Scenario) followCursor(tool string) error {
	const mostPages = 200
	s.batch = nil
	for arguments := (object{}); len(s.batch) < mostPages; {
		if err := s.callOnTab(tool, arguments); err != nil {
			return err
		}
		s.batch = append(s.batch, s.last)
		result, err := s.last.Success()
		cursor := harness.At[any](result.Envelope, "server.next_cursor")
		if err != nil || cursor == nil {
			return err
		}
		arguments = object{"cursor": cursor}
	}
	return fmt.Errorf("the cursor has not ended after %d calls", mostPages)
}
