package browser

import (
	"context"
	"time"
)

// HandOver brings the tab forward and stops guarding it and its popups, or takes them back.
func (t *Tab) HandOver(handed bool) {
	t.locked(func() {
		for _, s := range t.browser.sessions {
			if s.tab.descendsFrom(t) {
				s.tab.handedOver = handed
				if s.isPage {
					s.takeControls(!handed)
				}
				if handed {
					s.tab.endLeases()
				}
			}
		}
	})
	if handed {
		t.command("Page.bringToFront", nil)
	}
}

func (t *Tab) descendsFrom(other *Tab) bool {
	return t != nil && (t == other || t.opener.descendsFrom(other))
}

// HandedOver reports whether the operator has the tab.
func (t *Tab) HandedOver() bool { return view(t, func() bool { return t.handedOver }) }

// AwaitReturn reports whether the operator gave the tab back in time.
func (t *Tab) AwaitReturn(ctx context.Context, limit time.Duration) bool {
	return t.await(ctx, limit, func() bool { return !t.handedOver || t.session == nil })
}
