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
	define(`the operator approves`, func(s *Scenario) error { return s.answerWindow(harness.Approve) })
	define(`the operator refuses`, func(s *Scenario) error { return s.answerWindow(harness.Refuse) })
	define(`the operator gives the tab back`, func(s *Scenario) error { return s.answerWindow(harness.Approve) })
	define(`the operator approves (?:if the window is still open|every open window)`, func(s *Scenario) error {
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
	define(`the operator was not asked`, func(s *Scenario) error { return s.wasAsked(0) })
	define(`the operator was asked once`, func(s *Scenario) error { return s.wasAsked(1) })
	define(`the operator was asked {int} time(s)`, (*Scenario).wasAsked)
	define(`the window shows {text}`, func(s *Scenario, text string) error {
		return s.withWindow(func(w harness.Window) error { return holds("the window", w.Text(), text, true) })
	})
	define(`the window does not show {text}`, func(s *Scenario, text string) error {
		return s.withWindow(func(w harness.Window) error { return holds("the window", w.Text(), text, false) })
	})
	define(`the window's arguments, beside its title and text, are:`, func(s *Scenario, table *godog.Table) error {
		return s.withWindow(func(w harness.Window) error {
			var expected []string
			for _, row := range table.Rows {
				expected = append(expected, row.Cells[0].Value)
			}
			actual := slices.DeleteFunc(slices.Clone(w.Arguments), func(argument string) bool {
				return strings.HasPrefix(argument, "--title=") || strings.HasPrefix(argument, "--text=")
			})
			return differ("the arguments", slices.Sorted(slices.Values(expected)), slices.Sorted(slices.Values(actual)))
		})
	})
	define(`the window's buttons are in French`, func(s *Scenario) error { return s.buttonsAreFrench(true) })
	define(`the window's buttons are not in French`, func(s *Scenario) error { return s.buttonsAreFrench(false) })
	define(`the window's option {text} is {text}`, func(s *Scenario, name, expected string) error {
		return s.withWindow(func(w harness.Window) error { return differ(name, expected, w.Option(name)) })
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

func (s *Scenario) wasAsked(expected int) error {
	// A window may open after its call has returned, so too few are waited for.
	_ = harness.Eventually(func() error {
		if len(s.Operator.Windows()) < expected {
			return errors.New("too few")
		}
		return nil
	})
	if windows := s.Operator.Windows(); len(windows) != expected {
		return fmt.Errorf("%d windows opened, not %d", len(windows), expected)
	}
	return nil
}

func (s *Scenario) buttonsAreFrench(wanted bool) error {
	return s.withWindow(func(w harness.Window) error {
		return holds("the labels", w.Option("cancel-label")+"/"+w.Option("ok-label"), "Refuser/Autoriser", wanted)
	})
}

// withWindow checks the latest window.
func (s *Scenario) withWindow(check func(harness.Window) error) error {
	windows := s.Operator.Windows()
	if len(windows) == 0 {
		return errors.New("no window has opened")
	}
	return check(windows[len(windows)-1])
}
