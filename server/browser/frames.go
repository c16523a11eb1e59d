package browser

import (
	"net/netip"
	"slices"
	"strings"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page"
	"diwall/server/origin"
)

// Site is where a document comes from.
type Site = page.Site

// Admits says whether the model may read a site.
type Admits func(Site) bool

func (admits Admits) all(sites []Site) bool {
	return !slices.ContainsFunc(sites, func(site Site) bool { return !admits(site) })
}

// servedAddresses keeps, for good, the first non-routable address that served each origin: a page may return from a cache.
type servedAddresses map[origin.Origin]netip.AddrPort

func (s servedAddresses) note(url, ip string, port uint16) {
	from, known := origin.Of(url)
	address, err := netip.ParseAddr(strings.Trim(ip, "[]"))
	if known && err == nil && port == from.Port() && !origin.IsRoutable(address) {
		s[from] = netip.AddrPortFrom(address, port)
	}
}

func (s servedAddresses) site(from origin.Origin) Site {
	return Site{Origin: from, ServedFrom: s[from]}
}

type frame struct {
	id     string
	parent *frame
	url    string
	// origin is the browser's own word on the document, which a sandbox makes opaque whatever the address.
	origin origin.Origin
	// serialized is that origin as the document itself spells it.
	serialized string
	// mainContext is the page's own script context, on the session that reported it.
	mainContext contextKey
	document    *Document
}

type contextKey struct {
	session *session
	id      int
}

// frame returns the frame with that id, making it if it is new. It needs Browser.mu.
func (t *Tab) frame(id, parentID string) *frame {
	f := t.frames[id]
	if f == nil {
		f = &frame{id: id}
		t.frames[id] = f
		if !t.orphaned {
			t.browser.guard.Own(id)
		}
	}
	if parentID != "" {
		f.parent = t.frame(parentID, "")
	}
	return f
}

func (t *Tab) main() *frame { return t.frame(t.targetID, "") }

func (t *Tab) siteOf(f *frame) Site { return t.browser.served.site(f.origin) }

func (t *Tab) site() Site { return t.siteOf(t.main()) }

// sitesOf lists a frame's site and its ancestors'. A frame that is not known to hang in the page is opaque.
func (t *Tab) sitesOf(f *frame) []Site {
	var sites []Site
	for ; f != nil; f = f.parent {
		sites = append(sites, t.siteOf(f))
		if f.id == t.targetID {
			return sites
		}
	}
	return append(sites, Site{})
}

// Site returns the site of the tab's page.
func (t *Tab) Site() Site { return view(t, t.site) }

type frameInfo struct{ ID, ParentID, URL string }

type frameTree struct {
	Frame       frameInfo
	ChildFrames []frameTree
}

// learnFrames takes in the frames that were there before the session.
func (s *session) learnFrames(pending <-chan cdp.Reply) {
	var result struct{ FrameTree frameTree }
	if (<-pending).Into(&result) != nil {
		return
	}
	var learn func(frameTree)
	learn = func(tree frameTree) {
		if f := s.tab.frame(tree.Frame.ID, tree.Frame.ParentID); f.url == "" {
			f.url = tree.Frame.URL
		}
		for _, child := range tree.ChildFrames {
			learn(child)
		}
	}
	s.tab.locked(func() {
		learn(result.FrameTree)
		s.ready = true
	})
}

func (s *session) frameAttached(event struct{ FrameID, ParentFrameID string }) {
	s.tab.frame(event.FrameID, event.ParentFrameID)
}

func (s *session) frameDetached(event struct{ FrameID, Reason string }) {
	if event.Reason != "swap" {
		delete(s.tab.frames, event.FrameID)
		s.tab.activity.forgetFrame(event.FrameID)
	}
}

func (s *session) frameNavigated(event struct {
	Frame frameInfo
	Type  string
},
) {
	tab := s.tab
	f := tab.frame(event.Frame.ID, event.Frame.ParentID)
	f.url = event.Frame.URL
	tab.activity.forgetFrame(f.id)
	if f == tab.main() {
		tab.committed(event.Type == "BackForwardCacheRestore")
	}
}

type contextInfo struct {
	ID                     int
	UniqueID, Name, Origin string
	AuxData                struct {
		IsDefault bool
		FrameID   string
	}
}

func (s *session) contextCreated(event struct{ Context contextInfo }) {
	tab, info := s.tab, event.Context
	f := tab.frame(info.AuxData.FrameID, "")
	switch {
	case info.AuxData.IsDefault:
		f.origin, _ = origin.Of(info.Origin)
		f.serialized, f.mainContext = info.Origin, contextKey{s, info.ID}
		if info.Origin == "://" {
			f.serialized = "null"
		}
	case info.Name == worldName:
		tab.browser.epoch++
		f.document = &Document{tab: tab, frame: f, context: contextKey{s, info.ID}, uniqueID: info.UniqueID, epoch: tab.browser.epoch}
		if tab.handedOver {
			tab.endLeases()
		}
	}
}

func (s *session) contextDestroyed(event struct{ ExecutionContextID int }) {
	s.forgetContexts(func(key contextKey) bool { return key == contextKey{s, event.ExecutionContextID} })
}

func (s *session) contextsCleared(struct{}) {
	s.forgetContexts(func(key contextKey) bool { return key.session == s })
}

func (s *session) forgetContexts(ended func(contextKey) bool) {
	tab := s.tab
	for _, f := range tab.frames {
		if f.document != nil && ended(f.document.context) {
			f.document = nil
		}
		if ended(f.mainContext) {
			if f.id == tab.targetID && !f.origin.IsOpaque() {
				tab.previous = tab.site()
			}
			f.origin, f.mainContext = origin.Origin{}, contextKey{}
		}
	}
}

// frameOf finds the frame that one of the session's script contexts belongs to.
func (s *session) frameOf(contextID int) *frame {
	key := contextKey{s, contextID}
	for _, f := range s.tab.frames {
		if f.mainContext == key || f.document != nil && f.document.context == key {
			return f
		}
	}
	return nil
}
