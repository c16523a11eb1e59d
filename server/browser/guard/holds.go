package guard

import (
	"bytes"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page"
	"diwall/server/origin"
)

// judgedBodyBytes is how much of a body the guard reads.
const judgedBodyBytes = 1 << 20

// Request is a request that may change something, and has not left the browser.
type Request struct {
	// Page is the site of the top document that sent it, and Frame that of the frame within it.
	Page, Frame page.Site
	// ByGesture says that the model has just made a gesture on the page.
	ByGesture bool
	// Withdrawn is closed if the tab is being closed, after which the request must not go.
	Withdrawn   <-chan struct{}
	Method, URL string
	Headers     map[string]string
	Body        []byte
	// BodyUnread says that there is a body which the browser did not show.
	BodyUnread bool
	// IsMessage says that Body is a message for the WebSocket at URL.
	IsMessage bool
	// Park must be called before any wait. It reports false if too much is held already: the request is then refused.
	Park func() bool
}

func (t *Target) requestPaused(event fetch.EventRequestPaused) {
	isResponse := event.ResponseStatusCode != 0 || event.ResponseErrorReason != ""
	switch {
	case t.tab.HandedOver():
		t.backstop.pass(string(event.NetworkID))
	case isResponse:
		if t.tab.TakeDownload(event) {
			return
		}
	case !cdp.IsSafeMethod(event.Request.Method) || t.mayCommitByAddress(event):
		t.hold(event)
		return
	}
	letGo(t.session, event.RequestID)
}

// mayCommitByAddress picks out a navigation that a gesture started by script, whose address the first guard never saw.
func (t *Target) mayCommitByAddress(event fetch.EventRequestPaused) bool {
	return event.ResourceType == network.ResourceTypeDocument && event.RedirectedRequestID == "" &&
		t.tab.FollowsGesture() && strings.Contains(event.Request.URL, "?")
}

func (t *Target) hold(event fetch.EventRequestPaused) {
	networkID, request := string(event.NetworkID), t.describe(event)
	withdrawn, end := t.tab.BeginHold()
	request.Withdrawn, request.Park = withdrawn, func() bool { return true }
	t.backstop.hold(networkID, request.URL)
	go func() {
		defer end()
		if t.tab.Allow(request) {
			t.backstop.pass(networkID)
			letGo(t.session, event.RequestID)
			return
		}
		Abort(t.session, event.RequestID)
		time.AfterFunc(backstopLinger, func() { t.backstop.forget(networkID) })
	}()
}

func letGo(session cdp.Session, id fetch.RequestID) {
	cdp.Send(session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: id})
}

// Abort fails a paused request in the one way that leaves the page where it is.
func Abort(session cdp.Session, id fetch.RequestID) {
	cdp.Send(session, fetch.FailRequest, fetch.FailRequestParams{RequestID: id, ErrorReason: network.ErrorReasonAborted})
}

func (t *Target) describe(event fetch.EventRequestPaused) Request {
	sent := event.Request
	var body bytes.Buffer
	for _, entry := range sent.PostDataEntries {
		body.Write(entry.Bytes[:min(len(entry.Bytes), judgedBodyBytes-body.Len())])
	}
	request := Request{
		ByGesture: t.tab.FollowsGesture(), Method: sent.Method, URL: sent.URL, Headers: map[string]string{},
		Body: body.Bytes(), BodyUnread: sent.HasPostData && body.Len() == 0,
	}
	for name, value := range sent.Headers {
		request.Headers[name], _ = value.(string)
	}
	place := t.tab.Place(string(event.FrameID))
	request.Page = place.sendingPage(request.originIn("Referer"))
	request.Frame = place.sendingFrame(t.tab.SiteOf(request.originIn("Origin")), request.Page)
	return request
}

// originIn returns the origin that one of the request's headers names, or an opaque one.
func (r Request) originIn(header string) (named origin.Origin) {
	for name, value := range r.Headers {
		if strings.EqualFold(name, header) {
			named, _ = origin.Of(value)
		}
	}
	return named
}

// sendingFrame trusts the request's Origin first: a frame's first request can arrive before the news of its document.
func (p Place) sendingFrame(named, sendingPage page.Site) page.Site {
	switch {
	case p.IsTop:
		return sendingPage
	case !named.Origin.IsOpaque():
		return named
	case !p.Frame.Origin.IsOpaque():
		return p.Frame
	}
	return sendingPage
}

// sendingPage allows for a page that is unloading, or a popup's opener, which is not the one that the tab shows.
func (p Place) sendingPage(referrer origin.Origin) page.Site {
	isFromTop := p.IsTop || !p.IsKnown
	if p.Page.Origin.IsOpaque() || isFromTop && referrer == p.Previous.Origin && !referrer.IsOpaque() {
		return p.Previous
	}
	return p.Page
}
