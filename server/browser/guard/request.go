package guard

import (
	"bytes"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page"
	"diwall/server/origin"
	"diwall/server/risk"
)

// Request is a request or a socket message that may change something, and has not left the browser.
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
	// BodyUnread says that Body is only the start of the body, or that the browser did not show it.
	BodyUnread bool
	// ByScript says that fetch() or an XMLHttpRequest sends it.
	ByScript bool
	// IsMessage says that Body is a message for the WebSocket at URL.
	IsMessage bool
	// Park must be called before any wait. It reports false if too much is held already: the request is then refused.
	// It drops a Body of over longBody, which has been judged by then.
	Park func() bool
}

func (t *Target) describe(event fetch.EventRequestPaused) Request {
	sent := event.Request
	request := Request{Method: sent.Method, URL: sent.URL, Headers: map[string]string{}}
	request.ByScript = event.ResourceType == network.ResourceTypeXHR || event.ResourceType == network.ResourceTypeFetch
	var body []byte
	for _, entry := range sent.PostDataEntries {
		if body == nil {
			body = entry.Bytes
		} else {
			body = append(body, entry.Bytes...)
		}
	}
	body, wasCut := bytes.CutSuffix(body, []byte(cdp.CutMark))
	request.setBody(body, wasCut || sent.HasPostData && len(body) == 0)
	for name, value := range sent.Headers {
		request.Headers[name], _ = value.(string)
	}
	place := t.tab.Place(string(event.FrameID))
	request.Page = place.sendingPage(request.originIn("Referer"))
	request.Frame = place.sendingFrame(t.tab.SiteOf(request.originIn("Origin")), request.Page)
	return request
}

func (r *Request) setBody(body []byte, isPart bool) {
	r.Body, r.BodyUnread = body[:min(len(body), risk.MaxBody)], isPart || len(body) > risk.MaxBody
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
