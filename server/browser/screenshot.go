package browser

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
)

const (
	longestImageSide = 1568
	captureTries     = 3
	// maskMargin covers glyphs that overhang their box, in CSS pixels.
	maskMargin = 2
)

// box is left, top, right and bottom, in CSS pixels.
type box [4]float64

// maskScan is the answer of scanForMasks in page/masks.js.
type maskScan struct {
	Boxes []box
	Texts []struct {
		Text  string
		Boxes []box
	}
	Frames []struct {
		ID          int
		Box         box
		X, Y, Scale float64
		Warped      bool
	}
	Secrets []string
	Page    PageFacts
}

// Screenshot returns the view as a PNG with secrets and frames that are not admitted painted over. The paint goes on the
// pixels, out of the page's reach, and the picture counts only if nothing to hide moved while it was taken.
func (d *Document) Screenshot(ctx context.Context, admits Admits) ([]byte, PageFacts, error) {
	if posted := view(d.tab, func() *maskScan { return d.tab.postedMasks }); d.tab.Navigating() {
		return d.screenshotWhileLeaving(ctx, posted)
	}
	before, facts, err := d.masks(ctx, admits)
	for range captureTries {
		var picture []byte
		var after []box
		if err == nil {
			picture, err = d.tab.capture(ctx)
		}
		if err == nil {
			after, facts, err = d.masks(ctx, admits)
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
	return nil, facts, fault.New(fault.CaptureUnavailable, "What must be masked keeps moving. Try again when the page is still, or read it as text.")
}

// screenshotWhileLeaving uses what the page said as it posted its form, with every frame masked.
func (d *Document) screenshotWhileLeaving(ctx context.Context, posted *maskScan) ([]byte, PageFacts, error) {
	if posted == nil {
		return nil, PageFacts{}, fault.New(fault.CaptureUnavailable, "The tab is between two pages. Wait for it to load.")
	}
	hidden := d.ownMasks(posted)
	for _, frame := range posted.Frames {
		hidden = append(hidden, frame.Box)
	}
	picture, err := d.tab.capture(ctx)
	if err == nil && d.Gone() {
		err = errDocumentChanged()
	}
	if err == nil {
		picture, err = paint(picture, hidden, posted.Page.Viewport)
	}
	return picture, posted.Page, err
}

func (t *Tab) capture(ctx context.Context) ([]byte, error) {
	t.locked(t.keepDrawing)
	var shot struct{ Data []byte }
	err := t.wait(ctx, t.command("Page.captureScreenshot", cdp.Params{"optimizeForSpeed": true}), &shot)
	return shot.Data, err
}

// masks returns the boxes to hide in the document and its frames.
func (d *Document) masks(ctx context.Context, admits Admits) ([]box, PageFacts, error) {
	var scan maskScan
	if err := d.openClosedRoots(ctx, true); err != nil {
		return nil, scan.Page, err
	}
	if err := d.call(ctx, "scanForMasks", nil, &scan); err != nil {
		return nil, scan.Page, err
	}
	var framed []box
	for _, frame := range scan.Frames {
		inner, readable := d.frameMasks(ctx, frame.ID, admits)
		if !readable || frame.Warped {
			framed = append(framed, frame.Box)
			continue
		}
		for _, b := range inner {
			framed = append(framed, box{frame.X + b[0]*frame.Scale, frame.Y + b[1]*frame.Scale, frame.X + b[2]*frame.Scale, frame.Y + b[3]*frame.Scale})
		}
	}
	return append(framed, d.ownMasks(&scan)...), scan.Page, nil
}

func (d *Document) frameMasks(ctx context.Context, id int, admits Admits) (hidden []box, readable bool) {
	ctx, cancel := context.WithTimeout(ctx, frameTimeout)
	defer cancel()
	inner := d.childDocument(ctx, id, admits).document
	if inner == nil {
		return nil, false
	}
	hidden, facts, err := inner.masks(ctx, admits)
	return hidden, err == nil && facts.ContentType != "application/pdf"
}

func (d *Document) ownMasks(scan *maskScan) []box {
	d.learn(scan.Secrets)
	hidden := slices.Clone(scan.Boxes)
	for _, text := range scan.Texts {
		if d.tab.browser.host.Mask(text.Text) != text.Text {
			hidden = append(hidden, text.Boxes...)
		}
	}
	return hidden
}

// paint blacks the boxes out and keeps the picture within the size that models take.
func paint(picture []byte, hidden []box, viewport Viewport) ([]byte, error) {
	size, err := png.DecodeConfig(bytes.NewReader(picture))
	longest := max(size.Width, size.Height)
	if err != nil || len(hidden) == 0 && longest <= longestImageSide {
		return picture, err
	}
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(decoded.Bounds())
	draw.Draw(canvas, canvas.Bounds(), decoded, image.Point{}, draw.Src)
	scale := float64(size.Width) / float64(max(1, viewport.Width))
	for _, b := range hidden {
		area := image.Rect(int((b[0]-maskMargin)*scale), int((b[1]-maskMargin)*scale),
			int(math.Ceil((b[2]+maskMargin)*scale)), int(math.Ceil((b[3]+maskMargin)*scale)))
		draw.Draw(canvas, area, image.Black, image.Point{}, draw.Src)
	}
	if longest > longestImageSide {
		smaller := image.NewRGBA(image.Rect(0, 0, size.Width*longestImageSide/longest, size.Height*longestImageSide/longest))
		draw.ApproxBiLinear.Scale(smaller, smaller.Bounds(), canvas, canvas.Bounds(), draw.Src, nil)
		canvas = smaller
	}
	var encoded bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, canvas)
	return encoded.Bytes(), err
}
