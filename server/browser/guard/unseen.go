package guard

import (
	"bytes"
	"sync"
	"time"

	protocol "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
)

// Through a port, Chromium silently drops a message of over 256 MiB, which a body of about 100 MB makes. The request is
// then paused where nobody can answer it, and would leave when the guard does. So the page is made to give it up.

const (
	// pausePatience is how long a request with a body may take from its announcement to the interceptor.
	pausePatience = 15 * time.Second
	// preflightPatience takes its place when the site's permission must be asked first.
	preflightPatience = 2 * time.Minute

	tooLong = "request_blocked: a page tried to send a body too long to be judged, about 100 MB or more. " +
		"The site did not receive it."
)

// unseen has a timer for each request with a body that was announced and has not reached an interceptor.
type unseen struct {
	mu     sync.Mutex
	timers map[network.RequestID]frameTimer
	seen   recentSet
}

type frameTimer struct {
	*time.Timer
	frameID protocol.FrameID
}

func (u *unseen) expect(id network.RequestID, frameID protocol.FrameID, giveUp func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.timers == nil {
		u.timers = map[network.RequestID]frameTimer{}
	}
	if !u.seen.has(string(id)) && u.timers[id].Timer == nil {
		u.timers[id] = frameTimer{time.AfterFunc(pausePatience, func() { u.see(id); giveUp() }), frameID}
	}
}

func (u *unseen) awaitsPreflight(id network.RequestID) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if timer, ok := u.timers[id]; ok {
		timer.Reset(preflightPatience)
	}
}

func (u *unseen) see(id network.RequestID) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.seen.add(string(id))
	if timer, ok := u.timers[id]; ok {
		timer.Stop()
		delete(u.timers, id)
	}
}

// forgetFrame is for a document that has gone, whose last requests may have gone with it unsaid.
func (u *unseen) forgetFrame(frameID protocol.FrameID) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for id, timer := range u.timers {
		if timer.frameID == frameID {
			timer.Stop()
			delete(u.timers, id)
		}
	}
}

func (t *Target) watchForUnseen(event cdp.Event) {
	u := &t.guard.unseen
	cdp.On(event, network.LoadingFailed, func(e network.EventLoadingFailed) { u.see(e.RequestID) })
	cdp.On(event, network.LoadingFinished, func(e network.EventLoadingFinished) { u.see(e.RequestID) })
	cdp.On(event, cdppage.FrameNavigated, func(e cdppage.EventFrameNavigated) { u.forgetFrame(e.Frame.ID) })
	cdp.On(event, cdppage.FrameDetached, func(e cdppage.EventFrameDetached) { u.forgetFrame(e.FrameID) })
	// Most requests are neither, and need no decoding.
	hasBody := bytes.Contains(event.Params, []byte(`"hasPostData":true`))
	if !hasBody && !bytes.Contains(event.Params, []byte(`"preflight"`)) {
		return
	}
	cdp.On(event, network.RequestWillBeSent, func(e network.EventRequestWillBeSent) {
		if e.Request.HasPostData && e.Type != network.ResourceTypePing {
			u.expect(e.RequestID, e.FrameID, t.giveUpUnseen)
		} else if e.Initiator != nil {
			u.awaitsPreflight(e.Initiator.RequestID)
		}
	})
}

func (t *Target) giveUpUnseen() {
	t.mu.Lock()
	isClosed := t.isClosed
	t.mu.Unlock()
	if !isClosed {
		t.tab.Notify(tooLong)
		t.note(Refused)
		cdp.Send(t.session, cdppage.StopLoading, cdp.None{})
	}
}
