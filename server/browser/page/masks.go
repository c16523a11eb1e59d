package page

import "context"

// Box is left, top, right and bottom, in CSS pixels.
type Box [4]float64

// TextPart is a piece of a block's text. It has a box if it is in view.
type TextPart struct {
	Text string
	Box  *Box
}

// MaskScan says where the secrets and the frames of a document are.
type MaskScan struct {
	Boxes  []Box
	Texts  [][]TextPart
	Frames []struct {
		ID          int
		Box         Box
		X, Y, Scale float64
		Warped      bool
	}
	Secrets []string
	Page    Facts
}

// ScanForMasks finds what a picture of the document must hide.
func (d *Document) ScanForMasks(ctx context.Context) (scan MaskScan, err error) {
	if err = d.openClosedRoots(ctx, true); err == nil {
		err = d.call(ctx, "scanForMasks", nil, &scan)
	}
	return scan, err
}
