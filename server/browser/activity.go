package browser

import (
	"fmt"
	"net/http"
	"strings"
	"time"
)

const (
	// A request that recurs this often by itself, or within one gesture, is a poll.
	pollSightings  = 2
	pollRepeats    = 3
	repeatSpacing  = 30 * time.Millisecond
	mostSignatures = 1000
	// gestureWake is how long after a gesture a download or a frame's request is still put down to it.
	gestureWake = 30 * time.Second
	// popupPatience is how long a tab that the page asked for may take to appear.
	popupPatience = time.Second
	// bodyPatience ends the wait for a body that the page never reads, of which DevTools reports no end.
	bodyPatience = 400 * time.Millisecond
)

// awaitedTypes are the requests whose answers change what a page says, each with the longest wait for it.
var awaitedTypes = map[string]time.Duration{
	"XHR": settleLimit, "Fetch": settleLimit, "Document": settleLimit,
	"Script": 3 * time.Second, "Stylesheet": 3 * time.Second, "Ping": 300 * time.Millisecond,
}

// activity tells what a call set going in a tab from what the page does by itself. It is guarded by Browser.mu.
type activity struct {
	watching bool
	// gestureAt is when the model last made a gesture on this page.
	gestureAt time.Time
	requests  map[string]*awaitedRequest
	// sightings counts the requests that the page made by itself, by signature.
	sightings map[string]int
	repeats   map[string]repetition
	// events counts whatever starts, so that a quiet moment can be told from a busy one.
	events int

	// navigating lasts until the next page commits, parsing until its DOM is complete, loading until all has loaded.
	navigating, parsing, loading bool
	committedAt                  time.Time
	// posting and posted say that the next and the present page are answers to a POST.
	posting, posted bool

	wantedTab        wantedTab
	holds, downloads int
}

type awaitedRequest struct {
	signature, frameID string
	patience           time.Duration
	expires            time.Time
}

// renew starts the wait for the request afresh.
func (r *awaitedRequest) renew() { r.expires = time.Now().Add(r.patience) }

type repetition struct {
	count int
	last  time.Time
}

// wantedTab is a tab that the page has asked for and that has not appeared yet.
type wantedTab struct {
	url   string
	until time.Time
	// detached tabs, such as a middle click's, come without an opener.
	detached bool
}

func (a *activity) begin() {
	a.watching, a.committedAt = true, time.Time{}
	a.requests, a.repeats = map[string]*awaitedRequest{}, map[string]repetition{}
}

func (a *activity) followsGesture() bool { return time.Since(a.gestureAt) < gestureWake }

func (a *activity) ofPopup() activity {
	popup := activity{gestureAt: a.gestureAt, navigating: strings.HasPrefix(a.wantedTab.url, "http")}
	popup.begin()
	a.wantedTab = wantedTab{}
	a.events++
	return popup
}

func (a *activity) askedForTab(url string) bool {
	return a.wantedTab.detached && time.Now().Before(a.wantedTab.until) && (url == "" || url == a.wantedTab.url)
}

func (t *Tab) isNavigating() bool { return t.activity.navigating }

func (s *session) windowOpening(event struct{ URL string }) {
	s.tab.activity.wantedTab = wantedTab{url: event.URL, until: time.Now().Add(popupPatience)}
}

func (s *session) navigationRequested(event struct{ FrameID, URL, Disposition string }) {
	a := &s.tab.activity
	a.events++
	switch {
	case event.Disposition == "newTab" || event.Disposition == "newWindow":
		a.wantedTab = wantedTab{event.URL, time.Now().Add(popupPatience), true}
	case event.Disposition == "currentTab" && event.FrameID == s.tab.targetID && strings.HasPrefix(event.URL, "http"):
		// A form's navigation starts a task later, and the page may still call it off.
		a.await("navigation", &awaitedRequest{frameID: event.FrameID, patience: popupPatience})
	}
}

func (s *session) navigationStarted(event struct{ FrameID, NavigationType string }) {
	if a := &s.tab.activity; event.FrameID == s.tab.targetID {
		delete(a.requests, "navigation")
		a.navigating, a.posting = true, false
		a.events++
	}
}

func (s *session) navigatedWithinDocument(event struct{ FrameID, URL, NavigationType string }) {
	s.tab.frame(event.FrameID, "").url = event.URL
	if a := &s.tab.activity; event.FrameID == s.tab.targetID && !a.awaitsDocument(event.FrameID) {
		delete(a.requests, "navigation")
		a.navigating = false
	}
}

