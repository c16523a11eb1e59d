package page

import (
	"context"
	"encoding/json"

	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page/script"
	"diwall/server/origin"
)

const (
	worldName = "diwall"
	// bindingName is the function by which the script speaks unasked. It exists in the isolated world alone.
	bindingName = "diwallTell"
)

// Prepare puts the script into every document of a page or cross-site frame, ahead of the page's own. It does not wait.
// The function that it returns does: it takes in the frames that were there before the session.
func (fs *Frames) Prepare(session cdp.Session) (learnFrames func(context.Context) error) {
	cdp.Send(session, cdppage.Enable, cdppage.EnableParams{})
	cdp.Send(session, runtime.AddBinding, runtime.AddBindingParams{Name: bindingName, ExecutionContextName: worldName})
	cdp.Send(session, runtime.Enable, cdp.None{})
	cdp.Send(session, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: script.Source(), WorldName: worldName, RunImmediately: new(true),
	})
	pending := cdp.Send(session, cdppage.GetFrameTree, cdp.None{})
	return func(ctx context.Context) error {
		result, err := pending.Await(ctx)
		if err == nil {
			defer fs.lock()()
			fs.learnTree(result.FrameTree)
		}
		return err
	}
}

func (fs *Frames) learnTree(tree *cdppage.FrameTree) {
	if f := fs.frame(string(tree.Frame.ID), string(tree.Frame.ParentID)); f.url == "" {
		f.url = tree.Frame.URL
	}
	for _, child := range tree.ChildFrames {
		fs.learnTree(child)
	}
}

// Handle takes in an event of one of the tab's sessions.
func (fs *Frames) Handle(session cdp.Session, event cdp.Event) {
	cdp.On(event, network.ResponseReceived, fs.setting.Served.note)
	cdp.On(event, cdppage.FrameAttached, func(e cdppage.EventFrameAttached) {
		fs.Attach(string(e.FrameID), string(e.ParentFrameID))
	})
	cdp.On(event, cdppage.FrameDetached, fs.frameDetached)
	cdp.On(event, cdppage.FrameNavigated, func(e cdppage.EventFrameNavigated) {
		defer fs.lock()()
		fs.frame(string(e.Frame.ID), string(e.Frame.ParentID)).url = e.Frame.URL
	})
	cdp.On(event, cdppage.NavigatedWithinDocument, func(e cdppage.EventNavigatedWithinDocument) {
		defer fs.lock()()
		fs.frame(string(e.FrameID), "").url = e.URL
	})
	cdp.On(event, runtime.ExecutionContextCreated, func(e runtime.EventExecutionContextCreated) {
		fs.contextCreated(session, e.Context)
	})
	cdp.On(event, runtime.ExecutionContextDestroyed, func(e runtime.EventExecutionContextDestroyed) {
		fs.forgetContexts(func(c scriptContext) bool {
			return c.session == session && c.uniqueID == e.ExecutionContextUniqueID
		})
	})
	cdp.On(event, runtime.ExecutionContextsCleared, func(runtime.EventExecutionContextsCleared) {
		fs.ForgetSession(session)
	})
	fs.OnMessage(session, event, (*Document).noteShowing)
}

// Attach hangs a frame in its parent.
func (fs *Frames) Attach(frameID, parentID string) {
	defer fs.lock()()
	fs.frame(frameID, parentID)
}

func (fs *Frames) frameDetached(event cdppage.EventFrameDetached) {
	defer fs.lock()()
	if event.Reason != cdppage.FrameDetachedReasonSwap {
		delete(fs.byID, string(event.FrameID))
	}
}

func (fs *Frames) contextCreated(session cdp.Session, info *runtime.ExecutionContextDescription) {
	var place struct {
		IsDefault bool
		FrameID   string
	}
	if json.Unmarshal(info.AuxData, &place) != nil {
		return // A worker's context is in no frame.
	}
	defer fs.lock()()
	f, created := fs.frame(place.FrameID, ""), scriptContext{session, info.ID, info.UniqueID}
	switch {
	case place.IsDefault:
		f.origin, _ = origin.Of(info.Origin)
		f.serialized, f.mainContext = info.Origin, created
		if info.Origin == "://" {
			f.serialized = "null"
		}
	case info.Name == worldName:
		fs.epoch++
		f.document = &Document{frames: fs, frame: f, context: created, epoch: fs.epoch}
	}
}

// ForgetSession drops the documents of a session that has crashed or ended.
func (fs *Frames) ForgetSession(session cdp.Session) {
	fs.forgetContexts(func(c scriptContext) bool { return c.session == session })
}

func (fs *Frames) forgetContexts(ended func(scriptContext) bool) {
	defer fs.lock()()
	for _, f := range fs.byID {
		if f.document != nil && ended(f.document.context) {
			f.document = nil
		}
		if ended(f.mainContext) {
			if fs.IsTop(f.id) && !f.origin.IsOpaque() {
				fs.previous = fs.siteOf(f)
			}
			f.origin, f.mainContext = origin.Origin{}, scriptContext{}
		}
	}
}

// Message is what the script says unasked, with tellServer. It is about one thing.
type Message struct {
	// Masks is the page's last word on what to mask, sent as it posts a form.
	Masks    *MaskScan
	Download *WantedDownload
	// Prompt names a window of the browser's that the page asked for and did not get.
	Prompt string
	// Showing is what a toast or a live region has begun to say, and Secrets what must be masked in it.
	Showing []Line
	Secrets []string
}

// WantedDownload is a link with a download attribute that is being followed. It has a URL, or else a file that the page
// made.
type WantedDownload struct {
	URL, Name string
	File      int
}

// OnMessage calls handle if the event is a message from the script in one of the tab's documents.
func (fs *Frames) OnMessage(session cdp.Session, event cdp.Event, handle func(*Document, Message)) {
	cdp.On(event, runtime.BindingCalled, func(called runtime.EventBindingCalled) {
		var message Message
		if called.Name != bindingName || json.Unmarshal([]byte(called.Payload), &message) != nil {
			return
		}
		if document := fs.documentOf(session, called.ExecutionContextID); document != nil {
			handle(document, message)
		}
	})
}

func (fs *Frames) documentOf(session cdp.Session, id runtime.ExecutionContextID) *Document {
	defer fs.lock()()
	if f := fs.frameOf(session, id); f != nil {
		return f.document
	}
	return nil
}
