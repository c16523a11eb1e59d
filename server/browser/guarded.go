package browser

import (
	"github.com/chromedp/cdproto/fetch"

	"diwall/server/browser/guard"
	"diwall/server/origin"
)

// HeldRequest is a request that the guard holds, with its tab.
type HeldRequest struct {
	guard.Request
	Tab *Tab
}

// guardedTab is a tab as the guard of one of its sessions sees it.
type guardedTab struct {
	*Tab
	session *session
}

func (t guardedTab) FollowsGesture() bool { return view(t.Tab, t.activity.followsGesture) }

func (t guardedTab) Place(frameID string) guard.Place {
	return view(t.Tab, func() guard.Place {
		place := guard.Place{Page: t.site(), Previous: t.previous, IsTop: frameID == t.targetID}
		f := t.frames[frameID]
		if place.IsKnown = f != nil; place.IsKnown && f.parent != nil {
			place.Frame = t.siteOf(f)
		}
		return place
	})
}

func (t guardedTab) SiteOf(from origin.Origin) Site {
	return view(t.Tab, func() Site { return t.browser.served.site(from) })
}

func (t guardedTab) BeginHold() (withdrawn <-chan struct{}, end func()) {
	t.locked(func() {
		t.activity.holds++
		t.activity.events++
		withdrawn = t.withdrawn
	})
	return withdrawn, func() {
		t.locked(func() {
			t.activity.holds--
			for _, awaited := range t.activity.requests {
				awaited.renew()
			}
		})
	}
}

func (t guardedTab) Allow(request guard.Request) bool {
	return t.browser.host.AllowRequest(&HeldRequest{request, t.Tab})
}

func (t guardedTab) TakeDownload(answer fetch.EventRequestPaused) (taken bool) {
	t.locked(func() { taken = t.session.takeDownload(answer) })
	return taken
}

// WithdrawHolds gives up the requests that the tab holds now: they fail, and their questions close.
func (t *Tab) WithdrawHolds() { t.locked(t.withdrawHolds) }

func (t *Tab) withdrawHolds() {
	close(t.withdrawn)
	t.withdrawn = make(chan struct{})
}
