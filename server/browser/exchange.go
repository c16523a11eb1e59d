package browser

import (
	"context"
	"errors"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
)

// answerTimeout bounds one exchange with a page.
const answerTimeout = 15 * time.Second

// wait returns a command's result, or the reason why the page will not give one.
func (t *Tab) wait(ctx context.Context, pending <-chan cdp.Reply, out any) error {
	return t.waitUnless(ctx, pending, out, func() bool { return false })
}

// errOvertaken says that a command was given up because the tab is navigating, during which DevTools holds commands back.
var errOvertaken = errors.New("a navigation overtook the command")

// waitUnless also gives up, with errOvertaken, when the condition comes true. That is tested with Browser.mu held.
func (t *Tab) waitUnless(ctx context.Context, pending <-chan cdp.Reply, out any, overtaken func() bool) error {
	timer := time.NewTimer(answerTimeout)
	defer timer.Stop()
	for {
		t.browser.mu.Lock()
		ailment, changed := t.ailment, t.changed
		if ailment == nil && overtaken() {
			ailment = errOvertaken
		}
		t.browser.mu.Unlock()
		if ailment != nil {
			return ailment
		}
		select {
		case reply := <-pending:
			return t.decode(reply, out)
		case <-changed:
		case <-timer.C:
			if !view(t, t.isHolding) {
				return t.unresponsive()
			}
			timer.Reset(answerTimeout)
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// askBrowser returns the reply to a command that the browser itself answers, whatever state the page is in.
func (t *Tab) askBrowser(ctx context.Context, method string, params cdp.Params) (cdp.Reply, error) {
	select {
	case reply := <-t.command(method, params):
		return reply, nil
	case <-time.After(answerTimeout):
		return cdp.Reply{}, errUnreachable()
	case <-ctx.Done():
		return cdp.Reply{}, context.Cause(ctx)
	}
}

func (t *Tab) decode(reply cdp.Reply, out any) error {
	err := reply.Into(out)
	if _, rejected := errors.AsType[*cdp.Error](err); !rejected && !errors.Is(err, cdp.ErrClosed) {
		return err
	}
	if ailment := t.Ailment(); ailment != nil {
		return ailment
	}
	return errDocumentChanged()
}

// unresponsive stops a script that never returns, so that the next call finds a page that answers.
func (t *Tab) unresponsive() error {
	if view(t, t.isNavigating) {
		return fault.New(fault.NavigationFailed, "The tab is still waiting for its next page. Wait for it to load, or navigate elsewhere.")
	}
	t.command("Runtime.terminateExecution", nil)
	return fault.New(fault.BrowserUnreachable, "The page did not answer within %d s, and its script was stopped. Try again, navigate elsewhere, or close the tab.", int(answerTimeout.Seconds()))
}

// command sends to the tab's own session.
func (t *Tab) command(method string, params cdp.Params) <-chan cdp.Reply {
	if s := view(t, func() *session { return t.session }); s != nil {
		return s.send(method, params)
	}
	gone := make(chan cdp.Reply, 1)
	gone <- cdp.Reply{Err: cdp.ErrClosed}
	return gone
}

func (s *session) crashed(struct{}) {
	s.conn.EndSession(s.id)
	s.contextsCleared(struct{}{})
	if s.tab.session == s {
		s.tab.ailment = errCrashed
	}
}

var errCrashed error = fault.New(fault.BrowserUnreachable, "The tab crashed. Load a page in it with navigate, or close it.")
