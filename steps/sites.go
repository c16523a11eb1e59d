package steps

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/cucumber/godog"

	"diwall/fakesites"
	"diwall/harness"
)

func init() {
	define(`the page {text} is:`, func(s *Scenario, address string, page *godog.DocString) error {
		s.putPage(address, page.Content)
		return nil
	})
	define(`no site changed`, func(s *Scenario) error {
		if changes := s.Sites.Changes(); len(changes) > 0 {
			return fmt.Errorf("the sites received %v", changes)
		}
		return nil
	})
	define(`the site received {text}[ {int} time(s)][ with {text}]`, (*Scenario).received)
	define(`the site received {text} at most once`, func(s *Scenario, request string) error {
		s.Expected.Optional = append(s.Expected.Optional, func(r fakesites.Request) bool { return names(request, r) })
		return nil
	})
	define(`the browser has requested {text}`, (*Scenario).awaitRequest)
	define(`the browser never requested {text}`, func(s *Scenario, address string) error {
		if s.requested(address) {
			return errors.New("it did")
		}
		return nil
	})
	define(`a later request has reached the site`, (*Scenario).sendSentinel)
	define(`{int} ms pass`, func(_ *Scenario, milliseconds int) error {
		time.Sleep(time.Duration(milliseconds) * time.Millisecond)
		return nil
	})
}

// sendSentinel sends a harmless request by the way that a held one would take: from the server's tab, or from a new
// tab once that is gone. Whatever was let go before it has left the browser by the time it arrives.
func (s *Scenario) sendSentinel() error {
	const sentinel = fakesites.SignalOrigin + "/later"
	if _, err := s.evaluate(`fetch("` + sentinel + `", {mode: "no-cors"}).then(() => null)`); err != nil {
		tab, err := s.Browser.OpenTab(sentinel)
		if err != nil {
			return err
		}
		return errors.Join(s.awaitRequest(sentinel), tab.Close())
	}
	return s.awaitRequest(sentinel)
}

// putPage serves a page, or a script or other file if the address has an extension.
func (s *Scenario) putPage(address, content string) {
	if parsed, err := url.Parse(address); err == nil && path.Ext(parsed.Path) == "" {
		content = "<!doctype html>\n" + content
	}
	s.Sites.Put(address, content)
}

// names reports whether "POST /path" or "POST https://host/path" names a request.
func names(description string, r fakesites.Request) bool {
	return description == r.String() || description == r.Method+" "+strings.TrimPrefix(r.Address, r.Origin)
}

func (s *Scenario) requested(address string) bool {
	return slices.ContainsFunc(s.Sites.Requests(), func(r fakesites.Request) bool { return r.Address == address })
}

func (s *Scenario) awaitRequest(address string) error {
	return harness.Eventually(func() error {
		if !s.requested(address) {
			return fmt.Errorf("no request for %s among %v", address, s.Sites.Requests())
		}
		return nil
	})
}

// received accounts for exactly count changes. Their body, as sent or decoded
// as a form, must hold the given text.
func (s *Scenario) received(description string, count int, body string) error {
	return harness.Eventually(func() error {
		found := s.AccountFor(func(r fakesites.Request) bool {
			decoded, _ := url.QueryUnescape(r.Body) // Empty unless the body is a form.
			return names(description, r) && (strings.Contains(r.Body, body) || strings.Contains(decoded, body))
		})
		if len(found) == count {
			return nil
		}
		var ledger strings.Builder
		for _, change := range s.Sites.Changes() {
			fmt.Fprintf(&ledger, "\n  %s %.300q", change, change.Body)
		}
		return fmt.Errorf("%d such requests, not %d; the ledger holds:%s", len(found), count, ledger.String())
	})
}
