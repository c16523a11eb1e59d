package browser

import (
	"math"
	"time"

	"diwall/server/browser/cdp"
)

// drawingTime is how long after its last use a tab goes on drawing.
const drawingTime = 30 * time.Second

// keepDrawing gives the tab a viewer for a while. Without one, a tab in the background draws about one frame a second,
// which stalls its animations, its scripts that wait for a frame, and pictures. The viewer is a screencast of one pixel
// that skips every frame. It needs Browser.mu.
func (t *Tab) keepDrawing() {
	s := t.session
	if s == nil || t.orphaned {
		return
	}
	if t.drawing != nil && t.drawing.Stop() {
		t.drawing.Reset(drawingTime)
		return
	}
	s.send("Page.startScreencast", cdp.Params{"maxWidth": 1, "maxHeight": 1, "everyNthFrame": math.MaxInt32})
	var timer *time.Timer
	timer = time.AfterFunc(drawingTime, func() {
		t.locked(func() {
			if t.drawing == timer {
				s.send("Page.stopScreencast", nil)
			}
		})
	})
	t.drawing = timer
}
