// Package picture takes pictures of a tab with its secrets painted over, and keeps a tab in the background drawing.
package picture

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	cdppage "github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/redact"
)

const captureTries = 3

// Tab is what the camera needs of its tab.
type Tab interface {
	Session() cdp.Session
	Navigating() bool
	Redactor() *redact.Redactor
}

// Camera belongs to one tab.
type Camera struct {
	tab    Tab
	frames *page.Frames
	// posted is the page's last word on what to mask, sent as it posted a form.
	posted atomic.Pointer[page.MaskScan]

	mu sync.Mutex
	// viewed is the session that is kept drawing, until the timer fires.
	viewed cdp.Session
	timer  *time.Timer
}

// New returns a tab's camera.
func New(tab Tab, frames *page.Frames) *Camera { return &Camera{tab: tab, frames: frames} }

// Handle takes in an event of one of the tab's sessions.
func (c *Camera) Handle(session cdp.Session, event cdp.Event) {
	c.frames.OnMessage(session, event, func(_ *page.Document, message page.Message) {
		if message.Masks != nil {
			c.posted.Store(message.Masks)
		}
	})
	cdp.On(event, cdppage.FrameNavigated, func(e cdppage.EventFrameNavigated) { c.frameMovedOn(string(e.Frame.ID)) })
	cdp.On(event, cdppage.FrameStoppedLoading, func(e cdppage.EventFrameStoppedLoading) {
		c.frameMovedOn(string(e.FrameID))
	})
}

func (c *Camera) frameMovedOn(frameID string) {
	if c.frames.IsTop(frameID) {
		c.ForgetPostedForm()
	}
}

// ForgetPostedForm is called when what the page said as it posted a form may no longer hold.
func (c *Camera) ForgetPostedForm() { c.posted.Store(nil) }

// Screenshot returns the view as a PNG with secrets and frames that are not admitted painted over. The paint goes on the
// pixels, out of the page's reach, and the picture counts only if nothing to hide moved while it was taken.
func (c *Camera) Screenshot(ctx context.Context, top *page.Document, admits page.Admits) ([]byte, page.Facts, error) {
	if posted := c.posted.Load(); c.tab.Navigating() {
		return c.screenshotWhileLeaving(ctx, top, posted)
	}
	before, facts, err := c.masks(ctx, top, admits)
	for range captureTries {
		var picture []byte
		var after []page.Box
		if err == nil {
			picture, err = c.capture(ctx)
		}
		if err == nil {
			after, facts, err = c.masks(ctx, top, admits)
		}
		if err != nil {
			return nil, facts, err
		}
		if slices.Equal(before, after) {
			picture, err = paint(picture, after, facts.Viewport)
			return picture, facts, err
		}
		before = after
	}
	return nil, facts, fault.New(fault.CaptureUnavailable,
		"What must be masked keeps moving. Try again when the page is still, or read it as text.")
}

// screenshotWhileLeaving uses what the page said as it posted its form, with every frame masked.
func (c *Camera) screenshotWhileLeaving(
	ctx context.Context, top *page.Document, posted *page.MaskScan,
) ([]byte, page.Facts, error) {
	if posted == nil {
		return nil, page.Facts{}, fault.New(fault.CaptureUnavailable, "The tab is between two pages. Wait for it to load.")
	}
	hidden := c.ownMasks(posted)
	for _, frame := range posted.Frames {
		hidden = append(hidden, frame.Box)
	}
	picture, err := c.capture(ctx)
	if err == nil && top.Gone() {
		err = page.ErrDocumentChanged()
	}
	if err == nil {
		picture, err = paint(picture, hidden, posted.Page.Viewport)
	}
	return picture, posted.Page, err
}

func (c *Camera) capture(ctx context.Context) ([]byte, error) {
	c.KeepDrawing()
	quickly := cdppage.CaptureScreenshotParams{OptimizeForSpeed: new(true)}
	shot, err := page.Await(ctx, c.frames, cdp.Send(c.tab.Session(), cdppage.CaptureScreenshot, quickly))
	return shot.Data, err
}

// masks returns the boxes to hide in the document and its frames.
func (c *Camera) masks(ctx context.Context, d *page.Document, admits page.Admits) ([]page.Box, page.Facts, error) {
	scan, err := d.ScanForMasks(ctx)
	if err != nil {
		return nil, scan.Page, err
	}
	var framed []page.Box
	for _, frame := range scan.Frames {
		inner, readable := c.frameMasks(ctx, d, frame.ID, admits)
		if !readable || frame.Warped {
			framed = append(framed, frame.Box)
			continue
		}
		for _, b := range inner {
			framed = append(framed, page.Box{
				frame.X + b[0]*frame.Scale, frame.Y + b[1]*frame.Scale, frame.X + b[2]*frame.Scale, frame.Y + b[3]*frame.Scale,
			})
		}
	}
	return append(framed, c.ownMasks(&scan)...), scan.Page, nil
}

func (c *Camera) frameMasks(
	ctx context.Context, parent *page.Document, id int, admits page.Admits,
) (hidden []page.Box, readable bool) {
	ctx, cancel := context.WithTimeout(ctx, page.FrameTimeout)
	defer cancel()
	inner := parent.Child(ctx, id, admits)
	if inner == nil {
		return nil, false
	}
	hidden, facts, err := c.masks(ctx, inner, admits)
	return hidden, err == nil && facts.ContentType != "application/pdf"
}

func (c *Camera) ownMasks(scan *page.MaskScan) []page.Box {
	redactor := c.tab.Redactor()
	for _, secret := range scan.Secrets {
		redactor.Remember(secret)
	}
	// The first pass lets a caption further down tell what an earlier text is.
	for _, parts := range scan.Texts {
		secretParts(redactor, parts)
	}
	hidden := slices.Clone(scan.Boxes)
	for _, parts := range scan.Texts {
		hidden = append(hidden, secretParts(redactor, parts)...)
	}
	return hidden
}

// secretParts judges the parts of a text together, as a reading does, and returns the boxes of those to hide.
func secretParts(redactor *redact.Redactor, parts []page.TextPart) (boxes []page.Box) {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text)
	}
	secrets, end := redactor.Hidden(text.String()), 0
	for _, part := range parts {
		start := end
		end += len(part.Text)
		holdsSecret := func(secret redact.Span) bool { return secret.Start < end && secret.End > start }
		if part.Box != nil && slices.ContainsFunc(secrets, holdsSecret) {
			boxes = append(boxes, *part.Box)
		}
	}
	return boxes
}
