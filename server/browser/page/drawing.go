package page

import (
	"context"
	"time"
)

// AwaitDrawing waits for the page's next frame, and for what is fading or sliding in.
func (fs *Frames) AwaitDrawing(ctx context.Context, limit time.Duration) {
	fs.AwaitEffect(ctx, limit, false)
}

// AwaitEffect is AwaitDrawing after a gesture. If that was uneventful, a frame that was drawn since it is enough.
func (fs *Frames) AwaitEffect(ctx context.Context, limit time.Duration, isUneventful bool) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if page, err := fs.Page(ctx); err == nil {
		// Whatever stops it shows in the tab's state.
		_ = page.callUnlessLeaving(ctx, "quiet", map[string]bool{"is_uneventful": isUneventful}, nil)
	}
}

// AwaitChange returns soon after the page next changes, or after the limit.
func (fs *Frames) AwaitChange(ctx context.Context, limit time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if page, err := fs.Page(ctx); err == nil {
		// A new document is a change too.
		_ = page.call(ctx, "nextChange", map[string]int64{"ms": limit.Milliseconds()}, nil)
	}
}
