package guard

import (
	"context"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
)

// Target is a guarded page, cross-site frame or worker.
type Target struct {
	guard   *Guard
	session cdp.Session
	kind    string
	tab     Tab
	// intercepting and holdingSockets are the replies to the commands without which the target must not run.
	intercepting, holdingSockets []<-chan cdp.Reply
	// contexts belongs to Handle.
	contexts map[runtime.ExecutionContextID]scriptContext

	mu sync.Mutex
	// mayVanish says that a page can end the target at will: it is a popup or a frame.
	mayVanish bool
	reach     reach
	// backstopNeeds counts the calls of backstop.need that the target has not released.
	backstopNeeds int
	isClosed      bool
	standing      Standing
}

// Protect puts the guard on a target that has not run yet. Kind is DevTools' type of the target. It runs among the
// connection's events, so it must not wait for a reply.
func (g *Guard) Protect(session cdp.Session, kind string, tab Tab) *Target {
	t := &Target{
		guard: g, session: session, kind: kind, tab: tab, mayVanish: kind == "iframe",
		contexts: map[runtime.ExecutionContextID]scriptContext{},
	}
	t.note(Guarded)
	least := new(int64(1))
	cdp.Send(session, network.Enable, network.EnableParams{
		MaxTotalBufferSize: least, MaxResourceBufferSize: least, MaxPostDataSize: least,
	})
	cdp.Send(session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	if kind != "worker" { // A dedicated worker's requests pass through its page's interceptor.
		t.intercepting = append(t.intercepting, t.intercept(narrowPatterns))
	}
	t.holdSockets()
	t.watchForListeners()
	return t
}

func (t *Target) intercept(patterns []*fetch.RequestPattern) cdp.Pending[cdp.None] {
	return cdp.Send(t.session, fetch.Enable, fetch.EnableParams{Patterns: patterns, HandleAuthRequests: new(true)})
}

func (t *Target) authRequired(event fetch.EventAuthRequired) {
	t.tab.Authenticate(event, func(answer fetch.AuthChallengeResponse) {
		cdp.Send(t.session, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{
			RequestID: event.RequestID, AuthChallengeResponse: &answer,
		})
	})
}

// MayCloseItself says, before Resume, that the target is a popup.
func (t *Target) MayCloseItself() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.mayVanish = true
}

// Resume lets the target run once its interceptor is in place, and stops it if that or the socket script cannot be.
// It is called when the rest of the server has prepared the target, and does not wait.
func (t *Target) Resume() {
	t.mu.Lock()
	mayVanish := t.mayVanish
	t.mu.Unlock()
	go func() {
		// A page or a frame may have no process yet, and then answers about its scripts only once it is resumed.
		if anyFails(t.intercepting) || !t.showsDocuments() && anyFails(t.holdingSockets) {
			t.stop()
			return
		}
		if mayVanish {
			t.extend(context.Background(), wide)
		}
		cdp.Send(t.session, runtime.RunIfWaitingForDebugger, cdp.None{})
		if t.showsDocuments() && anyFails(t.holdingSockets) {
			t.stop()
		}
	}()
}

func anyFails(replies []<-chan cdp.Reply) bool {
	return slices.ContainsFunc(replies, func(reply <-chan cdp.Reply) bool { return (<-reply).Err != nil })
}

func (t *Target) showsDocuments() bool { return t.kind == "page" || t.kind == "iframe" }

// stop closes a page and turns a frame's scripts off. A worker that is not resumed never starts.
func (t *Target) stop() {
	switch t.kind {
	case "page":
		cdp.Send(t.session, cdppage.Close, cdp.None{})
	case "iframe":
		cdp.Send(t.session, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	}
}

// navigated starts afresh with a tab's new document, on which nothing has been pressed or refused.
func (t *Target) navigated(event cdppage.EventFrameNavigated) {
	if event.Frame == nil || event.Frame.ParentID != "" {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.standing == Refused {
		t.setStanding(Guarded)
	}
	t.narrowAgain()
}

// Handle is given each event of the target, in order. It must not wait for a reply.
func (t *Target) Handle(event cdp.Event) {
	cdp.On(event, fetch.RequestPaused, t.requestPaused)
	cdp.On(event, fetch.AuthRequired, t.authRequired)
	t.watchForUnseen(event)
	cdp.On(event, cdppage.FrameNavigated, t.navigated)
	cdp.On(event, runtime.BindingCalled, t.messageSent)
	cdp.On(event, runtime.BindingCalled, t.pageListens)
	cdp.On(event, runtime.ExecutionContextCreated, t.contextCreated)
	cdp.On(event, runtime.ExecutionContextDestroyed, t.contextDestroyed)
	if event.Method == runtime.ExecutionContextsCleared.Method {
		clear(t.contexts)
	}
}

// Close is called when the target's session has ended.
func (t *Target) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.isClosed = true
	t.releaseBackstop()
}
