package browser

import (
	"context"
	"fmt"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/browser/pilot"
	"diwall/server/fault"
	"diwall/server/origin"
)

// Tab is one of the server's tabs. Its methods that work the page need the caller to hold its turn.
type Tab struct {
	ID       string
	OpenedAt time.Time
	browser  *Browser
	targetID string
	turn     chan struct{}

	// What follows is guarded by Browser.mu.
	session *session
	// changed is closed and replaced whenever an event arrives.
	changed   chan struct{}
	withdrawn chan struct{}
	// ailment is why the page cannot answer now: a dialog, a crash, or the end of the tab.
	ailment error
	frames  map[string]*frame
	opener  *Tab
	// previous is the page before this one, or the opener: it may still send requests.
	previous   Site
	orphaned   bool
	handedOver bool
	dialog     *Dialog
	// leaving is set while the page is left without regard for its dialogs.
	leaving  bool
	chooser  *fileChooser
	activity activity
	news     News
	logs     logs
	// postedMasks is the page's last word on what to mask, sent as it posted a form.
	postedMasks *maskScan
	// namedDownloads are the addresses of links with a download attribute, with the names they ask for.
	namedDownloads map[string]string
	drawing        *time.Timer
	seat           *pilot.Seat

	// What follows belongs to whoever holds the turn.
	memory memory
}

// News is what happened in a tab besides its document changing.
type News struct {
	Popups    []*Tab
	Downloads []SavedDownload
	// FileChooser says that the page asked for a file and was given none.
	FileChooser bool
}

// addTab needs b.mu.
func (b *Browser) addTab(targetID string) *Tab {
	b.tabCount++
	tab := &Tab{
		ID: fmt.Sprintf("t%d", b.tabCount), browser: b, targetID: targetID, OpenedAt: time.Now(),
		turn: make(chan struct{}, 1), changed: make(chan struct{}), withdrawn: make(chan struct{}), frames: map[string]*frame{},
	}
	b.tabs = append(b.tabs, tab)
	return tab
}

func (t *Tab) bind(s *session, url string) {
	t.session, t.ailment, t.dialog, t.drawing, t.frames = s, nil, nil, nil, map[string]*frame{}
	if main := t.main(); t.orphaned {
		main.origin, _ = origin.Of(url)
	}
	t.signal()
}

func (t *Tab) unbind(why error) {
	t.session, t.ailment = nil, why
	t.activity.requests = nil
	t.withdrawHolds()
	if t.seat != nil {
		t.seat.Leave()
	}
	t.signal()
}

func (t *Tab) adopt(popup *Tab) {
	popup.opener, popup.previous, popup.handedOver = t, t.site(), t.handedOver
	popup.activity = t.activity.ofPopup()
	t.news.Popups = append(t.news.Popups, popup)
	t.signal()
}

// signal wakes whoever waits on the tab, or on the tab that opened it. It needs Browser.mu.
func (t *Tab) signal() {
	for tab := t; tab != nil; tab = tab.opener {
		close(tab.changed)
		tab.changed = make(chan struct{})
	}
}

// locked runs change with Browser.mu held, and wakes the waiters.
func (t *Tab) locked(change func()) {
	t.browser.mu.Lock()
	defer t.browser.mu.Unlock()
	change()
	t.signal()
}

// view returns what read finds with Browser.mu held.
func view[T any](t *Tab, read func() T) T {
	t.browser.mu.Lock()
	defer t.browser.mu.Unlock()
	return read()
}

// await reports whether the condition, tested with Browser.mu held, came true in time.
func (t *Tab) await(ctx context.Context, limit time.Duration, condition func() bool) bool {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	for {
		t.browser.mu.Lock()
		met, changed := condition(), t.changed
		t.browser.mu.Unlock()
		if met {
			return true
		}
		select {
		case <-changed:
		case <-timer.C:
			return false
		case <-ctx.Done():
			return false
		}
	}
}

// TakeTurn waits until no other call works the tab.
func (t *Tab) TakeTurn(ctx context.Context) (release func(), err error) {
	select {
	case t.turn <- struct{}{}:
		t.locked(t.keepDrawing)
		return func() { <-t.turn }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Opener returns the tab that opened this one, or nil.
func (t *Tab) Opener() *Tab { return view(t, func() *Tab { return t.opener }) }

// Orphaned reports whether a dead run left the tab.
func (t *Tab) Orphaned() bool { return view(t, func() bool { return t.orphaned }) }

// Ailment returns the refusal that working the page would meet now, or nil.
func (t *Tab) Ailment() error { return view(t, func() error { return t.ailment }) }

// TakeNews returns each popup and download once.
func (t *Tab) TakeNews() News {
	return view(t, func() (news News) {
		news, t.news = t.news, News{}
		return news
	})
}

// Closed reports whether the tab has gone.
func (t *Tab) Closed() bool { return view(t, func() bool { return t.session == nil }) }

// Close leaves the page first, so that what it sends as it unloads is still guarded, and waits for held requests.
func (t *Tab) Close(ctx context.Context) error {
	if !t.Orphaned() {
		t.unload(ctx)
	}
	if !t.await(ctx, longestHold, func() bool { return t.activity.holds == 0 }) {
		return fault.New(fault.ConfirmationExpired, "A request of this tab still waits for the operator. Close it again after the answer.")
	}
	t.discard()
	if !t.await(ctx, answerTimeout, func() bool { return t.session == nil }) {
		return errUnreachable()
	}
	return nil
}

func (t *Tab) discard() {
	if s := view(t, func() *session { return t.session }); s != nil {
		s.conn.Send("", "Target.closeTarget", cdp.Params{"targetId": t.targetID})
	}
}
