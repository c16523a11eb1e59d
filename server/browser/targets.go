package browser

import (
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"diwall/server/browser/cdp"
	"diwall/server/browser/tablist"
	"diwall/server/origin"
)

// attached finds whose a target is. Parent is the session that reported it, if that is not the browser's own.
func (c *connection) attached(parent *session, event target.EventAttachedToTarget) {
	info := event.TargetInfo
	s := &session{Session: cdp.Session{Conn: c.root.Conn, ID: string(event.SessionID)}, kind: info.Type, guard: c.guard}
	switch {
	case parent != nil:
		s.tab = parent.tab
	case info.Type == "shared_worker" && event.WaitingForDebugger:
		s.tab = c.tabShowing(info.URL)
	case info.Type == "page":
		s.tab = c.ownerOf(event)
	}
	if s.tab == nil {
		c.release(s.Session, event)
		return
	}
	c.sessions[s.ID] = s
	if s.tab.orphaned {
		s.tab.bind(s, info)
		return
	}
	s.protect()
	s.tab.bind(s, info)
	s.prepare()
}

// ownerOf returns the tab that a page is or becomes, or nil for one that is not the server's.
func (c *connection) ownerOf(event target.EventAttachedToTarget) *Tab {
	b, info := c.browser, event.TargetInfo
	if tab := b.tabWhere(func(tab *Tab) bool { return tab.targetID == string(info.TargetID) }); tab != nil {
		if !tab.Closed() {
			return nil
		}
		return tab
	}
	// A page without an opener is never the server's: see page/script/newtabs.js.
	opener := b.tabWhere(func(tab *Tab) bool { return tab.targetID == string(info.OpenerID) })
	if opener == nil || opener.orphaned || !event.WaitingForDebugger {
		return nil
	}
	if len(b.Tabs()) >= MaxTabs {
		cdp.Send(c.root, target.CloseTarget, target.CloseTargetParams{TargetID: info.TargetID})
		return nil
	}
	return b.addTab(tabSource{targetID: string(info.TargetID), opener: opener})
}

// tabShowing finds whose a new shared worker is. Chromium does not say, so it is the tab that shows its origin.
func (c *connection) tabShowing(url string) *Tab {
	wanted, ok := origin.Of(url)
	return c.browser.tabWhere(func(tab *Tab) bool { return ok && tab.frames.Shows(wanted) })
}

// release lets go of a target that is not the server's. Another server resumes its own popup once it guards it.
func (c *connection) release(s cdp.Session, event target.EventAttachedToTarget) {
	opener := string(event.TargetInfo.OpenerID)
	if event.WaitingForDebugger && (opener == "" || !tablist.OwnedByAnotherServer(opener)) {
		cdp.Send(s, runtime.RunIfWaitingForDebugger, cdp.None{})
	}
	cdp.Send(c.root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: event.SessionID})
}

func (c *connection) detached(sessionID string) {
	s := c.sessions[sessionID]
	defer c.root.Conn.EndSession(sessionID) // Last, so that a command that fails finds the reason on the tab.
	if s == nil {
		return
	}
	c.drop(func(other *session) bool { return other == s })
	tab := s.tab
	tab.forget(s)
	if s.isTop() {
		c.drop(func(other *session) bool { return other.tab == tab && other.showsDocuments() })
		c.browser.dropTabs(func(other *Tab) bool { return other == tab })
		tab.unbind(errTabGone())
	}
}

func (c *connection) drop(hasEnded func(*session) bool) {
	for id, s := range c.sessions {
		if hasEnded(s) {
			delete(c.sessions, id)
			s.end()
		}
	}
}
