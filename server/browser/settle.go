package browser

import (
	"context"
	"time"
)

const (
	// settleLimit bounds the wait after a gesture, apart from the time that the operator takes.
	settleLimit = 10 * time.Second
	// A new page gets this long to parse, and then this long for what it loads, so that an endless one returns promptly.
	parsePatience = 3 * time.Second
	loadPatience  = 1500 * time.Millisecond
	// longestHold exceeds the longest wait for an operator's answer, evidence included.
	longestHold = 2 * time.Minute
)

// Begin starts to follow what the next step sets going. A gesture also earns the downloads that follow it.
func (t *Tab) Begin(gesture bool) {
	t.memory.untoldSteps++
	t.locked(func() {
		t.activity.begin()
		t.postedMasks = nil
		if gesture {
			t.activity.gestureAt = time.Now()
		}
	})
}

// End stops following.
func (t *Tab) End() {
	t.locked(func() {
		for _, tab := range append([]*Tab{t}, t.news.Popups...) {
			tab.activity.watching = false
		}
	})
}

// Settle waits until the requests, navigation, popups and downloads since Begin are over and the page has drawn their
// effect. It reports whether that happened within the limit.
func (t *Tab) Settle(ctx context.Context) bool {
	deadline := time.Now().Add(settleLimit)
	for drawn := -1; ctx.Err() == nil; {
		t.browser.mu.Lock()
		held, busyUntil, events, ailing := t.isHolding(), t.busyUntil(), t.activity.events, t.ailment != nil
		t.browser.mu.Unlock()
		switch {
		case held:
			started := time.Now()
			t.await(ctx, longestHold, func() bool { return !t.isHolding() })
			deadline, drawn = deadline.Add(time.Since(started)), -1
		case ailing:
			return true
		case time.Now().After(deadline):
			return false
		case time.Now().Before(busyUntil):
			t.await(ctx, min(time.Until(busyUntil), time.Until(deadline)), func() bool {
				return t.isHolding() || t.ailment != nil || t.busyUntil().Before(busyUntil)
			})
			drawn = -1
		case drawn == events:
			return true
		default:
			drawn = events
			t.awaitDrawing(ctx, deadline)
		}
	}
	return false
}

func (t *Tab) awaitDrawing(ctx context.Context, deadline time.Time) {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	if page, err := t.Page(ctx); err == nil {
		_ = page.callUnlessLeaving(ctx, "quiet", nil, nil) // Whatever stops it shows in the tab's state.
	}
}

// isHolding needs Browser.mu, as does busyUntil.
func (t *Tab) isHolding() bool {
	for _, popup := range t.news.Popups {
		if popup.isHolding() {
			return true
		}
	}
	return t.activity.holds > 0
}

// busyUntil returns when the tab's present work will have been waited for long enough.
func (t *Tab) busyUntil() time.Time {
	a := &t.activity
	if t.ailment != nil {
		return time.Time{}
	}
	if a.navigating || a.downloads > 0 {
		return time.Now().Add(settleLimit)
	}
	var until time.Time
	extend := func(to time.Time) {
		if to.After(until) {
			until = to
		}
	}
	for _, request := range a.requests {
		extend(request.expires)
	}
	if !a.committedAt.IsZero() {
		if limit := a.committedAt.Add(loadPatience); a.loading || until.After(limit) {
			until = limit
		}
		if a.parsing {
			until = a.committedAt.Add(parsePatience)
		}
	}
	extend(a.wantedTab.until)
	for _, popup := range t.news.Popups {
		extend(popup.busyUntil())
	}
	return until
}

// Loaded reports whether the page has finished loading.
func (t *Tab) Loaded() bool {
	return view(t, func() bool { return !t.activity.navigating && !t.activity.loading })
}

// Navigating reports whether the tab waits for its next page, during which the present one cannot be read.
func (t *Tab) Navigating() bool { return view(t, t.isNavigating) }

// AwaitLoad reports whether the page finished loading in time.
func (t *Tab) AwaitLoad(ctx context.Context, limit time.Duration) bool {
	t.await(ctx, limit, func() bool { return t.ailment != nil || !t.activity.navigating && !t.activity.loading })
	return t.Loaded()
}

// AwaitChange returns soon after the page next changes, or after the limit.
func (t *Tab) AwaitChange(ctx context.Context, limit time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if page, err := t.Page(ctx); err == nil {
		_ = page.call(ctx, "nextChange", map[string]int64{"ms": limit.Milliseconds()}, nil) // A new document is a change too.
	}
}
