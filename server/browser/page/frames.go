package page

import (
	"context"
	"sync"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
	"diwall/server/browser/concurrent"
	"diwall/server/fault"
	"diwall/server/origin"
	"diwall/server/redact"
)

// documentTimeout is how long a tab may be between two documents.
const documentTimeout = 10 * time.Second

// Tab is what the frames need of their tab.
type Tab interface {
	// Interruption returns why the page cannot answer now, or nil.
	Interruption() error
	Navigating() bool
	// Holding reports whether a request waits for its verdict, which may keep the page waiting too.
	Holding() bool
	// Unresponsive deals with a page that has not answered in time, and returns the refusal.
	Unresponsive() error
	// FrameAdded is told each new frame. It must not call the frames.
	FrameAdded(frameID string)
	// Redactor is told each secret that a page holds, before any text of that page is used.
	Redactor() *redact.Redactor
}

// Setting is what a tab's frames are made with.
type Setting struct {
	Tab Tab
	// TabID is the model's name for the tab, and TopFrameID the browser's.
	TabID, TopFrameID string
	// Changed wakes whenever the tab's state changes.
	Changed *concurrent.Signal
	Served  *Served
	// Opener is the site of the tab that opened this one, if any.
	Opener Site
}

// Frames is the tree of a tab's frames, with the document that each shows.
type Frames struct {
	setting Setting

	mu   sync.Mutex
	byID map[string]*frame
	// previous is the page before this one, or the opener: it may still send requests.
	previous Site
	epoch    int
	remarks  remarks

	// memory belongs to whoever has the tab's turn.
	memory memory
}

type frame struct {
	id     string
	parent *frame
	url    string
	// origin is the browser's own word on the document, which a sandbox makes opaque whatever the address.
	origin origin.Origin
	// serialized is that origin as the document itself spells it.
	serialized string
	// mainContext is the page's own script context.
	mainContext scriptContext
	document    *Document
}

// scriptContext is a script context, on the session that reported it.
type scriptContext struct {
	session  cdp.Session
	id       runtime.ExecutionContextID
	uniqueID string
}

func (c scriptContext) is(session cdp.Session, id runtime.ExecutionContextID) bool {
	return c.session == session && c.id == id
}

// NewFrames returns the frames of a tab that shows nothing yet.
func NewFrames(setting Setting) *Frames {
	return &Frames{setting: setting, byID: map[string]*frame{}, previous: setting.Opener}
}

func (fs *Frames) lock() (unlock func()) {
	fs.mu.Lock()
	return fs.mu.Unlock
}

// Reset forgets all frames as the tab gets a new session. The top one is taken to show that origin until told
// otherwise.
func (fs *Frames) Reset(shown origin.Origin) {
	defer fs.lock()()
	clear(fs.byID)
	fs.top().origin = shown
}

// frame returns the frame with that id, making it if it is new. It needs the lock, as do the next three.
func (fs *Frames) frame(id, parentID string) *frame {
	f := fs.byID[id]
	if f == nil {
		f = &frame{id: id}
		fs.byID[id] = f
		fs.setting.Tab.FrameAdded(id)
	}
	if parentID != "" {
		f.parent = fs.frame(parentID, "")
	}
	return f
}

func (fs *Frames) top() *frame { return fs.frame(fs.setting.TopFrameID, "") }

func (fs *Frames) siteOf(f *frame) Site { return fs.SiteOf(f.origin) }

// sitesOf lists a frame's site and its ancestors'. A frame that is not known to hang in the page is opaque.
func (fs *Frames) sitesOf(f *frame) []Site {
	var sites []Site
	for ; f != nil; f = f.parent {
		sites = append(sites, fs.siteOf(f))
		if f.id == fs.setting.TopFrameID {
			return sites
		}
	}
	return append(sites, Site{})
}

// SiteOf adds to an origin the address that served it.
func (fs *Frames) SiteOf(from origin.Origin) Site { return fs.setting.Served.Site(from) }

// IsTop reports whether that is the id of the top frame.
func (fs *Frames) IsTop(frameID string) bool { return frameID == fs.setting.TopFrameID }

// Site returns the site of the tab's page.
func (fs *Frames) Site() Site {
	defer fs.lock()()
	return fs.siteOf(fs.top())
}

// URL returns the address of the tab's page.
func (fs *Frames) URL() string {
	defer fs.lock()()
	return fs.top().url
}

// Previous returns the site of the page before this one, or of the opener.
func (fs *Frames) Previous() Site {
	defer fs.lock()()
	return fs.previous
}

// SitesOfFrame returns a frame's site, then its ancestors'. An unknown frame is opaque.
func (fs *Frames) SitesOfFrame(frameID string) (sites []Site, isKnown bool) {
	defer fs.lock()()
	f := fs.byID[frameID]
	return fs.sitesOf(f), f != nil
}

// SitesOfContext is SitesOfFrame for the frame that a script context belongs to.
func (fs *Frames) SitesOfContext(session cdp.Session, id runtime.ExecutionContextID) []Site {
	defer fs.lock()()
	return fs.sitesOf(fs.frameOf(session, id))
}

func (fs *Frames) frameOf(session cdp.Session, id runtime.ExecutionContextID) *frame {
	for _, f := range fs.byID {
		if f.mainContext.is(session, id) || f.document != nil && f.document.context.is(session, id) {
			return f
		}
	}
	return nil
}

// Shows reports whether any frame shows that origin.
func (fs *Frames) Shows(wanted origin.Origin) bool {
	defer fs.lock()()
	for _, f := range fs.byID {
		if f.origin == wanted {
			return true
		}
	}
	return false
}

// Documents returns the document of each frame that has one.
func (fs *Frames) Documents() (documents []*Document) {
	defer fs.lock()()
	for _, f := range fs.byID {
		if f.document != nil {
			documents = append(documents, f.document)
		}
	}
	return documents
}

// Page returns the top document, waiting out the gap between two.
func (fs *Frames) Page(ctx context.Context) (*Document, error) {
	var page *Document
	var interruption error
	fs.setting.Changed.Await(ctx, documentTimeout, func() bool {
		page, interruption = fs.topDocument(), fs.setting.Tab.Interruption()
		return page != nil || interruption != nil
	})
	switch {
	case page != nil:
		return page, nil
	case interruption != nil:
		return nil, interruption
	}
	return nil, fault.New(fault.NavigationFailed, "The tab shows no document yet. Wait for it to load, or navigate.")
}

func (fs *Frames) topDocument() *Document {
	defer fs.lock()()
	if top := fs.top(); top.mainContext != (scriptContext{}) {
		return top.document
	}
	return nil
}
