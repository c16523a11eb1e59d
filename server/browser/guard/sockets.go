package guard

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
	"diwall/server/origin"
)

// DevTools cannot hold a WebSocket's message, so sockets.js does, in the page's own world.
//
//go:embed sockets.js
var socketScript string

// These names are also in sockets.js.
const (
	socketBinding = "diwallSocket"
	socketQueues  = `globalThis[Symbol.for("diwall.sockets")]`
)

// scriptContext is the world of one frame's own scripts.
type scriptContext struct {
	frameID  string
	origin   origin.Origin
	uniqueID string
}

func (t *Target) holdSockets() {
	binding := cdp.Send(t.session, runtime.AddBinding, runtime.AddBindingParams{Name: socketBinding})
	t.holdingSockets = append(t.holdingSockets, binding, t.runEverywhere(socketScript))
}

// FreeSockets lets the target's messages go unjudged from now on. It must come before the session ends for good.
func (t *Target) FreeSockets(ctx context.Context) {
	select {
	case <-t.runEverywhere(socketQueues + "?.free()"):
	case <-ctx.Done():
	}
}

// runEverywhere runs a script in a worker, or in the present and future documents of a page's frames.
func (t *Target) runEverywhere(script string) <-chan cdp.Reply {
	if !t.showsDocuments() {
		return cdp.Send(t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: script})
	}
	return cdp.Send(t.session, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: script, RunImmediately: new(true),
	})
}

func (t *Target) contextCreated(event runtime.EventExecutionContextCreated) {
	var about struct {
		FrameID   string
		IsDefault bool
	}
	if created := event.Context; created != nil && json.Unmarshal(created.AuxData, &about) == nil && about.IsDefault {
		from, _ := origin.Of(created.Origin)
		t.contexts[created.ID] = scriptContext{about.FrameID, from, created.UniqueID}
	}
}

func (t *Target) contextDestroyed(event runtime.EventExecutionContextDestroyed) {
	maps.DeleteFunc(t.contexts, func(_ runtime.ExecutionContextID, known scriptContext) bool {
		return known.uniqueID == event.ExecutionContextUniqueID
	})
}

func (t *Target) messageSent(event runtime.EventBindingCalled) {
	var sent struct {
		ID, URL, Text string
		Bytes         []byte
		IsPart        bool
	}
	if event.Name != socketBinding || json.Unmarshal([]byte(event.Payload), &sent) != nil {
		return
	}
	message := heldMessage{t.session, event.ExecutionContextID, sent.ID}
	if t.tab.HandedOver() {
		message.settle(true)
		return
	}
	sender := t.contexts[event.ExecutionContextID]
	place := t.tab.Place(sender.frameID)
	request := Request{IsMessage: true, Method: "MESSAGE", URL: sent.URL, Page: place.sendingPage(sender.origin)}
	request.Frame = place.sendingFrame(t.tab.SiteOf(sender.origin), request.Page)
	request.setBody(append(sent.Bytes, sent.Text...), sent.IsPart)
	t.hold(&request, message)
}

// heldMessage waits in its socket's queue, before those that were sent after it.
type heldMessage struct {
	session cdp.Session
	context runtime.ExecutionContextID
	id      string
}

func (m heldMessage) park() { m.tell("park") }

func (m heldMessage) settle(allowed bool) {
	if allowed {
		m.tell("allow")
	} else {
		m.tell("refuse")
	}
}

func (m heldMessage) tell(verb string) {
	id, _ := json.Marshal(m.id)
	cdp.Send(m.session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: fmt.Sprintf("%s.%s(%s)", socketQueues, verb, id), ContextID: m.context, Silent: new(true),
	})
}
