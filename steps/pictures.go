package steps

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // A server may send either format.
	_ "image/png"
	"os"
	"path/filepath"

	"diwall/harness"
)

func init() {
	define(`the {picture|evidence}[ {text}] shows {no magenta|some green}`, (*Scenario).picturesShow)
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

// picturesShow checks the result's image, or else each of the call's saved pictures that is named.
func (s *Scenario) picturesShow(source, names, colour string) error {
	if source == "picture" {
		picture, err := s.picture()
		if err != nil {
			return err
		}
		return checkColour(picture, colour)
	}
	for _, name := range list(cmp.Or(names, "*.png")) {
		picture, err := s.evidence(name)
		if err == nil {
			err = checkColour(picture, colour)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func checkColour(picture image.Image, colour string) error {
	if colour == "no magenta" {
		return differ("the number of magenta pixels", 0, countPixels(picture, magenta))
	}
	if countPixels(picture, green) == 0 {
		return errors.New("no pixel is green")
	}
	return nil
}

// evidence returns the one picture of the call that has that name or pattern.
func (s *Scenario) evidence(name string) (image.Image, error) {
	result, err := s.result()
	if err != nil {
		return nil, err
	}
	operation := harness.At[string](result.Envelope, "server.operation_id")
	paths, err := filepath.Glob(filepath.Join(s.Root, "evidence", "*", operation, name))
	if len(paths) != 1 {
		return nil, errors.Join(fmt.Errorf("the call left %q", paths), err)
	}
	content, err := os.ReadFile(paths[0])
	if err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(content))
	return picture, err
}
