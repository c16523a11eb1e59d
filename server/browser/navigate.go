package browser

import (
	"context"
	"errors"
	"regexp"
	"sync"
	"time"

	"diwall/server/browser/cdp"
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
	var result struct{ ErrorText string }
	if err := t.leave(ctx, "Page.navigate", cdp.Params{"url": url}, &result); err != nil {
		return err
	}
	isDownload := view(t, func() bool { return t.activity.downloads+len(t.news.Downloads) > 0 })
	if result.ErrorText == "" || isDownload {
		return nil
	}
	t.await(ctx, unloadTimeout, func() bool { return !t.activity.navigating })
	return fault.New(fault.NavigationFailed, "The page could not be loaded (%s). Check the address, or try again.", networkError().FindString(result.ErrorText))
}

// Reload loads the page again.
func (t *Tab) Reload(ctx context.Context) error {
	return t.leave(ctx, "Page.reload", nil, nil)
}

// ReloadPosts reports whether a reload would send a form again.
func (t *Tab) ReloadPosts() bool { return view(t, func() bool { return t.activity.posted }) }

// HistoryEntry is a page that the tab has shown.
type HistoryEntry struct {
	ID  int
	URL string
}

// History returns the entry that many steps from the present one.
func (t *Tab) History(ctx context.Context, steps int) (HistoryEntry, error) {
	var history struct {
		CurrentIndex int
		Entries      []HistoryEntry
	}
	reply, err := t.askBrowser(ctx, "Page.getNavigationHistory", nil)
	if err == nil {
		err = t.decode(reply, &history)
	}
	if err != nil {
		return HistoryEntry{}, err
	}
	if at := history.CurrentIndex + steps; at >= 0 && at < len(history.Entries) && history.Entries[at].URL != "about:blank" {
		return history.Entries[at], nil
	}
	return HistoryEntry{}, fault.New(fault.NavigationFailed, "The tab has no page in that direction. Give a url instead.")
}

// Revisit goes to an entry of the tab's history.
func (t *Tab) Revisit(ctx context.Context, entry HistoryEntry) error {
	return t.leave(ctx, "Page.navigateToHistoryEntry", cdp.Params{"entryId": entry.ID}, nil)
}

// leave starts a navigation and waits until it commits, fails, or meets a dialog.
func (t *Tab) leave(ctx context.Context, method string, params cdp.Params, out any) error {
	t.locked(func() {
		if errors.Is(t.ailment, errCrashed) {
			t.ailment = nil
		}
		t.activity.navigating, t.activity.gestureAt = true, time.Time{}
	})
	pending := t.command(method, params)
	answered := make(chan cdp.Reply, 1)
	go func() {
		reply := <-pending
		t.locked(func() {
			answered <- reply
			t.activity.navigating = t.activity.navigating && reply.Err == nil
		})
	}()
	over := func() bool { return t.ailment != nil || len(answered) > 0 && !t.activity.navigating }
	for !t.await(ctx, commitTimeout, over) {
		if ctx.Err() != nil || !view(t, t.isHolding) {
			t.command("Page.stopLoading", nil)
			return fault.New(fault.NavigationFailed, "The site did not answer within %d s. Try again later.", int(commitTimeout.Seconds()))
		}
	}
	if t.Dialog() != nil {
		return nil
	}
	if err := t.Ailment(); err != nil {
		return err
	}
	if (<-answered).Into(out) != nil {
		return fault.New(fault.NavigationFailed, "The browser refused to go there. Check the address.")
	}
	return nil
}

// unload takes the tab to a blank page, whatever the page's dialogs say.
func (t *Tab) unload(ctx context.Context) {
	if !t.await(ctx, longestHold, func() bool { return t.activity.holds == 0 }) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, unloadTimeout)
	defer cancel()
	_ = t.PushPastDialogs(ctx, func() error { return t.Navigate(ctx, "about:blank") }) // A page that will not go is closed all the same.
	t.await(ctx, unloadGrace, func() bool { return t.activity.holds > 0 })
}
