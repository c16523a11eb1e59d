package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/cucumber/godog"

	"diwall/harness"
)

func init() {
	define(`the model opens {text}`, func(s *Scenario, address string) error { return s.call("open_tab", object{"url": address}) })
	define(`the model has opened {text}`, (*Scenario).hasOpened)
	define(`the model has opened this page at {text}:`, func(s *Scenario, address string, page *godog.DocString) error {
		s.putPage(address, page.Content)
		return s.hasOpened(address)
	})
	define(`the model navigates to {text}`, func(s *Scenario, address string) error {
		return s.callOnTab("navigate", object{"url": address})
	})
	define(`the model observes the page`, func(s *Scenario) error { return s.callOnTab("observe", object{}) })
	define(`the model takes a picture`, func(s *Scenario) error { return s.callOnTab("observe", object{"include": []string{"image"}}) })
	define(`the model searches the page for {text}`, func(s *Scenario, text string) error {
		return s.callOnTab("observe", object{"contains": text})
	})
	define(`the model waits for the text {text}`, func(s *Scenario, text string) error {
		return s.callOnTab("wait", object{"for": "text", "value": text, "timeout_s": 20})
	})
	parameters["{place}"] = `(the tab|"(?:[^"\\]|\\.)*")`
	define(`the model calls {text}[ on {place}][ {int} times in a row][ with {json}]`, (*Scenario).calls)
	define(`the model runs these steps:`, func(s *Scenario, text *godog.DocString) error {
		var steps []any
		if err := json.Unmarshal([]byte(text.Content), &steps); err != nil {
			return err
		}
		return s.callOnTab("run_steps", object{"snapshot_id": s.model.snapshot, "steps": steps})
	})
	define(`the model turns to its tab on {text}`, (*Scenario).turnToTab)

	define(`the model cancels the waiting call`, func(s *Scenario) error {
		if s.waiting == nil || s.waiting.Done() {
			return errors.New("no call is waiting")
		}
		s.waiting.Cancel()
		return nil
	})
	define(`the waiting call has not returned`, func(s *Scenario) error {
		if s.waiting == nil || s.waiting.Done() {
			return errors.New("no call is waiting")
		}
		return nil
	})
	define(`the waiting call returns`, func(s *Scenario) error {
		s.last = s.waiting
		_, err := s.result()
		return err
	})
	define(`client {int} takes its turn`, func(s *Scenario, number int) error {
		if s.models[number] == nil {
			s.models[number] = &model{noted: map[string]control{}}
		}
		s.model = s.models[number]
		return nil
	})
}

func (s *Scenario) hasOpened(address string) error {
	if err := s.call("open_tab", object{"url": address}); err != nil {
		return err
	}
	_, err := s.last.Success()
	return err
}

// turnToTab makes the model's tab on an origin current, preferring another tab
// to the current one.
func (s *Scenario) turnToTab(origin string) error {
	return harness.Eventually(func() error {
		result, err := s.ask("list_tabs", object{})
		if err != nil {
			return err
		}
		for _, tab := range slices.Backward(harness.At[[]any](result.Envelope, "server.tabs")) {
			if id := harness.At[any](tab, "tab_id"); id != s.model.tab && harness.At[string](tab, "origin") == origin {
				s.model.tab = id
				return nil
			}
		}
		return fmt.Errorf("no other tab is on %s: %s", origin, result.Text)
	})
}

// calls makes a call on nothing, on "the tab", or on the control whose quoted name is given.
func (s *Scenario) calls(tool, place string, count int, text string) error {
	arguments, err := members(text)
	if err != nil {
		return err
	}
	switch place {
	case "":
		return s.repeat(count, func(int) error { return s.call(tool, arguments) })
	case "the tab":
		return s.repeat(count, func(int) error { return s.callOnTab(tool, arguments) })
	}
	name, err := strconv.Unquote(place)
	if err != nil {
		return err
	}
	target, err := s.find("", name)
	if err != nil {
		return err
	}
	return s.repeat(count, func(int) error { return s.gestureOn(tool, target, arguments) })
}
