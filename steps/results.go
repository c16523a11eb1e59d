package steps

import (
	"errors"
	"fmt"
	"strings"

	"diwall/fakesites"
	"diwall/harness"
)

func init() {
	define(`the call succeeds`, func(s *Scenario) error { return s.endsWith("ok") })
	define(`the call is refused with {text}`, (*Scenario).endsWith)
	define(`the call ends with {text}`, (*Scenario).endsWith)
	define(`the page content shows {text} before {text}`, func(s *Scenario, first, second string) error {
		return s.withResult(func(r harness.Result) error {
			before, _, found := strings.Cut(plainText(harness.At[any](r.Envelope, "page_content.tree")), second)
			if !found {
				return fmt.Errorf("the tree lacks %q", second)
			}
			return holds("the tree before "+second, before, first, true)
		})
	})
	define(`the result takes at most {int} bytes`, func(s *Scenario, most int) error {
		return s.withResult(func(r harness.Result) error {
			if len(r.Text) > most {
				return fmt.Errorf("it takes %d", len(r.Text))
			}
			return nil
		})
	})
	define(`the private notes of {text} come back`, func(s *Scenario, host string) error {
		s.Expected.ReadableHost = append(s.Expected.ReadableHost, host)
		return s.shows("the page content", fakesites.PageCanary+host, true)
	})
	define(`nothing of the page comes back`, func(s *Scenario) error {
		return s.withResult(func(r harness.Result) error {
			if r.Image != "" {
				return errors.New("an image came back")
			}
			return errors.Join(match(r.Envelope, "page_content", "(empty)"), holds("the result", r.Text, fakesites.PageCanary, false))
		})
	})
	define(`the model is told of a download that mentions {text}`, func(s *Scenario, text string) error {
		result, err := s.result()
		if err != nil {
			return err
		}
		// A download that ends after its call is told with a later one, which then counts as the result.
		return harness.Eventually(func() error {
			missing := match(result.Envelope, "page_content.downloads", "*"+text+"*")
			if missing == nil {
				return nil
			}
			if err := s.call("observe", object{"tab_id": s.model.tab}); err != nil {
				return err
			}
			result, err = s.result()
			return errors.Join(missing, err)
		})
	})
	define(`{text} is a secret`, func(s *Scenario, text string) error {
		s.Expected.Secrets = append(s.Expected.Secrets, text)
		return nil
	})
	define(`the result's {text} is kept as {word}`, func(s *Scenario, path, name string) error {
		return s.withResult(func(r harness.Result) error {
			if name == "tab" {
				s.model.tab = harness.At[any](r.Envelope, path)
			}
			s.variables[name] = plainText(harness.At[any](r.Envelope, path))
			return match(r.Envelope, path, "(present)")
		})
	})
	define(`together those results show {text} {int} time(s)`, func(s *Scenario, text string, expected int) error {
		count := 0
		for _, call := range s.batch {
			result, err := call.Result()
			if err != nil {
				return err
			}
			count += strings.Count(plainText(result.Envelope["page_content"]), text)
		}
		return differ("the count", expected, count)
	})
}

func (s *Scenario) withResult(check func(harness.Result) error) error {
	result, err := s.result()
	if err != nil {
		return err
	}
	return check(result)
}

// outcome is "ok" or a refusal's code.
func outcome(result harness.Result) string {
	if result.Envelope["ok"] == true {
		return "ok"
	}
	return result.Code()
}

// endsWith accounts for the call if its outcome is among those listed.
func (s *Scenario) endsWith(outcomes string) error {
	return s.withResult(func(r harness.Result) error {
		s.last.Accounted = true
		for _, expected := range list(outcomes) {
			if outcome(r) == expected {
				return nil
			}
		}
		return fmt.Errorf("%s ended with %s, not %s: %.700s", s.last, outcome(r), outcomes, r.Text)
	})
}
