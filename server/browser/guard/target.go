package guard

import (
	"context"
	"slices"
	"sync"
	"time"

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
	// intercepting is the reply to the command that installs the interceptor. A dedicated worker has none.
	intercepting cdp.Pending[cdp.None]
	// contexts belongs to Handle.
	contexts map[runtime.ExecutionContextID]scriptContext

	mu sync.Mutex
	// mayVanish says that a page can end the target at will: it is a popup or a frame.
	mayVanish bool
	// isWide says that the interceptor has widePatterns, and the backstop behind it.
	isWide, isClosed bool
	standing         Standing
}

// narrowPatterns are the kinds that can carry another method than GET, and the answers that can be downloads.
// Images, scripts and styles are not paused, which keeps most of the guard's cost off page loads.
var narrowPatterns = []*fetch.RequestPattern{
	{ResourceType: network.ResourceTypeDocument},
	{ResourceType: network.ResourceTypeXHR},
	{ResourceType: network.ResourceTypeFetch},
	{ResourceType: network.ResourceTypePing},
	{ResourceType: network.ResourceTypeCSPViolationReport},
	{ResourceType: network.ResourceTypeOther},
	{ResourceType: network.ResourceTypeDocument, RequestStage: fetch.RequestStageResponse},
	{ResourceType: network.ResourceTypeOther, RequestStage: fetch.RequestStageResponse},
}

// widePatterns add whatever has a query: after a gesture, an image's or a script's address can commit too.
var widePatterns = append(slices.Clone(narrowPatterns), &fetch.RequestPattern{URLPattern: `*\?*`})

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
		t.intercepting = t.intercept(narrowPatterns)
	}
	t.holdSockets()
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

// Resume lets the target run once its interceptor is in place. If that cannot be, a page is closed and any other
// target never starts. It is called when the rest of the server has prepared the target, and does not wait.
func (t *Target) Resume() {
	t.mu.Lock()
	mayVanish := t.mayVanish
	t.mu.Unlock()
	go func() {
		if t.intercepting != nil && (<-t.intercepting).Err != nil {
			if t.kind == "page" {
				cdp.Send(t.session, cdppage.Close, cdp.None{})
			}
			return
		}
		if mayVanish {
			t.widen(context.Background())
		}
		cdp.Send(t.session, runtime.RunIfWaitingForDebugger, cdp.None{})
	}()
}

// BeforeGesture widens the guard of a tab's top target, until its next document, to all that a gesture may send.
func (t *Target) BeforeGesture(ctx context.Context) { t.widen(ctx) }

func (t *Target) widen(ctx context.Context) {
	t.mu.Lock()
	wasWide := t.isWide
	t.isWide = true
	t.mu.Unlock()
	if wasWide {
		return
	}
	t.guard.backstop.need(ctx, t)
	t.mu.Lock()
	t.isWide = true // A document may have come meanwhile.
	widening, isClosed := t.intercept(widePatterns), t.isClosed
	t.mu.Unlock()
	if isClosed {
		t.guard.backstop.release(t)
	}
	_, _ = widening.Await(ctx) // The browser took this command before, so it fails only if the target has gone.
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
	if t.isWide && !t.mayVanish {
		t.isWide = false
		t.guard.backstop.release(t)
		t.intercept(narrowPatterns)
	}
}

// Handle is given each event of the target, in order. It must not wait for a reply.
func (t *Target) Handle(event cdp.Event) {
	cdp.On(event, fetch.RequestPaused, t.requestPaused)
	cdp.On(event, fetch.AuthRequired, t.authRequired)
	t.watchForUnseen(event)
	cdp.On(event, cdppage.FrameNavigated, t.navigated)
	cdp.On(event, runtime.BindingCalled, t.messageSent)
	cdp.On(event, runtime.ExecutionContextCreated, t.contextCreated)
	cdp.On(event, runtime.ExecutionContextDestroyed, t.contextDestroyed)
	if event.Method == runtime.ExecutionContextsCleared.Method {
		clear(t.contexts)
	}
}

// Close is called when the target's session has ended. A beacon that it sent last may still be on its way.
func (t *Target) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.isClosed = true
	time.AfterFunc(backstopLinger, func() { t.guard.backstop.release(t) })
}
