package browser

import (
	"context"
	"slices"
	"time"

	cdppage "github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
)

// HandOver brings the tab forward and stops guarding it and its popups, or takes them back.
func (t *Tab) HandOver(handed bool) {
	for _, tab := range t.browser.Tabs() {
		if tab.descendsFrom(t) {
			tab.setHandedOver(handed)
		}
	}
	if handed {
		cdp.Send(t.session(), cdppage.BringToFront, cdp.None{})
	}
}

func (t *Tab) setHandedOver(handed bool) {
	t.update(func() { t.handedOver = handed })
	for _, s := range view(t, func() []*session { return slices.Clone(t.sessions) }) {
		s.takeControls(!handed)
		if s.isTop() {
			s.guarded.HandOver(handed)
		}
	}
	if handed {
		t.frames.LeaveDownloadsAlone()
	}
}

func (t *Tab) descendsFrom(other *Tab) bool {
	return t != nil && (t == other || t.opener.descendsFrom(other))
}

// HandedOver reports whether the operator has the tab.
func (t *Tab) HandedOver() bool { return view(t, func() bool { return t.handedOver }) }

// AwaitReturn reports whether the operator gave the tab back in time.
func (t *Tab) AwaitReturn(ctx context.Context, limit time.Duration) bool {
	return t.changed.Await(ctx, limit, func() bool { return !t.HandedOver() || t.Closed() })
}
