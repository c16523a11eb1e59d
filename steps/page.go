package steps

import (
	"errors"
	"fmt"

	"diwall/harness"
)

// These steps reach the page through the harness's own connection to the
// browser, so they do not rest on the server's word.
func init() {
	define(`the {page|operator's tab} runs {json}`, func(s *Scenario, where, script string) error {
		if where != "page" {
			return state[person](s).tab.Command("Runtime.evaluate", object{"expression": script, "userGesture": true}, nil)
		}
		_, err := s.evaluate(script + "\n;null")
		return err
	})
	define(`the field {text} holds {text}`, func(s *Scenario, id, expected string) error {
		return s.pageHas(fmt.Sprintf(`(f => f.type == "checkbox" ? String(f.checked) : f.value)(document.getElementById(%s))`, encode(id)), expected)
	})
	define(`in the {page|operator's tab}, {json} is {text}`, func(s *Scenario, where, expression, expected string) error {
		if where == "page" {
			return s.pageHas("String("+expression+")", expected)
		}
		return harness.Eventually(func() error {
			value, err := state[person](s).tab.Evaluate(expression)
			return errors.Join(err, differ("the value", expected, plainText(value)))
		})
	})
	define(`the browser holds {int} tab(s) of the server's`, func(s *Scenario, expected int) error {
		return harness.Eventually(func() error {
			tabs, err := s.ServerTabs()
			return errors.Join(err, differ("the number of tabs", expected, len(tabs)))
		})
	})
}

// evaluate runs a script in each of the server's tabs.
func (s *Scenario) evaluate(script string) ([]any, error) {
	tabs, err := s.ServerTabs()
	if err != nil || len(tabs) == 0 {
		return nil, errors.Join(errors.New("the server has no tab"), err)
	}
	values := make([]any, len(tabs))
	for i, tab := range tabs {
		if values[i], err = tab.Evaluate(script); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (s *Scenario) pageHas(expression, expected string) error {
	return harness.Eventually(func() error {
		values, err := s.evaluate(expression)
		if err != nil {
			return err
		}
		return differ("the page's value", expected, plainText(values))
	})
}
