package picture

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"golang.org/x/image/draw"

	"diwall/server/browser/page"
)

const (
	longestImageSide = 1568
	// maskMargin covers glyphs that overhang their box, in CSS pixels.
	maskMargin = 2
)

// paint blacks the boxes out and keeps the picture within the size that models take.
func paint(picture []byte, hidden []page.Box, viewport page.Viewport) ([]byte, error) {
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
