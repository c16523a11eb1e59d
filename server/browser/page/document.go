package page

import (
	"context"
	"sync"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
)

// Document is one document of one frame. Every call on it is refused once the frame shows another, so what the gate
// judged is what is read or acted on.
type Document struct {
	frames           *Frames
	frame            *frame
	context          scriptContext
	epoch            int
	madeFilesAllowed sync.Once
	informerStarted  sync.Once

	// frameIDs maps the ids of frame elements to DevTools' frame ids; guarded by the lock of frames.
	frameIDs map[int]string
}

// Sites returns the document's site, then its ancestors'. A document that has gone is opaque.
func (d *Document) Sites() []Site {
	defer d.frames.lock()()
	if d.frame.document != d {
		return []Site{{}}
	}
	return d.frames.sitesOf(d.frame)
}

// Site returns the document's own site.
func (d *Document) Site() Site { return d.Sites()[0] }

// Gone reports whether the frame has left the document.
func (d *Document) Gone() bool {
	defer d.frames.lock()()
	return d.frame.document != d || d.frames.byID[d.frame.id] != d.frame
}

// URL returns the document's address.
func (d *Document) URL() string {
	defer d.frames.lock()()
	return d.frame.url
}

// World returns the session and the script context of the document's isolated world.
func (d *Document) World() (cdp.Session, runtime.ExecutionContextID) {
	return d.context.session, d.context.id
}

// FrameID returns DevTools' id of the document's frame.
func (d *Document) FrameID() string { return d.frame.id }

func (d *Document) admitted(admits Admits) bool { return admits.All(d.Sites()) }

// object returns a DevTools handle on the node with that id, which the caller releases.
func (d *Document) object(ctx context.Context, id int) (object runtime.RemoteObjectID, release func(), err error) {
	find := runtime.CallFunctionOnParams{FunctionDeclaration: "(id) => diwall.node(id)"}
	evaluated, err := Await(ctx, d.frames, d.invoke(find, id))
	if err != nil {
		return "", nil, err
	}
	object = evaluated.Result.ObjectID
	return object, func() {
		cdp.Send(d.context.session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: object})
	}, nil
}

// child returns the frame that the element with that id holds, or nil.
func (d *Document) child(ctx context.Context, id int) *frame {
	unlock := d.frames.lock()
	known := d.frames.byID[d.frameIDs[id]]
	unlock()
	if known != nil {
		return known
	}
	object, release, err := d.object(ctx, id)
	if err != nil {
		return nil
	}
	defer release()
	pending := cdp.Send(d.context.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: object})
	described, err := Await(ctx, d.frames, pending)
	if err != nil || described.Node.FrameID == "" {
		return nil
	}
	defer d.frames.lock()()
	if d.frameIDs == nil {
		d.frameIDs = map[int]string{}
	}
	d.frameIDs[id] = string(described.Node.FrameID)
	return d.frames.frame(d.frameIDs[id], d.frame.id)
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
	unlock := d.frames.lock()
	inner := framed{d.frames.siteOf(f), f.document}
	unlock()
	if inner.document != nil && !inner.document.admitted(admits) {
		inner.document = nil
	}
	return inner
}

// Child returns the document in the frame element with that id, or nil unless it may be read.
func (d *Document) Child(ctx context.Context, id int, admits Admits) *Document {
	return d.childDocument(ctx, id, admits).document
}

// parent returns the document around this one and the id of the frame element there, or nil at the top.
func (d *Document) parent() (parent *Document, elementID int) {
	defer d.frames.lock()()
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
