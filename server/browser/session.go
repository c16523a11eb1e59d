package browser

import (
	"context"
	"sync/atomic"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"diwall/server/browser/cdp"
	"diwall/server/browser/guard"
	"diwall/server/browser/prompts"
	"diwall/server/fault"
)

// session is a DevTools session on a tab, or on one of its cross-site frames or workers.
type session struct {
	cdp.Session
	// kind is DevTools' type of the target.
	kind  string
	tab   *Tab
	guard *guard.Guard
	// guarded is set before the tab knows the session, and is nil for an orphaned tab.
	guarded *guard.Target
	ready   atomic.Bool
}

func (s *session) isTop() bool { return s.kind == "page" }

func (s *session) showsDocuments() bool { return s.kind == "page" || s.kind == "iframe" }

// protect puts the guard on a target that has not run yet.
func (s *session) protect() {
	s.guarded = s.guard.Protect(s.Session, s.kind, guardedTab{s.tab, s.Session})
	if s.isTop() && s.tab.opener != nil {
		s.guarded.MayCloseItself()
	}
}

func (s *session) end() {
	if s.guarded != nil {
		s.guarded.Close()
	}
}

// prepare puts the script on a guarded target, and lets it run.
func (s *session) prepare() {
	tab := s.tab
	defer s.guarded.Resume()
	cdp.Send(s.Session, target.SetAutoAttach, pauseNew("iframe", "worker"))
	if !s.showsDocuments() {
		return
	}
	cdp.Send(s.Session, cdppage.SetPrerenderingAllowed, cdppage.SetPrerenderingAllowedParams{IsAllowed: false})
	s.takeControls(!tab.HandedOver())
	learnFrames := tab.frames.Prepare(s.Session)
	prompts.Prepare(s.Session)
	tab.tasks.Go(func(ctx context.Context) {
		s.ready.Store(learnFrames(ctx) == nil)
		tab.wake()
	})
}

// takeControls makes a background tab behave as if in front, and keeps the system's file chooser shut.
func (s *session) takeControls(taken bool) {
	cdp.Send(s.Session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: taken})
	cdp.Send(s.Session, cdppage.SetInterceptFileChooserDialog, cdppage.SetInterceptFileChooserDialogParams{Enabled: taken})
}

// handle gives an event to each part of the tab.
func (s *session) handle(event cdp.Event) {
	tab := s.tab
	defer tab.wake()
	tab.frames.Handle(s.Session, event)
	tab.activity.Handle(event, s.isTop())
	if s.guarded != nil {
		s.guarded.Handle(event)
	}
	tab.downloads.Handle(s.Session, event)
	tab.prompts.Handle(s.Session, event)
	tab.Camera.Handle(s.Session, event)
	tab.Gestures.Handle(s.Session, event)
	if tab.browser.keepsLogs && !tab.HandedOver() {
		tab.Logs.Handle(s.Session, event)
	}
	cdp.On(event, cdppage.JavascriptDialogOpening, s.dialogOpened)
	cdp.On(event, cdppage.JavascriptDialogClosed, tab.dialogClosed)
	cdp.On(event, inspector.TargetCrashed, s.crashed)
}

var errCrashed error = fault.New(fault.BrowserUnreachable,
	"The tab crashed. Load a page in it with navigate, or close it.")

func (s *session) crashed(inspector.EventTargetCrashed) {
	s.tab.frames.ForgetSession(s.Session)
	if s.isTop() {
		s.tab.update(func() { s.tab.interruption = errCrashed })
	}
	s.Conn.EndSession(s.ID)
}
