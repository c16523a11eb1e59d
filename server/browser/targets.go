package browser

import (
	"encoding/json"
	"slices"

	"diwall/server/browser/cdp"
	"diwall/server/browser/guard"
	"diwall/server/browser/page/script"
	"diwall/server/origin"
)

// session is a DevTools session on a tab, or on one of its cross-site frames or workers.
type session struct {
	id      string
	conn    *cdp.Conn
	guarded *guard.Target
	tab     *Tab
	isPage  bool
	ready   bool
}

func (s *session) send(method string, params cdp.Params) <-chan cdp.Reply {
	return s.conn.Send(s.id, method, params)
}

func (s *session) typed() cdp.Session { return cdp.Session{Conn: s.conn, ID: s.id} }

// on adapts a handler of decoded parameters.
func on[P any](handle func(*session, P)) func(*session, json.RawMessage) {
	return func(s *session, raw json.RawMessage) {
		var params P
		if json.Unmarshal(raw, &params) == nil {
			handle(s, params)
		}
	}
}

// sessionEvents are called in order, with Browser.mu held. One of the Network domain must be among the keeper's networkEvents.
var sessionEvents = map[string]func(*session, json.RawMessage){
	"Page.frameAttached":                on((*session).frameAttached),
	"Page.frameDetached":                on((*session).frameDetached),
	"Page.frameNavigated":               on((*session).frameNavigated),
	"Page.frameRequestedNavigation":     on((*session).navigationRequested),
	"Page.frameStartedNavigating":       on((*session).navigationStarted),
	"Page.navigatedWithinDocument":      on((*session).navigatedWithinDocument),
	"Page.frameStoppedLoading":          on((*session).stoppedLoading),
	"Page.domContentEventFired":         on((*session).contentLoaded),
	"Page.windowOpen":                   on((*session).windowOpening),
	"Page.javascriptDialogOpening":      on((*session).dialogOpened),
	"Page.javascriptDialogClosed":       on((*session).dialogClosed),
	"Page.fileChooserOpened":            on((*session).fileChooserOpened),
	"Page.downloadWillBegin":            on((*session).downloadSlipped),
	"Runtime.executionContextCreated":   on((*session).contextCreated),
	"Runtime.executionContextDestroyed": on((*session).contextDestroyed),
	"Runtime.executionContextsCleared":  on((*session).contextsCleared),
	"Runtime.bindingCalled":             on((*session).scriptSpoke),
	"Runtime.consoleAPICalled":          on((*session).consoleCalled),
	"Runtime.exceptionThrown":           on((*session).exceptionThrown),
	"Network.requestWillBeSent":         on((*session).requestStarted),
	"Network.responseReceived":          on((*session).responseReceived),
	"Network.loadingFinished":           on((*session).requestEnded),
	"Network.loadingFailed":             on((*session).requestEnded),
	"Inspector.targetCrashed":           on((*session).crashed),
}

type attachment struct {
	SessionID          string
	WaitingForDebugger bool
	TargetInfo         struct{ TargetID, Type, URL, OpenerID, ParentFrameID string }
}

