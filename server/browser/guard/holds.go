package guard

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"diwall/server/browser/cdp"
)

const (
	mostJudgedBytes  = 10 << 20
	mostWaitingBytes = 16 << 20
	// holdOverhead is what a hold counts for beside its body, so at most mostWaitingBytes/holdOverhead wait at once.
	holdOverhead = 32 << 10
	// longBody is the size above which only one body is in memory at a time.
	longBody = 1 << 20
	// judgingPatience is how long the connection's events wait for room to judge one more request.
	judgingPatience = 3 * time.Second
)

var tooMuchHeld = fmt.Sprintf("request_blocked: a page sent more than can wait for the operator "+
	"(%d requests or %d MiB). The site did not receive the rest.", mostWaitingBytes/holdOverhead, mostWaitingBytes>>20)

// held is a request or a message that the browser keeps back.
type held interface {
	// park makes sure that it cannot leave unless settle lets it, whatever ends meanwhile.
	park()
	settle(allowed bool)
}

func (t *Target) requestPaused(event fetch.EventRequestPaused) {
	t.guard.unseen.see(event.NetworkID)
	isAnswer := event.ResponseStatusCode != 0 || event.ResponseErrorReason != ""
	if isAnswer {
		event.Request.URL = t.guard.parking.answeredAddress(event.Request.URL)
	}
	switch {
	case event.ResponseErrorReason != "" && isParked(event.Request.URL):
		t.guard.parking.arrived(event.Request.URL, t.resend(event))
	case t.tab.HandedOver() || t.guard.parking.wasResent(event.RedirectedRequestID):
		t.pass(event)
	case isAnswer:
		if !t.tab.TakeDownload(event) {
			letGo(t.session, event.RequestID)
		}
	case t.mayCommit(event):
		request := t.describe(event)
		t.hold(&request, &heldRequest{target: t, id: event.RequestID, networkID: event.NetworkID, url: request.URL})
	default:
		letGo(t.session, event.RequestID)
	}
}

// mayCommit picks what is judged. A GET is, after a gesture, and whenever it is for a page.
func (t *Target) mayCommit(event fetch.EventRequestPaused) bool {
	switch event.Request.Method {
	case http.MethodOptions:
		return false
	case http.MethodGet, http.MethodHead:
		return event.ResourceType == network.ResourceTypeDocument || t.tab.FollowsGesture()
	}
	return true
}

// hold has the tab judge a request. When too much is being judged it waits, which slows the browser's events down.
func (t *Target) hold(request *Request, kept held) {
	g, weight := t.guard, int64(min(len(request.Body)+len(request.URL)+holdOverhead, mostJudgedBytes))
	ctx, cancel := context.WithTimeout(context.Background(), judgingPatience)
	defer cancel()
	if g.judging.Acquire(ctx, weight) != nil {
		t.tab.Notify(tooMuchHeld)
		kept.settle(false)
		return
	}
	room, isLong := g.judging, len(request.Body) > longBody
	withdrawn, end := t.tab.BeginHold()
	request.Withdrawn, request.ByGesture = withdrawn, t.tab.FollowsGesture()
	request.Park = func() bool {
		if room == g.waiting {
			return true
		}
		if !g.waiting.TryAcquire(weight) {
			t.tab.Notify(tooMuchHeld)
			return false
		}
		if isLong {
			request.Body = nil
		}
		g.judging.Release(weight)
		room = g.waiting
		kept.park()
		return true
	}
	go func() {
		defer end()
		isAllowed := t.tab.Allow(request)
		if !isAllowed && !isClosed(withdrawn) {
			t.note(Refused)
		}
		kept.settle(isAllowed)
		room.Release(weight)
	}()
	if isLong && g.judging.Acquire(ctx, mostJudgedBytes) == nil { // The next is not even read until this one is judged.
		g.judging.Release(mostJudgedBytes)
	}
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// heldRequest is a request that a target's interceptor has paused.
type heldRequest struct {
	target    *Target
	id        fetch.RequestID
	networkID network.RequestID
	url       string
	// parkedAt is its address while it is parked.
	parkedAt string
}

func (h *heldRequest) park() {
	h.parkedAt = h.target.guard.parking.add(h.url)
	cdp.Send(h.target.session, fetch.ContinueRequest, fetch.ContinueRequestParams{
		RequestID: h.id, URL: h.parkedAt, InterceptResponse: new(true),
	})
}

func (h *heldRequest) settle(allowed bool) {
	g := h.target.guard
	switch {
	case h.parkedAt != "":
		g.parking.settle(h.parkedAt, allowed)
		g.backstop.update()
	case allowed:
		h.target.pass(fetch.EventRequestPaused{RequestID: h.id, NetworkID: h.networkID})
	default:
		Abort(h.target.session, h.id)
	}
}

// pass lets a request by the target's interceptor and by the backstop.
func (t *Target) pass(event fetch.EventRequestPaused) {
	t.guard.backstop.pass(event.NetworkID)
	letGo(t.session, event.RequestID)
}

func letGo(session cdp.Session, id fetch.RequestID) {
	cdp.Send(session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: id})
}

// Abort fails a paused request in the one way that leaves the page where it is.
func Abort(session cdp.Session, id fetch.RequestID) {
	cdp.Send(session, fetch.FailRequest, fetch.FailRequestParams{
		RequestID: id, ErrorReason: network.ErrorReasonAborted,
	})
}
