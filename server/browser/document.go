package browser

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
)

const (
	worldName   = "diwall"
	bindingName = "diwallTell"
	// documentTimeout is how long a tab may be between two documents.
	documentTimeout = 10 * time.Second
)

// Document is one document of one frame. Every call on it is refused once the frame shows another, so what the gate
// judged is what is read or acted on.
type Document struct {
	tab              *Tab
	frame            *frame
	context          contextKey
	uniqueID         string
	epoch            int
	madeFilesAllowed sync.Once

	// frameIDs maps the ids of frame elements to DevTools' frame ids; guarded by Browser.mu.
	frameIDs map[int]string
}

// Sites returns the document's site, then its ancestors'. A document that has gone is opaque.
func (d *Document) Sites() []Site {
	return view(d.tab, func() []Site {
		if d.frame.document != d {
			return []Site{{}}
		}
		return d.tab.sitesOf(d.frame)
	})
}

// Site returns the document's own site.
func (d *Document) Site() Site { return d.Sites()[0] }

// Gone reports whether the frame has left the document.
func (d *Document) Gone() bool {
	return view(d.tab, func() bool { return d.frame.document != d || d.tab.frames[d.frame.id] != d.frame })
}

// URL returns the document's address.
func (d *Document) URL() string { return view(d.tab, func() string { return d.frame.url }) }

// Tab returns the tab that shows the document.
func (d *Document) Tab() *Tab { return d.tab }

func (d *Document) admitted(admits Admits) bool { return admits.all(d.Sites()) }

// Page returns the tab's top document, waiting out the gap between two.
func (t *Tab) Page(ctx context.Context) (*Document, error) {
	var page *Document
	var ailment error
	t.await(ctx, documentTimeout, func() bool {
		if main := t.main(); main.mainContext.session != nil {
			page = main.document
		}
		ailment = t.ailment
		return page != nil || ailment != nil
	})
	switch {
	case page != nil:
		return page, nil
	case ailment != nil:
		return nil, ailment
	}
	return nil, fault.New(fault.NavigationFailed, "The tab shows no document yet. Wait for it to load, or navigate.")
}

func errDocumentChanged() error {
	return fault.New(fault.PageChangedDuringCapture, "The page changed while it was being read. Wait for it to load, then observe it again.")
}

type remoteObject struct {
	Value               json.RawMessage
	ObjectID            string
	DeepSerializedValue json.RawMessage
}

type evaluation struct {
	Result           remoteObject
	ExceptionDetails *struct{ Exception struct{ Description string } }
}

// invoke calls a function in the document's isolated world.
func (d *Document) invoke(function string, options cdp.Params, arguments ...any) <-chan cdp.Reply {
	values := make([]cdp.Params, len(arguments))
	for i, argument := range arguments {
		values[i] = cdp.Params{"value": argument}
	}
	options["functionDeclaration"], options["uniqueContextId"], options["arguments"] = function, d.uniqueID, values
	return d.context.session.send("Runtime.callFunctionOn", options)
}

// start begins one of the operations in page/script/entry.js. Its request travels as a value, never as source.
func (d *Document) start(operation string, request any) <-chan cdp.Reply {
	return d.startAs(view(d.tab, func() string { return d.frame.serialized }), operation, request)
}

func (d *Document) startAs(judgedOrigin, operation string, request any) <-chan cdp.Reply {
	return d.invoke("(...all) => diwall.call(...all)", cdp.Params{"awaitPromise": true}, judgedOrigin, d.epoch, operation, request)
}

// call runs an operation and decodes its value into out, unless that is nil.
func (d *Document) call(ctx context.Context, operation string, request, out any) error {
	var evaluated evaluation
	if err := d.tab.wait(ctx, d.start(operation, request), &evaluated); err != nil {
		return err
	}
	return d.decode(evaluated, out)
}

// callUnlessLeaving is call for what follows a gesture: it returns errOvertaken if the page is on its way elsewhere.
func (d *Document) callUnlessLeaving(ctx context.Context, operation string, request, out any) error {
	var evaluated evaluation
	if err := d.tab.waitUnless(ctx, d.start(operation, request), &evaluated, d.tab.isNavigating); err != nil {
		return err
	}
	return d.decode(evaluated, out)
}

