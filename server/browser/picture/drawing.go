package picture

import (
	"math"
	"time"

	cdppage "github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
)

// drawingTime is how long after its last use a tab goes on drawing.
const drawingTime = 30 * time.Second

// KeepDrawing gives the tab a viewer for a while. Without one, a tab in the background draws about one frame a second,
// which stalls its animations, its scripts that wait for a frame, and pictures. The viewer is a screencast of one pixel
// that skips every frame.
func (c *Camera) KeepDrawing() {
	c.mu.Lock() // It orders a start after a stop, and nothing else takes it.
	defer c.mu.Unlock()
	session := c.tab.Session()
	if c.viewed == session && c.timer != nil && c.timer.Stop() {
		c.timer.Reset(drawingTime)
		return
	}
	cdp.Send(session, cdppage.StartScreencast, cdppage.StartScreencastParams{
		MaxWidth: 1, MaxHeight: 1, EveryNthFrame: math.MaxInt32,
	})
	var timer *time.Timer
	timer = time.AfterFunc(drawingTime, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.timer == timer {
			cdp.Send(session, cdppage.StopScreencast, cdp.None{})
		}
	})
	c.viewed, c.timer = session, timer
}
