package steps

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	_ "image/jpeg" // A server may send either format.
	_ "image/png"
)

func init() {
	define(`the picture shows no magenta`, func(s *Scenario) error { return s.pictureShows(magenta, false) })
	define(`the picture shows some green`, func(s *Scenario) error { return s.pictureShows(green, true) })
	define(`the picture is at most {int} pixels a side`, func(s *Scenario, most int) error {
		picture, err := s.picture()
		if err == nil && max(picture.Bounds().Dx(), picture.Bounds().Dy()) > most {
			return fmt.Errorf("its size is %v", picture.Bounds().Size())
		}
		return err
	})
}

func (s *Scenario) picture() (image.Image, error) {
	result, err := s.result()
	if err != nil {
		return nil, err
	}
	data, err := base64.StdEncoding.DecodeString(result.Image)
	if err != nil || len(data) == 0 {
		return nil, fmt.Errorf("no image came with %s", result.Text)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	return picture, err
}

// Pages paint what must be masked in magenta (#f0f), and what must stay in
// green (#0f0). The margins allow for JPEG.
const low, high = 0x3000, 0xd000

func magenta(r, g, b uint32) bool { return r > high && g < low && b > high }
func green(r, g, b uint32) bool   { return r < low && g > high && b < low }

func countPixels(picture image.Image, colour func(r, g, b uint32) bool) int {
	count, bounds := 0, picture.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); colour(r, g, b) {
				count++
			}
		}
	}
	return count
}

func (s *Scenario) pictureShows(colour func(r, g, b uint32) bool, wanted bool) error {
	picture, err := s.picture()
	if err != nil {
		return err
	}
	if count := countPixels(picture, colour); (count > 0) != wanted {
		return fmt.Errorf("%d pixels have that colour", count)
	}
	return nil
}
