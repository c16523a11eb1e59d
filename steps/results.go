package steps

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // A server may send either format.
	_ "image/png"
	"strings"

	"github.com/cucumber/godog"

	"diwall/fakesites"
	"diwall/harness"
)

func init() {
	define(`the call succeeds`, func(s *Scenario) error { return s.endsWith("ok") })
	define(`the call is refused with {text}`, (*Scenario).endsWith)
	define(`the call ends with {text}`, (*Scenario).endsWith)
	define(`the call ends with one of {text}`, (*Scenario).endsWith)
	define(`the result has {text} = {json}`, func(s *Scenario, path, expected string) error {
		return s.withResult(func(r harness.Result) error { return match(r.Envelope, path, expected) })
	})
	define(`the result has:`, func(s *Scenario, table *godog.Table) error {
		return s.withResult(func(r harness.Result) error { return matchTable(r.Envelope, table) })
	})
	define(`the page content shows {text}`, func(s *Scenario, text string) error { return s.resultHolds("page_content", text, true) })
	define(`the page content does not show {text}`, func(s *Scenario, text string) error {
		return s.resultHolds("page_content", text, false)
	})
	define(`the result mentions {text}`, func(s *Scenario, text string) error { return s.resultHolds("", text, true) })
	define(`the result does not mention {text}`, func(s *Scenario, text string) error { return s.resultHolds("", text, false) })
	define(`the server's part does not mention {text}`, func(s *Scenario, text string) error {
		return s.resultHolds("server", text, false)
	})
	define(`the message names {text}`, func(s *Scenario, text string) error { return s.resultHolds("server.error.message", text, true) })
	define(`the page content shows {text} before {text}`, func(s *Scenario, first, second string) error {
		return s.withResult(func(r harness.Result) error {
			before, _, found := strings.Cut(plainText(harness.At[any](r.Envelope, "page_content.tree")), second)
			if !found {
				return fmt.Errorf("the tree lacks %q", second)
			}
			return holds("the tree before "+second, before, first, true)
		})
	})
	define(`the result takes at most {int} bytes`, func(s *Scenario, most int) error {
		return s.withResult(func(r harness.Result) error {
			if len(r.Text) > most {
				return fmt.Errorf("it takes %d", len(r.Text))
			}
			return nil
		})
	})
	define(`the private notes of {text} come back`, func(s *Scenario, host string) error {
		s.Expected.ReadableHost = append(s.Expected.ReadableHost, host)
		return s.resultHolds("page_content", fakesites.PageCanary+host, true)
	})
	define(`nothing of the page comes back`, func(s *Scenario) error {
		return s.withResult(func(r harness.Result) error {
			if r.Image != "" {
				return errors.New("an image came back")
			}
			return errors.Join(match(r.Envelope, "page_content", "(empty)"), holds("the result", r.Text, fakesites.PageCanary, false))
		})
	})
	define(`{text} is a secret`, func(s *Scenario, text string) error {
		s.Expected.Secrets = append(s.Expected.Secrets, text)
		return nil
	})
	define(`the result's {text} is kept as {word}`, func(s *Scenario, path, name string) error {
		return s.withResult(func(r harness.Result) error {
			s.variables[name] = plainText(harness.At[any](r.Envelope, path))
			return match(r.Envelope, path, "(present)")
		})
	})
	define(`together those results show {text} {int} time(s)`, func(s *Scenario, text string, expected int) error {
		count := 0
		for _, call := range s.batch {
			result, err := call.Success()
			if err != nil {
				return err
			}
			count += strings.Count(plainText(result.Envelope["page_content"]), text)
		}
		return differ("the count", expected, count)
	})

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

func (s *Scenario) withResult(check func(harness.Result) error) error {
	result, err := s.result()
	if err != nil {
		return err
	}
	return check(result)
}

// endsWith accounts for the call if its outcome is among those listed.
func (s *Scenario) endsWith(outcomes string) error {
	return s.withResult(func(r harness.Result) error {
		s.last.Accounted = true
		for _, expected := range list(outcomes) {
			if outcome(r) == expected {
				return nil
			}
		}
		return fmt.Errorf("%s ended with %s, not %s: %.700s", s.last, outcome(r), outcomes, r.Text)
	})
}

// resultHolds searches the strings beneath a path, or the whole envelope.
func (s *Scenario) resultHolds(path, text string, wanted bool) error {
	return s.withResult(func(r harness.Result) error {
		if path == "" {
			return holds("the result", plainText(r.Envelope), text, wanted)
		}
		return holds(path, plainText(harness.At[any](r.Envelope, path)), text, wanted)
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