func (b *Browser) handle(conn *cdp.Conn, event cdp.Event) {
	b.mu.Lock()
	s := b.sessions[event.Session]
	b.mu.Unlock()
	if s != nil && s.conn == conn && s.guarded != nil {
		s.guarded.Handle(event)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.conn != conn {
		return
	}
	source := b.sessions[event.Session]
	if handle, ok := sessionEvents[event.Method]; ok && source != nil {
		handle(source, event.Params)
		source.tab.signal()
		return
	}
	var target attachment
	if event.Method == "Target.attachedToTarget" && json.Unmarshal(event.Params, &target) == nil {
		b.attached(source, target)
	} else if event.Method == "Target.detachedFromTarget" && json.Unmarshal(event.Params, &target) == nil {
		b.detached(target.SessionID)
	}
}

func (b *Browser) attached(parent *session, target attachment) {
	info := target.TargetInfo
	s := &session{id: target.SessionID, conn: b.conn, isPage: info.Type == "page" || info.Type == "iframe"}
	switch {
	case parent != nil:
		s.tab = parent.tab
	case info.Type == "shared_worker" && target.WaitingForDebugger:
		s.tab = b.tabShowing(info.URL)
	case info.Type == "page":
		if s.tab = b.ownerOf(target); s.tab != nil {
			s.tab.bind(s, info.URL)
		}
	}
	if s.tab == nil {
		release(s, target)
		return
	}
	b.sessions[s.id] = s
	if info.Type == "iframe" {
		s.tab.frame(info.TargetID, info.ParentFrameID)
	}
	if !s.tab.orphaned {
		s.prepare(info.Type)
	}
}

// ownerOf returns the tab that a page is or becomes, or nil for one that is not the server's.
func (b *Browser) ownerOf(target attachment) *Tab {
	info := target.TargetInfo
	if tab := b.tabWhere(func(tab *Tab) bool { return tab.targetID == info.TargetID }); tab != nil {
		if tab.session != nil {
			return nil
		}
		return tab
	}
	opener := b.tabWhere(func(tab *Tab) bool {
		return !tab.orphaned && target.WaitingForDebugger &&
			(tab.targetID == info.OpenerID || info.OpenerID == "" && tab.activity.askedForTab(info.URL))
	})
	if opener == nil {
		return nil
	}
	if len(b.tabs) >= MaxTabs {
		b.conn.Send("", "Target.closeTarget", cdp.Params{"targetId": info.TargetID})
		return nil
	}
	popup := b.addTab(info.TargetID)
	opener.adopt(popup)
	b.recordTabs()
	return popup
}

func (b *Browser) tabWhere(matches func(*Tab) bool) *Tab {
	if at := slices.IndexFunc(b.tabs, matches); at >= 0 {
		return b.tabs[at]
	}
	return nil
}

// tabShowing finds whose a new shared worker is. Chromium does not say, so it is the tab that shows its origin.
func (b *Browser) tabShowing(url string) *Tab {
	wanted, ok := origin.Of(url)
	return b.tabWhere(func(tab *Tab) bool {
		for _, frame := range tab.frames {
			if ok && frame.origin == wanted {
				return true
			}
		}
		return false
	})
}

// release lets go of a target that is not the server's. Another server resumes its own popup once it guards it.
func release(s *session, target attachment) {
	if opener := target.TargetInfo.OpenerID; target.WaitingForDebugger && (opener == "" || !ownedByAnotherServer(opener)) {
		s.send("Runtime.runIfWaitingForDebugger", nil)
	}
	s.conn.Send("", "Target.detachFromTarget", cdp.Params{"sessionId": s.id})
}

// prepare puts the guard on a target before it runs.
func (s *session) prepare(kind string) {
	s.guarded = s.tab.browser.guard.Protect(s.typed(), kind, guardedTab{s.tab, s})
	s.send("Target.setAutoAttach", cdp.Params{
		"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true,
		"filter": []cdp.Params{{"type": "iframe"}, {"type": "worker"}},
	})
	var frames <-chan cdp.Reply
	if s.isPage {
		s.send("Page.enable", nil)
		s.send("Page.setPrerenderingAllowed", cdp.Params{"isAllowed": false})
		s.send("Runtime.addBinding", cdp.Params{"name": bindingName, "executionContextName": worldName})
		s.send("Runtime.enable", nil)
		s.send("Page.addScriptToEvaluateOnNewDocument", cdp.Params{"source": script.Source(), "worldName": worldName, "runImmediately": true})
		s.takeControls(!s.tab.handedOver)
		frames = s.send("Page.getFrameTree", nil)
	}
	s.guarded.Resume()
	if frames != nil {
		go s.learnFrames(frames)
	}
}

// takeControls makes a background tab behave as if in front, and keeps the system's file chooser shut.
func (s *session) takeControls(taken bool) {
	s.send("Emulation.setFocusEmulationEnabled", cdp.Params{"enabled": taken})
	s.send("Page.setInterceptFileChooserDialog", cdp.Params{"enabled": taken})
}

func (b *Browser) detached(sessionID string) {
	b.conn.EndSession(sessionID)
	s := b.sessions[sessionID]
	if s == nil {
		return
	}
	delete(b.sessions, sessionID)
	tab := s.tab
	s.contextsCleared(struct{}{})
	if tab.session == s {
		tab.unbind(errTabGone())
		b.tabs = slices.DeleteFunc(b.tabs, func(other *Tab) bool { return other == tab })
		for id, other := range b.sessions {
			if other.tab == tab && other.isPage {
				delete(b.sessions, id)
			}
		}
		b.recordTabs()
	}
	tab.signal()
}
