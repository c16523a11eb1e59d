package browser

import (
	"bytes"
	"strings"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/origin"
)

// judgedBodyBytes is how much of a body the guard reads.
const judgedBodyBytes = 1 << 20

// HeldRequest is a request that may change something, and has not left the browser.
type HeldRequest struct {
	Tab *Tab
	// Page is the site of the top document that sent it, and Frame that of the frame within it.
	Page, Frame Site
	// ByGesture says that the model has just made a gesture on the page.
	ByGesture bool
	// Withdrawn is closed if the tab is being closed, after which the request must not go.
	Withdrawn   <-chan struct{}
	Method, URL string
	Headers     map[string]string
	Body        []byte
	// BodyUnread says that there is a body which the browser did not show.
	BodyUnread bool
}

type pausedRequest struct {
	RequestID, RedirectedRequestID, NetworkID, FrameID, ResourceType string
	Request                                                          struct {
		URL, Method     string
		Headers         map[string]string
		HasPostData     bool
		PostDataEntries []struct{ Bytes []byte }
	}
	ResponseErrorReason string
	ResponseStatusCode  int
	ResponseHeaders     []struct{ Name, Value string }
}

func (s *session) requestPaused(event pausedRequest) {
	tab := s.tab
	isResponse := event.ResponseStatusCode != 0 || event.ResponseErrorReason != ""
	switch {
	case tab.handedOver:
		s.backstop.pass(event.NetworkID)
	case isResponse:
		if s.takeDownload(event) {
			return
		}
	case !cdp.IsSafeMethod(event.Request.Method) || tab.mayCommitByAddress(event):
		tab.activity.holds++
		tab.activity.events++
		s.backstop.hold(event.NetworkID, event.Request.URL)
		go s.hold(event.RequestID, event.NetworkID, tab.heldRequest(event))
		return
	}
	s.send("Fetch.continueRequest", cdp.Params{"requestId": event.RequestID})
}

// mayCommitByAddress picks out a navigation that a gesture started by script, whose address the first guard never saw.
func (t *Tab) mayCommitByAddress(event pausedRequest) bool {
	return event.ResourceType == "Document" && event.RedirectedRequestID == "" && t.activity.followsGesture() &&
		strings.Contains(event.Request.URL, "?")
}

func (s *session) hold(requestID, networkID string, request *HeldRequest) {
	if s.tab.browser.host.AllowRequest(request) {
		s.backstop.pass(networkID)
		s.send("Fetch.continueRequest", cdp.Params{"requestId": requestID})
	} else {
		s.abort(requestID)
		time.AfterFunc(backstopLinger, func() { s.backstop.forget(networkID) })
	}
	s.tab.locked(func() {
		a := &s.tab.activity
		a.holds--
		for _, awaited := range a.requests {
			awaited.renew()
		}
	})
}

// abort fails a request in the one way that leaves the page where it is.
func (s *session) abort(requestID string) {
	s.send("Fetch.failRequest", cdp.Params{"requestId": requestID, "errorReason": "Aborted"})
}

func (t *Tab) heldRequest(event pausedRequest) *HeldRequest {
	sent := event.Request
	var body bytes.Buffer
	for _, entry := range sent.PostDataEntries {
		body.Write(entry.Bytes[:min(len(entry.Bytes), judgedBodyBytes-body.Len())])
	}
	page := t.sender(event)
	return &HeldRequest{
		Tab: t, Page: page, Frame: t.sendingFrame(event, page), ByGesture: t.activity.followsGesture(), Withdrawn: t.withdrawn, Method: sent.Method, URL: sent.URL, Headers: sent.Headers,
		Body: body.Bytes(), BodyUnread: sent.HasPostData && body.Len() == 0,
	}
}

// originIn returns the origin that one of the request's headers names, or an opaque one.
func (r pausedRequest) originIn(header string) (named origin.Origin) {
	for name, value := range r.Request.Headers {
		if strings.EqualFold(name, header) {
			named, _ = origin.Of(value)
		}
	}
	return named
}

// sendingFrame trusts the request's Origin first: a frame's first request can arrive before the news of its document.
func (t *Tab) sendingFrame(event pausedRequest, page Site) Site {
	f, named := t.frames[event.FrameID], event.originIn("Origin")
	switch {
	case event.FrameID == t.targetID:
		return page
	case !named.IsOpaque():
		return Site{named, t.browser.served[named]}
	case f != nil && f.parent != nil && !f.origin.IsOpaque():
		return t.siteOf(f)
	}
	return page
}

// sender finds the page behind a request: a page that is unloading, or a popup's opener, is not the one that the tab shows.
func (t *Tab) sender(event pausedRequest) Site {
	present, referrer := t.site(), event.originIn("Referer")
	isFromTop := event.FrameID == t.targetID || t.frames[event.FrameID] == nil
	if present.Origin.IsOpaque() || isFromTop && referrer == t.previous.Origin && !referrer.IsOpaque() {
		return t.previous
	}
	return present
}

// WithdrawHolds gives up the requests that the tab holds now: they fail, and their questions close.
func (t *Tab) WithdrawHolds() { t.locked(t.withdrawHolds) }

func (t *Tab) withdrawHolds() {
	close(t.withdrawn)
	t.withdrawn = make(chan struct{})
}