func (a *activity) awaitsDocument(frameID string) bool {
	for id, request := range a.requests {
		if request.frameID == frameID && id != "navigation" {
			return true
		}
	}
	return false
}

func (t *Tab) committed(restored bool) {
	a := &t.activity
	a.navigating, a.parsing, a.loading = false, !restored, !restored
	a.committedAt, a.gestureAt, a.posted = time.Now(), time.Time{}, a.posting
	a.sightings = nil
	a.events++
	clear(a.requests)
	t.postedMasks, t.namedDownloads = nil, nil
}

func (s *session) contentLoaded(struct{}) {
	if s.tab.session == s {
		s.tab.activity.parsing = false
	}
}

func (s *session) stoppedLoading(event struct{ FrameID string }) {
	a := &s.tab.activity
	a.forgetFrame(event.FrameID)
	if event.FrameID == s.tab.targetID {
		a.navigating, a.parsing, a.loading = false, false, false
		s.tab.postedMasks = nil
	}
}

// forgetFrame stops waiting for a frame's document, whose end may be reported to another session.
func (a *activity) forgetFrame(frameID string) {
	for id, request := range a.requests {
		if request.frameID == frameID {
			delete(a.requests, id)
		}
	}
}

type startedRequest struct {
	RequestID, FrameID, Type string
	Request                  struct{ URL, Method string }
	Initiator                struct {
		Stack struct {
			CallFrames []struct{ LineNumber, ColumnNumber int }
		}
	}
}

// signature tells a poll from a gesture's request to the same address by the code at the root of its stack.
func (r startedRequest) signature() string {
	path, _, _ := strings.Cut(r.Request.URL, "?")
	frames := r.Initiator.Stack.CallFrames
	return fmt.Sprint(r.Request.Method, path, frames[max(0, len(frames)-1):])
}

func (s *session) requestStarted(event startedRequest) {
	tab, a := s.tab, &s.tab.activity
	tab.logRequest(event)
	patience, awaited := awaitedTypes[event.Type]
	if !awaited || !strings.HasPrefix(event.Request.URL, "http") {
		return
	}
	request := &awaitedRequest{signature: event.signature(), patience: patience}
	if event.Type == "Document" {
		request.frameID = event.FrameID
		if event.FrameID == tab.targetID {
			a.posting = event.Request.Method == http.MethodPost
		}
	} else if a.isPoll(request.signature) {
		return
	}
	a.await(event.RequestID, request)
}

func (a *activity) await(id string, request *awaitedRequest) {
	if a.watching && a.requests != nil {
		request.renew()
		a.requests[id] = request
		a.events++
	}
}

// isPoll counts a request, and stops waiting for its like once it has shown itself to be a poll.
func (a *activity) isPoll(signature string) bool {
	if a.sightings == nil || len(a.sightings) > mostSignatures {
		a.sightings = map[string]int{}
	}
	if a.sightings[signature] >= pollSightings {
		return true
	}
	if !a.watching {
		a.sightings[signature]++
		return false
	}
	seen := a.repeats[signature]
	if time.Since(seen.last) > repeatSpacing {
		seen.count++
	}
	a.repeats[signature] = repetition{seen.count, time.Now()}
	if a.sightings[signature]+seen.count <= pollRepeats {
		return false
	}
	a.sightings[signature] = pollSightings
	for id, request := range a.requests {
		if request.signature == signature {
			delete(a.requests, id)
		}
	}
	return true
}

type receivedResponse struct {
	RequestID, Type string
	Response        struct {
		URL, MimeType, RemoteIPAddress string
		RemotePort                     uint16
		Status                         int
	}
}

func (s *session) responseReceived(event receivedResponse) {
	tab, response := s.tab, event.Response
	tab.logStatus(event.RequestID, response.Status)
	if event.Type == "Document" {
		tab.browser.served.note(response.URL, response.RemoteIPAddress, response.RemotePort)
	} else if request := tab.activity.requests[event.RequestID]; request != nil && event.Type != "XHR" {
		request.patience = bodyPatience
		request.renew()
	}
}

func (s *session) requestEnded(event struct {
	RequestID, Type string
	Canceled        bool
},
) {
	a := &s.tab.activity
	if request := a.requests[event.RequestID]; request != nil && event.Canceled && request.frameID == s.tab.targetID {
		delete(a.requests, event.RequestID)
		a.navigating = a.awaitsDocument(s.tab.targetID)
	}
	delete(a.requests, event.RequestID)
}
