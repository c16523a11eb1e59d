package browser

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/target"

	"diwall/server/browser/activity"
	"diwall/server/browser/cdp"
	"diwall/server/browser/concurrent"
	"diwall/server/browser/download"
	"diwall/server/browser/input"
	"diwall/server/browser/logs"
	"diwall/server/browser/page"
	"diwall/server/browser/picture"
	"diwall/server/browser/prompts"
	"diwall/server/fault"
	"diwall/server/origin"
)

// Tab is one of the server's tabs. Its methods that work the page need the caller to have its turn.
type Tab struct {
	ID       string
	OpenedAt time.Time
	*input.Gestures
	*picture.Camera
	*logs.Logs

	tabSource
	browser   *Browser
	frames    *page.Frames
	activity  *activity.Tracker
	downloads *download.Saver
	prompts   *prompts.Prompts
	// tasks owns the tab's goroutines, and ends with the tab.
	tasks *concurrent.Group
	// changed wakes after each event, and after each change to what follows.
	changed concurrent.Signal
	turn    chan struct{}

	// mu is held only to read or set what follows, never across a call.
	mu sync.Mutex
	// top is the tab's own session, and nil once that has ended. Sessions holds it and those of the tab's frames.
	top      *session
	sessions []*session
	// interruption is why the page cannot answer now: a dialog, a crash, or the end of the tab.
	interruption error
	dialog       *Dialog
	// leaving is set while the page is left without regard for its dialogs.
	leaving    bool
	handedOver bool
	withdrawn  chan struct{}
	news       News
}

// tabSource says where a tab comes from.
type tabSource struct {
	targetID string
	opener   *Tab
	// orphaned says that a dead run left it.
	orphaned bool
}

// News is what happened in a tab besides its document changing.
type News struct {
	Popups    []*Tab
	Downloads []download.Saved
	Prompts   []prompts.Notice
	// FileChooser says that the page asked for a file and was given none.
	FileChooser bool
}

func (b *Browser) newTab(number int, from tabSource) *Tab {
	t := &Tab{
		ID: fmt.Sprintf("t%d", number), OpenedAt: time.Now(), tabSource: from, browser: b, tasks: b.tasks.Child(),
		activity: activity.New(from.targetID, time.Now), turn: make(chan struct{}, 1), withdrawn: make(chan struct{}),
	}
	inside := tabInside{t}
	setting := page.Setting{Tab: inside, TabID: t.ID, TopFrameID: t.targetID, Changed: &t.changed, Served: &b.served}
	if opener := t.opener; opener != nil {
		t.activity, t.handedOver, setting.Opener = opener.activity.ForPopup(t.targetID), opener.HandedOver(), opener.Site()
	}
	t.frames = page.NewFrames(setting)
	t.downloads = download.New(inside, t.frames, t.activity, t.tasks)
	t.prompts = prompts.New(inside, t.frames)
	t.Camera, t.Logs = picture.New(inside, t.frames), logs.New(t.frames)
	t.Gestures = input.New(input.Setting{
		Tab: inside, Frames: t.frames, Changed: &t.changed, Tasks: t.tasks, Driver: b.driver,
	})
	if opener := t.opener; opener != nil {
		opener.update(func() { opener.news.Popups = append(opener.news.Popups, t) })
		opener.activity.PopupArrived()
	}
	return t
}

// update makes a change under the tab's lock, and wakes the waiters.
func (t *Tab) update(change func()) {
	defer t.wake()
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
}

// view returns what read finds under the tab's lock.
func view[T any](t *Tab, read func() T) T {
	t.mu.Lock()
	defer t.mu.Unlock()
	return read()
}

// wake wakes whoever waits on the tab, or on the tab that opened it.
func (t *Tab) wake() {
	for tab := t; tab != nil; tab = tab.opener {
		tab.changed.Wake()
	}
}

// bind gives the tab a new session: its own, or that of a frame or worker.
func (t *Tab) bind(s *session, info *target.Info) {
	switch s.kind {
	case "page":
		var shown origin.Origin
		if t.orphaned {
			shown, _ = origin.Of(info.URL)
		}
		t.update(func() { t.top, t.sessions, t.interruption, t.dialog = s, []*session{s}, nil, nil })
		t.frames.Reset(shown)
	case "iframe":
		t.update(func() { t.sessions = append(t.sessions, s) })
		t.frames.Attach(string(info.TargetID), string(info.ParentFrameID))
	}
}

func (t *Tab) forget(s *session) {
	t.frames.ForgetSession(s.Session)
	t.update(func() { t.sessions = slices.DeleteFunc(t.sessions, func(other *session) bool { return other == s }) })
}

func (t *Tab) unbind(why error) {
	t.activity.Disconnected()
	t.update(func() { t.top, t.sessions, t.interruption = nil, nil, why })
	t.WithdrawHolds()
}

func (t *Tab) topSession() *session { return view(t, func() *session { return t.top }) }

// session returns the way to the tab. Once the tab has gone, every command sent that way fails.
func (t *Tab) session() cdp.Session {
	if top := t.topSession(); top != nil {
		return top.Session
	}
	return cdp.Ended
}

func (t *Tab) isReady() bool {
	top := t.topSession()
	return top != nil && top.ready.Load()
}

// TakeTurn waits until no other call works the tab.
func (t *Tab) TakeTurn(ctx context.Context) (release func(), err error) {
	select {
	case t.turn <- struct{}{}:
		if !t.orphaned {
			t.KeepDrawing()
			t.browser.driver.Prepare()
		}
		return func() { <-t.turn }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Page returns the tab's top document, waiting out the gap between two.
func (t *Tab) Page(ctx context.Context) (*page.Document, error) { return t.frames.Page(ctx) }

// Site returns the site of the tab's page.
func (t *Tab) Site() page.Site { return t.frames.Site() }

// Texts returns all the text of each document that answers, for finding secrets in. None of it is for the model.
func (t *Tab) Texts(ctx context.Context) []string { return t.frames.Texts(ctx) }

// Opener returns the tab that opened this one, or nil.
func (t *Tab) Opener() *Tab { return t.opener }

// Orphaned reports whether a dead run left the tab.
func (t *Tab) Orphaned() bool { return t.orphaned }

// Interruption returns the refusal that working the page would meet now, or nil.
func (t *Tab) Interruption() error { return view(t, func() error { return t.interruption }) }

// TakeNews returns each popup and download once.
func (t *Tab) TakeNews() (news News) {
	t.update(func() { news, t.news = t.news, News{} })
	news.FileChooser, news.Prompts = t.TakeUnansweredChooser(), t.prompts.TakeNotices()
	return news
}

func (t *Tab) newPopups() []*Tab {
	return view(t, func() []*Tab { return slices.Clone(t.news.Popups) })
}

// Closed reports whether the tab has gone.
func (t *Tab) Closed() bool { return t.topSession() == nil }

// Close leaves the page first, so that what it sends as it unloads is still guarded, and waits for held requests.
func (t *Tab) Close(ctx context.Context) error {
	if !t.orphaned {
		t.unload(ctx)
	}
	if !t.changed.Await(ctx, longestHold, t.holdsNothing) {
		return fault.New(fault.ConfirmationExpired,
			"A request of this tab still waits for the operator. Close it again after the answer.")
	}
	t.discard()
	if !t.changed.Await(ctx, page.AnswerTimeout, t.Closed) {
		return errUnreachable()
	}
	return nil
}

func (t *Tab) discard() {
	cdp.Send(t.session().Browser(), target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(t.targetID)})
}
