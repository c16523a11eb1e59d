package steps

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cucumber/godog"

	"diwall/harness"
)

// answers maps what a feature says that the operator does to the window's end.
var answers = map[string]harness.Answer{
	"approve":               harness.Approve,
	"refuse":                harness.Refuse,
	"not answer":            harness.NoAnswer,
	"leave the window open": harness.Hold,
	"add the site":          harness.Approve,
	"admit it for this run": harness.ExtraButton,
	"have no display":       harness.NoDisplay,
	"see the window crash":  harness.Crash,
}

func init() {
	parameters["{answers}"] = `([a-z, ]+)`
	define(`the operator will {answers}`, func(s *Scenario, text string) error {
		var plan []harness.Answer
		for words := range strings.SplitSeq(text, ", then ") {
			answer, ok := answers[words]
			if !ok {
				return fmt.Errorf("the operator cannot %q", words)
			}
			plan = append(plan, answer)
		}
		s.Operator.Will(plan...)
		return nil
	})
	define(`the operator {approves|refuses}`, func(s *Scenario, verb string) error {
		return s.answerWindow(answers[strings.TrimSuffix(verb, "s")])
	})
	define(`the operator approves every open window`, func(s *Scenario) error {
		for _, window := range s.Operator.Windows() {
			_ = window.Answer(harness.Approve)
		}
		return nil
	})
	define(`a window is open`, func(s *Scenario) error {
		_, err := s.Operator.OpenWindow()
		return err
	})
	define(`the window closes`, func(s *Scenario) error {
		return harness.Eventually(func() error {
			if slices.ContainsFunc(s.Operator.Windows(), harness.Window.IsOpen) {
				return errors.New("a window is still open")
			}
			return nil
		})
	})
	define(`the {operator|client|classifier} was asked {int} time(s)`, (*Scenario).wasAsked)
	define(`the window's arguments, beside its title and text, are:`, func(s *Scenario, table *godog.Table) error {
		window, err := s.latestWindow()
		if err != nil {
			return err
		}
		var expected []string
		for _, row := range table.Rows {
			expected = append(expected, row.Cells[0].Value)
		}
		actual := slices.DeleteFunc(slices.Clone(window.Arguments), func(argument string) bool {
			return strings.HasPrefix(argument, "--title=") || strings.HasPrefix(argument, "--text=")
		})
		return differ("the arguments", slices.Sorted(slices.Values(expected)), slices.Sorted(slices.Values(actual)))
	})
}

// answerWindow answers the open window. The call that waited becomes "the call".
func (s *Scenario) answerWindow(answer harness.Answer) error {
	window, err := s.Operator.OpenWindow()
	if err != nil {
		return err
	}
	if s.waiting != nil {
		s.last = s.waiting
	}
	return window.Answer(answer)
}

func (s *Scenario) wasAsked(whom string, expected int) error {
	count := map[string]func() int{
		"operator":   func() int { return len(s.Operator.Windows()) },
		"client":     func() int { return int(state[questionCount](s).Load()) },
		"classifier": func() int { return len(s.consultations()) },
	}[whom]
	// A question may come after its call has returned, so too few are waited for.
	_ = harness.Eventually(func() error {
		if count() < expected {
			return errors.New("too few")
		}
		return nil
	})
	return differ("the number of questions", expected, count())
}
