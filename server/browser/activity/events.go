package activity

import (
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
)

// Handle takes in an event of any of the tab's sessions. isTop says that it comes from the tab's own.
// An event of the Network domain arrives only if the keeper passes it on.
func (t *Tracker) Handle(event cdp.Event, isTop bool) {
	cdp.On(event, network.RequestWillBeSent, t.requestStarted)
	cdp.On(event, network.ResponseReceived, t.responseReceived)
	cdp.On(event, network.LoadingFinished, t.requestFinished)
	cdp.On(event, network.LoadingFailed, t.requestFailed)
	cdp.On(event, page.WindowOpen, t.windowOpening)
	cdp.On(event, page.FrameRequestedNavigation, t.navigationRequested)
	cdp.On(event, page.FrameStartedNavigating, t.navigationStarted)
	cdp.On(event, page.NavigatedWithinDocument, t.navigatedWithinDocument)
	cdp.On(event, page.FrameNavigated, t.frameNavigated)
	cdp.On(event, page.FrameDetached, t.frameDetached)
	cdp.On(event, page.FrameStoppedLoading, t.stoppedLoading)
	if isTop {
		cdp.On(event, page.DomContentEventFired, t.contentLoaded)
	}
}

func (t *Tracker) windowOpening(event page.EventWindowOpen) {
	defer t.lock()()
	t.wantedTab = wantedTab{url: event.URL, until: t.now().Add(startPatience)}
}

func (t *Tracker) navigationRequested(event page.EventFrameRequestedNavigation) {
	defer t.lock()()
	t.events++
	isInPlace := event.Disposition == page.ClientNavigationDispositionCurrentTab && string(event.FrameID) == t.topFrameID
	if isInPlace && strings.HasPrefix(event.URL, "http") {
		// A form's navigation starts a task later, and the page may still call it off.
		t.await(expectedNavigation, &awaited{frameID: t.topFrameID, patience: startPatience})
	}
}

func (t *Tracker) navigationStarted(event page.EventFrameStartedNavigating) {
	defer t.lock()()
	if string(event.FrameID) == t.topFrameID {
		delete(t.requests, expectedNavigation)
		t.navigating, t.posting = true, false
		t.events++
	}
}

func (t *Tracker) navigatedWithinDocument(event page.EventNavigatedWithinDocument) {
	defer t.lock()()
	if string(event.FrameID) == t.topFrameID && !t.awaitsTopDocument() {
		delete(t.requests, expectedNavigation)
		t.navigating = false
	}
}

func (t *Tracker) frameNavigated(event page.EventFrameNavigated) {
	defer t.lock()()
	t.forgetFrame(string(event.Frame.ID))
	if string(event.Frame.ID) != t.topFrameID {
		return
	}
	isNew := event.Type != page.NavigationTypeBackForwardCacheRestore
	t.navigating, t.parsing, t.loading = false, isNew, isNew
	t.committedAt, t.gestureAt, t.posted = t.now(), time.Time{}, t.posting
	t.polls.forget()
	t.events++
	clear(t.requests)
}

func (t *Tracker) frameDetached(event page.EventFrameDetached) {
	defer t.lock()()
	if event.Reason != page.FrameDetachedReasonSwap {
		t.forgetFrame(string(event.FrameID))
	}
}

func (t *Tracker) contentLoaded(page.EventDomContentEventFired) {
	defer t.lock()()
	t.parsing = false
}

func (t *Tracker) stoppedLoading(event page.EventFrameStoppedLoading) {
	defer t.lock()()
	t.forgetFrame(string(event.FrameID))
	if string(event.FrameID) == t.topFrameID {
		t.navigating, t.parsing, t.loading = false, false, false
	}
}
