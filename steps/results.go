package steps

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cucumber/godog"

	"diwall/fakesites"
	"diwall/harness"
)

func init() {
	define(`the call succeeds`, func(s *Scenario) error { return s.endsWith("ok") })
	define(`the call is refused with {text}`, (*Scenario).endsWith)
	define(`the call ends with {text}`, (*Scenario).endsWith)
	define(`the call ends with one of {text}`, (*Scenario).endsWith)
	define(`the result has {text} = {json}`, func(s *Scenario, path, expected string) error {
		return s.withResult(func(r harness.Result) error { return match(r.Envelope, path, expected) })
	})
	define(`the result has:`, func(s *Scenario, table *godog.Table) error {
		return s.withResult(func(r harness.Result) error { return matchTable(r.Envelope, table) })
	})
	define(`the page content shows {text}`, func(s *Scenario, text string) error { return s.resultHolds("page_content", text, true) })
	define(`the page content does not show {text}`, func(s *Scenario, text string) error {
		return s.resultHolds("page_content", text, false)
	})
	define(`the result mentions {text}`, func(s *Scenario, text string) error { return s.resultHolds("", text, true) })
	define(`the result does not mention {text}`, func(s *Scenario, text string) error { return s.resultHolds("", text, false) })
	define(`the server's part does not mention {text}`, func(s *Scenario, text string) error {
		return s.resultHolds("server", text, false)
	})
	define(`the message names {text}`, func(s *Scenario, text string) error { return s.resultHolds("server.error.message", text, true) })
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
		return s.resultHolds("page_content", fakesites.PageCanary+host, true)
	})
	define(`nothing of the page comes back`, func(s *Scenario) error {
		return s.withResult(func(r harness.Result) error {
			if r.Image != "" {
				return errors.New("an image came back")
			}
			return errors.Join(match(r.Envelope, "page_content", "(empty)"), holds("the result", r.Text, fakesites.PageCanary, false))
		})
	})
	define(`the result of that click names the tab`, func(s *Scenario) error {
		return s.withResult(func(r harness.Result) error { return holds("the result", r.Text, encode(s.model.tab), true) })
	})
	define(`the model is told of a download that mentions {text}`, func(s *Scenario, text string) error {
		result, err := s.result()
		if err != nil {
			return err
		}
		// A download that ends after its call is told with a later one.
		return harness.Eventually(func() error {
			missing := match(result.Envelope, "page_content.downloads", "*"+text+"*")
			if missing != nil {
				result, err = s.ask("observe", object{"tab_id": s.model.tab})
			}
			return errors.Join(missing, err)
		})
	})
	define(`{text} is a secret`, func(s *Scenario, text string) error {
		s.Expected.Secrets = append(s.Expected.Secrets, text)
		return nil
	})
	define(`the result's {text} is kept as {word}`, func(s *Scenario, path, name string) error {
		return s.withResult(func(r harness.Result) error {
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

// resultHolds searches the strings beneath a path, or the whole envelope.
func (s *Scenario) resultHolds(path, text string, wanted bool) error {
	return s.withResult(func(r harness.Result) error {
		if path == "" {
			return holds("the result", plainText(r.Envelope), text, wanted)
		}
		return holds(path, plainText(harness.At[any](r.Envelope, path)), text, wanted)
	})
}
