package browser

import (
	"context"
	"slices"
	"time"

	"diwall/server/browser/activity"
	"diwall/server/browser/page"
)

// longestHold exceeds the longest wait for an operator's answer, evidence included.
const longestHold = 2 * time.Minute

// Begin starts to follow what the next step sets going. Downloads that follow a gesture are saved.
func (t *Tab) Begin(gesture bool) {
	t.frames.BeginStep()
	t.prompts.BeginStep()
	t.ForgetPostedForm()
	if top := t.topSession(); gesture && top != nil && t.Interruption() == nil {
		ctx, cancel := context.WithTimeout(t.tasks.Context(), page.FrameTimeout)
		defer cancel()
		top.guarded.BeforeGesture(ctx)
	}
	t.activity.Begin(gesture)
}

// End stops following.
func (t *Tab) End() {
	for _, tab := range append(t.newPopups(), t) {
		tab.activity.End()
	}
}

// Settle waits until the requests, navigation, popups and downloads since Begin are over and the page has drawn their
// effect. It reports whether that happened within the limit.
func (t *Tab) Settle(ctx context.Context) bool {
	deadline := time.Now().Add(activity.Limit)
	for drawn := -1; ctx.Err() == nil; {
		// Whatever starts while this looks is counted in the events, so they are read last.
		held, busyUntil, state := t.isHolding(), t.busyUntil(), t.activity.State()
		switch {
		case held:
			started := time.Now()
			t.changed.Await(ctx, longestHold, func() bool { return !t.isHolding() })
			deadline, drawn = deadline.Add(time.Since(started)), -1
		case t.Interruption() != nil:
			return true
		case time.Now().After(deadline):
			return false
		case time.Now().Before(busyUntil):
			t.changed.Await(ctx, min(time.Until(busyUntil), time.Until(deadline)), func() bool {
				return t.isHolding() || t.busyUntil().Before(busyUntil)
			})
			drawn = -1
		case drawn == state.Events:
			return true
		default:
			drawn = state.Events
			t.frames.AwaitEffect(ctx, time.Until(deadline), state.IsUneventful)
		}
	}
	return false
}

func (t *Tab) holdsNothing() bool { return t.activity.State().Holds == 0 }

// isHolding counts the requests of the tab's new popups too, as busyUntil counts their work.
func (t *Tab) isHolding() bool {
	return !t.holdsNothing() || slices.ContainsFunc(t.newPopups(), (*Tab).isHolding)
}

func (t *Tab) busyUntil() (until time.Time) {
	if t.Interruption() != nil {
		return until
	}
	until = t.activity.State().BusyUntil
	for _, popup := range t.newPopups() {
		until = activity.Later(until, popup.busyUntil())
	}
	return until
}

// Loaded reports whether the page has finished loading.
func (t *Tab) Loaded() bool {
	state := t.activity.State()
	return !state.Navigating && !state.Loading
}

// Navigating reports whether the tab waits for its next page, during which the present one cannot be read.
func (t *Tab) Navigating() bool { return t.activity.State().Navigating }

// AwaitLoad reports whether the page finished loading in time.
func (t *Tab) AwaitLoad(ctx context.Context, limit time.Duration) bool {
	t.changed.Await(ctx, limit, func() bool { return t.Interruption() != nil || t.Loaded() })
	return t.Loaded()
}

// TakePageNews returns what the page did that no reading shows.
func (t *Tab) TakePageNews(admits page.Admits) page.News { return t.frames.TakeNews(admits) }

// AwaitChange returns soon after the page next changes, or after the limit.
func (t *Tab) AwaitChange(ctx context.Context, limit time.Duration) { t.frames.AwaitChange(ctx, limit) }