func (d *Document) decode(evaluated evaluation, out any) error {
	if evaluated.ExceptionDetails != nil {
		kind, _, _ := strings.Cut(evaluated.ExceptionDetails.Exception.Description, ":")
		return errors.New("the in-page script threw a " + kind)
	}
	var text string
	var answer struct {
		Value   json.RawMessage
		Secrets []string
		Refusal *struct {
			Code   fault.Code
			Reason string
			Page   map[string]any
		}
	}
	if err := errors.Join(json.Unmarshal(evaluated.Result.Value, &text), json.Unmarshal([]byte(text), &answer)); err != nil {
		return err
	}
	d.learn(answer.Secrets)
	if refusal := answer.Refusal; refusal != nil {
		return &fault.Error{Code: refusal.Code, Cause: refusal.Reason + ". " + nextSteps[refusal.Code], Page: refusal.Page}
	}
	if out == nil {
		return nil
	}
	return json.Unmarshal(answer.Value, out)
}

// nextSteps completes the refusals that come from the in-page script.
var nextSteps = map[fault.Code]string{
	fault.ElementStale:             "Observe the tab again and use a fresh mark.",
	fault.SnapshotStale:            "Observe the tab again.",
	fault.ElementObscured:          "Close or scroll away whatever is in the way, then observe the tab again.",
	fault.UnsupportedElement:       "Choose another element or tool.",
	fault.OptionNotFound:           "Choose among page_content.options.",
	fault.InvalidArguments:         "Give a text that fits.",
	fault.CaptureUnavailable:       "Read the page as text instead.",
	fault.PageChangedDuringCapture: "Observe the tab again.",
}

func (d *Document) learn(secrets []string) {
	for _, secret := range secrets {
		d.tab.browser.host.Learn(secret)
	}
}

// endLeases stops the in-page script from taking downloads. It needs Browser.mu.
func (t *Tab) endLeases() {
	for _, f := range t.frames {
		if f.document != nil {
			f.document.startAs(f.serialized, "endLease", nil)
		}
	}
}

// object returns a DevTools handle on the node with that id. The caller releases the group.
func (d *Document) object(ctx context.Context, id int) (objectID string, release func(), err error) {
	var evaluated evaluation
	if err := d.tab.wait(ctx, d.invoke("(id) => diwall.node(id)", cdp.Params{}, id), &evaluated); err != nil {
		return "", nil, err
	}
	objectID = evaluated.Result.ObjectID
	return objectID, func() { d.context.session.send("Runtime.releaseObject", cdp.Params{"objectId": objectID}) }, nil
}

// child returns the frame that the element with that id holds, or nil.
func (d *Document) child(ctx context.Context, id int) *frame {
	if known := view(d.tab, func() *frame { return d.tab.frames[d.frameIDs[id]] }); known != nil {
		return known
	}
	objectID, release, err := d.object(ctx, id)
	if err != nil {
		return nil
	}
	defer release()
	var described struct{ Node struct{ FrameID string } }
	if d.tab.wait(ctx, d.context.session.send("DOM.describeNode", cdp.Params{"objectId": objectID}), &described) != nil || described.Node.FrameID == "" {
		return nil
	}
	return view(d.tab, func() *frame {
		if d.frameIDs == nil {
			d.frameIDs = map[int]string{}
		}
		d.frameIDs[id] = described.Node.FrameID
		return d.tab.frame(described.Node.FrameID, d.frame.id)
	})
}

// framed is a frame as its parent shows it.
type framed struct {
	site     Site
	document *Document
}

// childDocument returns what a frame element shows. The document is nil unless it may be read.
func (d *Document) childDocument(ctx context.Context, id int, admits Admits) framed {
	f := d.child(ctx, id)
	if f == nil {
		return framed{}
	}
	inner := view(d.tab, func() framed { return framed{d.tab.siteOf(f), f.document} })
	if inner.document != nil && !inner.document.admitted(admits) {
		inner.document = nil
	}
	return inner
}

// parent returns the document around this one and the id of the frame element there, or nil at the top.
func (d *Document) parent() (parent *Document, elementID int) {
	d.tab.browser.mu.Lock()
	defer d.tab.browser.mu.Unlock()
	if d.frame.parent == nil || d.frame.parent.document == nil {
		return nil, 0
	}
	parent = d.frame.parent.document
	for id, frameID := range parent.frameIDs {
		if frameID == d.frame.id {
			elementID = id
		}
	}
	return parent, elementID
}
