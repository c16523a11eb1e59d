package browser

import (
	"context"
	"errors"
	"regexp"
	"sync"
	"time"

	cdppage "github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page"
	"diwall/server/fault"
)

const (
	commitTimeout = 30 * time.Second
	unloadTimeout = 2 * time.Second
	// unloadGrace lets what a page sends as it goes reach the guard before the tab, and so the guard, is gone.
	unloadGrace = 100 * time.Millisecond
)

var networkError = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^net::[A-Z0-9_]+$`) })

// Navigate goes to an http or https address and waits for the page to commit.
func (t *Tab) Navigate(ctx context.Context, url string) error {
	result, err := arrive(ctx, t, cdp.Send(t.leave(), cdppage.Navigate, cdppage.NavigateParams{URL: url}))
	isDownload := t.activity.State().Downloads > 0 || view(t, func() bool { return len(t.news.Downloads) > 0 })
	if err != nil || result.ErrorText == "" || isDownload {
		return err
	}
	t.changed.Await(ctx, unloadTimeout, func() bool { return !t.Navigating() })
	return fault.New(fault.NavigationFailed, "The page could not be loaded (%s). Check the address, or try again.",
		networkError().FindString(result.ErrorText))
}

// Reload loads the page again.
func (t *Tab) Reload(ctx context.Context) error {
	_, err := arrive(ctx, t, cdp.Send(t.leave(), cdppage.Reload, cdppage.ReloadParams{}))
	return err
}

// ReloadPosts reports whether a reload would send a form again.
func (t *Tab) ReloadPosts() bool { return t.activity.State().Posted }

// HistoryEntry is a page that the tab has shown.
type HistoryEntry struct {
	ID  int64
	URL string
}

// History returns the entry that many steps from the present one.
func (t *Tab) History(ctx context.Context, steps int) (HistoryEntry, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, page.AnswerTimeout, errUnreachable())
	defer cancel()
	history, err := cdp.Call(ctx, t.session(), cdppage.GetNavigationHistory, cdp.None{})
	if err != nil {
		return HistoryEntry{}, t.frames.Explain(err)
	}
	at := int(history.CurrentIndex) + steps
	if at < 0 || at >= len(history.Entries) || history.Entries[at].URL == "about:blank" {
		return HistoryEntry{}, fault.New(fault.NavigationFailed, "The tab has no page in that direction. Give a url instead.")
	}
	return HistoryEntry{history.Entries[at].ID, history.Entries[at].URL}, nil
}

// Revisit goes to an entry of the tab's history.
func (t *Tab) Revisit(ctx context.Context, entry HistoryEntry) error {
	to := cdppage.NavigateToHistoryEntryParams{EntryID: entry.ID}
	_, err := arrive(ctx, t, cdp.Send(t.leave(), cdppage.NavigateToHistoryEntry, to))
	return err
}

// leave readies the tab for a navigation, and returns the session to start it on.
func (t *Tab) leave() cdp.Session {
	t.activity.Leave()
	t.update(func() {
		if errors.Is(t.interruption, errCrashed) {
			t.interruption = nil
		}
	})
	return t.session()
}

// arrive waits until a navigation commits, fails, or meets a dialog.
func arrive[R any](ctx context.Context, t *Tab, navigation cdp.Pending[R]) (result R, err error) {
	answered := make(chan cdp.Reply, 1)
	t.tasks.Go(func(life context.Context) {
		defer t.wake()
		select {
		case reply := <-navigation:
			if reply.Err != nil {
				t.activity.SetNavigating(false)
			}
			answered <- reply
		case <-life.Done():
		}
	})
	var interruption error
	isOver := func() bool {
		interruption = t.Interruption()
		return interruption != nil || len(answered) > 0 && !t.Navigating()
	}
	for !t.changed.Await(ctx, commitTimeout, isOver) {
		if ctx.Err() != nil || !t.isHolding() {
			cdp.Send(t.session(), cdppage.StopLoading, cdp.None{})
			return result, fault.New(fault.NavigationFailed,
				"The site did not answer within %d s. Try again later.", int(commitTimeout.Seconds()))
		}
	}
	if t.Dialog() != nil {
		return result, nil
	}
	if interruption != nil {
		return result, interruption
	}
	if result, err = navigation.Decode(<-answered); err != nil {
		return result, fault.New(fault.NavigationFailed, "The browser refused to go there. Check the address.")
	}
	return result, nil
}

// unload takes the tab to a blank page, whatever the page's dialogs say.
func (t *Tab) unload(ctx context.Context) {
	if !t.changed.Await(ctx, longestHold, t.holdsNothing) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, unloadTimeout)
	defer cancel()
	// A page that will not go is closed all the same.
	_ = t.PushPastDialogs(ctx, func() error { return t.Navigate(ctx, "about:blank") })
	t.changed.Await(ctx, unloadGrace, func() bool { return !t.holdsNothing() })
}
