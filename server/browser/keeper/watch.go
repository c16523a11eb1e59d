package keeper

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"diwall/server/browser/cdp"
	"diwall/server/browser/guard"
	"diwall/server/browser/tablist"
)

// answerPatience is how long the watch waits for a page, which may hang or show a dialog.
const answerPatience = 2 * time.Second

// watch guards the tabs that the server has left.
type watch struct {
	browser cdp.Session
	guard   *guard.Guard
	// open counts the tabs that are neither closed nor in a person's hands.
	open sync.WaitGroup

	mu sync.Mutex
	// tabs gives the tab of each session. A shared worker counts as a tab that nobody can use.
	tabs map[string]*leftTab
}

// watchTabs takes over the server's sessions, and returns when no tab needs the guard any more or life ends.
func watchTabs(life context.Context, conn *cdp.Conn, messages io.Reader, left *state) {
	w := &watch{browser: cdp.Session{Conn: conn}, guard: guard.New(), tabs: map[string]*leftTab{}}
	for id, session := range left.paused {
		guard.Abort(w.session(session), id)
	}
	sharedWorkers := w.takeOver(left)
	go conn.Listen(messages, w.handle)

	allLeft := make(chan struct{})
	go func() { w.open.Wait(); close(allLeft) }()
	select {
	case <-allLeft:
		for _, worker := range sharedWorkers {
			worker.release()
		}
	case <-life.Done():
	}
	ctx, cancel := context.WithTimeout(context.Background(), answerPatience)
	defer cancel()
	_, _ = cdp.Call(ctx, w.browser, browser.GetVersion, cdp.None{}) // Every refusal has then been taken.
}

func (w *watch) session(id string) cdp.Session { return cdp.Session{Conn: w.browser.Conn, ID: id} }

func (w *watch) detach(id string) {
	cdp.Send(w.browser, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: target.SessionID(id)})
}

func (w *watch) takeOver(left *state) (sharedWorkers []*leftTab) {
	tabs := map[*session]*leftTab{}
	for _, s := range left.sessions {
		switch {
		case s.parent != nil:
		case left.isServers(s):
			tabs[s] = newLeftTab(w, s)
		default:
			cdp.Send(w.session(s.id), runtime.RunIfWaitingForDebugger, cdp.None{})
			w.detach(s.id)
		}
	}
	for _, s := range left.sessions {
		if tab := tabs[s.root()]; tab != nil {
			w.add(tab, s.id, s.kind)
		}
	}
	for root, tab := range tabs {
		if root.kind != "page" {
			sharedWorkers = append(sharedWorkers, tab)
			continue
		}
		w.open.Go(func() { <-tab.done })
		if root.standing == guard.HandedOver {
			go tab.release()
		} else if left.hasRefusal(root) {
			go tab.close()
		}
	}
	return sharedWorkers
}

func (w *watch) add(tab *leftTab, sessionID, kind string) {
	w.mu.Lock()
	w.tabs[sessionID] = tab
	w.mu.Unlock()
	tab.protect(w.session(sessionID), kind)
}

func (w *watch) tabOf(sessionID string) *leftTab {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tabs[sessionID]
}

func (w *watch) handle(event cdp.Event) {
	cdp.On(event, target.DetachedFromTarget, w.detached)
	if event.Session == "" {
		cdp.On(event, target.AttachedToTarget, w.opened)
	}
	tab := w.tabOf(event.Session)
	if tab == nil {
		return
	}
	cdp.On(event, target.AttachedToTarget, func(child target.EventAttachedToTarget) {
		w.add(tab, string(child.SessionID), child.TargetInfo.Type)
	})
	tab.handle(event)
}

// opened guards the popup of a tab that is left, and lets any other new page go. A server resumes its own popups.
func (w *watch) opened(event target.EventAttachedToTarget) {
	id, info := string(event.SessionID), event.TargetInfo
	opener := string(info.OpenerID)
	if info.Type == "page" && w.guards(opener) {
		popup := newLeftTab(w, &session{id: id, targetID: string(info.TargetID)})
		w.open.Go(func() { <-popup.done })
		w.add(popup, id, info.Type)
		return
	}
	if opener == "" || !tablist.OwnedByAnotherServer(opener) {
		cdp.Send(w.session(id), runtime.RunIfWaitingForDebugger, cdp.None{})
	}
	w.detach(id)
}

func (w *watch) guards(targetID string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, tab := range w.tabs {
		if tab.targetID == targetID && !tab.HandedOver() {
			return true
		}
	}
	return false
}

func (w *watch) detached(event target.EventDetachedFromTarget) {
	id := string(event.SessionID)
	w.browser.Conn.EndSession(id)
	if tab := w.tabOf(id); tab != nil {
		tab.forget(id)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.tabs, id)
}
