package browser

import (
	"context"

	"github.com/chromedp/cdproto/fetch"

	"diwall/server/browser/cdp"
	"diwall/server/browser/guard"
	"diwall/server/browser/page"
	"diwall/server/origin"
)

// HeldRequest is a request that the guard holds, with its tab.
type HeldRequest struct {
	*guard.Request
	Tab *Tab
}

// guardedTab is a tab as the guard of one of its sessions sees it. guard.Tab describes the methods.
type guardedTab struct {
	*Tab
	source cdp.Session
}

func (t guardedTab) FollowsGesture() bool { return t.activity.State().FollowsGesture }

func (t guardedTab) Place(frameID string) guard.Place {
	sites, isKnown := t.frames.SitesOfFrame(frameID)
	place := guard.Place{Page: t.Site(), Previous: t.frames.Previous(), IsTop: t.frames.IsTop(frameID), IsKnown: isKnown}
	if !place.IsTop {
		place.Frame = sites[0]
	}
	return place
}

func (t guardedTab) SiteOf(from origin.Origin) page.Site { return t.frames.SiteOf(from) }

func (t guardedTab) BeginHold() (withdrawn <-chan struct{}, end func()) {
	endHold := t.activity.BeginHold()
	t.update(func() { withdrawn = t.withdrawn })
	return withdrawn, func() {
		endHold()
		t.wake()
	}
}

func (t guardedTab) Allow(request *guard.Request) bool {
	return t.browser.host.AllowRequest(&HeldRequest{request, t.Tab})
}

func (t guardedTab) Notify(notice string) { t.browser.host.Notify(notice) }

func (t guardedTab) TakeDownload(answer fetch.EventRequestPaused) bool {
	return t.downloads.Take(t.source, answer, func() { guard.Abort(t.source, answer.RequestID) })
}

func (t guardedTab) Authenticate(challenge fetch.EventAuthRequired, answer func(fetch.AuthChallengeResponse)) {
	_, end := t.BeginHold()
	t.tasks.Go(func(ctx context.Context) {
		defer end()
		answer(t.prompts.Authenticate(ctx, challenge))
	})
}

// WithdrawHolds gives up the requests that the tab holds now: they fail, and their questions close.
func (t *Tab) WithdrawHolds() {
	t.update(func() {
		close(t.withdrawn)
		t.withdrawn = make(chan struct{})
	})
}
