package activity

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
)

const (
	// bodyPatience ends the wait for a body that the page never reads, of which DevTools reports no end.
	bodyPatience = 400 * time.Millisecond

	// These two stand among the awaited requests for what is about to start.
	expectedNavigation = "navigation"
	expectedDownload   = "download"
)

// awaitedTypes are the requests whose answers change what a page says, each with the longest wait for it.
var awaitedTypes = map[network.ResourceType]time.Duration{
	network.ResourceTypeXHR:        Limit,
	network.ResourceTypeFetch:      Limit,
	network.ResourceTypeDocument:   Limit,
	network.ResourceTypeScript:     3 * time.Second,
	network.ResourceTypeStylesheet: 3 * time.Second,
	network.ResourceTypePing:       300 * time.Millisecond,
}

// awaited is a request that the present step waits for. Only a document has a frame.
type awaited struct {
	signature, frameID string
	patience           time.Duration
	expires            time.Time
}

func (r *awaited) renew(now time.Time) { r.expires = now.Add(r.patience) }

func (t *Tracker) await(id string, request *awaited) {
	if t.watching {
		request.renew(t.now())
		t.requests[id] = request
		t.events++
	}
}

func (t *Tracker) requestStarted(event network.EventRequestWillBeSent) {
	defer t.lock()()
	patience, isAwaited := awaitedTypes[event.Type]
	if !isAwaited || !strings.HasPrefix(event.Request.URL, "http") {
		return
	}
	request := &awaited{signature: signature(event), patience: patience}
	if event.Type == network.ResourceTypeDocument {
		if request.frameID = string(event.FrameID); request.frameID == t.topFrameID {
			t.posting = event.Request.Method == http.MethodPost
		}
	} else if t.reopensLongPoll(event) || t.polls.isPoll(request.signature, t.watching, t.now()) {
		maps.DeleteFunc(t.requests, func(_ string, other *awaited) bool { return other.signature == request.signature })
		return
	}
	t.await(string(event.RequestID), request)
}

func (t *Tracker) reopensLongPoll(event network.EventRequestWillBeSent) bool {
	path, _, _ := strings.Cut(event.Request.URL, "?")
	return event.Request.Method == http.MethodGet && t.longPolls.started(string(event.RequestID), path, t.now())
}

// signature tells a poll from a gesture's request to the same address by the code at the root of its stack.
func signature(event network.EventRequestWillBeSent) string {
	path, _, _ := strings.Cut(event.Request.URL, "?")
	if from := event.Initiator; from != nil && from.Stack != nil && len(from.Stack.CallFrames) > 0 {
		root := from.Stack.CallFrames[len(from.Stack.CallFrames)-1]
		return fmt.Sprint(event.Request.Method, path, " ", root.LineNumber, root.ColumnNumber)
	}
	return event.Request.Method + path
}

func (t *Tracker) responseReceived(event network.EventResponseReceived) {
	defer t.lock()()
	isAlwaysRead := event.Type == network.ResourceTypeDocument || event.Type == network.ResourceTypeXHR
	if request := t.requests[string(event.RequestID)]; request != nil && !isAlwaysRead {
		request.patience = bodyPatience
		request.renew(t.now())
	}
}

func (t *Tracker) requestFinished(event network.EventLoadingFinished) {
	defer t.lock()()
	t.longPolls.ended(string(event.RequestID), t.requests[string(event.RequestID)] == nil, t.now())
	delete(t.requests, string(event.RequestID))
}

func (t *Tracker) requestFailed(event network.EventLoadingFailed) {
	defer t.lock()()
	t.longPolls.ended(string(event.RequestID), false, t.now())
	request := t.requests[string(event.RequestID)]
	delete(t.requests, string(event.RequestID))
	if request != nil && event.Canceled && request.frameID == t.topFrameID {
		t.navigating = t.awaitsTopDocument()
	}
}

func (t *Tracker) awaitsTopDocument() bool {
	for id, request := range t.requests {
		if request.frameID == t.topFrameID && id != expectedNavigation {
			return true
		}
	}
	return false
}

// forgetFrame stops waiting for a frame's document, whose end may be reported to another session.
func (t *Tracker) forgetFrame(frameID string) {
	maps.DeleteFunc(t.requests, func(_ string, request *awaited) bool { return request.frameID == frameID })
}
