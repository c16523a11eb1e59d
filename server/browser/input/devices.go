package input

import (
	"cmp"
	"errors"
	"time"
	"unicode/utf8"

	"github.com/mxschmitt/playwright-go"

	"diwall/server/browser/page"
)

const (
	// dragSteps is how many moves a drag makes on its way, since libraries begin to drag only after the first few.
	dragSteps = 8
	// dragRest is how long it stays over its end, since they ignore the pointer for a moment after moving an item aside.
	dragRest = 200 * time.Millisecond
)

// devices are a Playwright mouse and keyboard. Their events reach whichever tab the relay is open to.
type devices struct {
	relay    *relay
	mouse    playwright.Mouse
	keyboard playwright.Keyboard
}

// events is what a gesture does with the devices. It leaves no key or button down.
type events func(*devices) error

func move(to page.Point) events {
	return func(d *devices) error { return d.mouse.Move(to.X, to.Y) }
}

func wheel(at page.Point, by page.Scroll) events {
	dx, dy := *cmp.Or(by.DX, new(0)), *cmp.Or(by.DY, new(0))
	return func(d *devices) error {
		return errors.Join(d.mouse.Move(at.X, at.Y), d.mouse.Wheel(float64(dx), float64(dy)))
	}
}

func click(at page.Point, how Click) events {
	return func(d *devices) (err error) {
		for _, key := range how.Modifiers {
			err = errors.Join(err, d.keyboard.Down(key))
		}
		options := playwright.MouseClickOptions{ClickCount: new(max(1, how.Count))}
		if how.Button != "" {
			options.Button = new(playwright.MouseButton(how.Button))
		}
		if err == nil {
			err = d.mouse.Click(at.X, at.Y, options)
		}
		for _, key := range how.Modifiers {
			err = errors.Join(err, d.keyboard.Up(key))
		}
		return err
	}
}

// drag lets the page draw on the way, since libraries start a drag on a timer and follow it frame by frame.
func drag(document *page.Document, from, to page.Point, awaitDrawing func()) events {
	return func(d *devices) error {
		d.relay.lendWorld(document)
		if err := errors.Join(d.mouse.Move(from.X, from.Y), d.mouse.Down()); err != nil {
			return err
		}
		travel := playwright.MouseMoveOptions{Steps: new(dragSteps / 2)}
		err := d.mouse.Move((from.X+to.X)/2, (from.Y+to.Y)/2, travel)
		awaitDrawing()
		err = errors.Join(err, d.mouse.Move(to.X, to.Y, travel))
		time.Sleep(dragRest)
		err = errors.Join(err, d.mouse.Move(to.X, to.Y)) // A drop zone answers the move after the one that entered it.
		awaitDrawing()
		return errors.Join(err, d.mouse.Up())
	}
}

// press takes a key or chord by Playwright's names. A character that its layout lacks is typed.
func press(key string) events {
	return func(d *devices) error {
		if key[0] >= utf8.RuneSelf {
			return d.keyboard.Type(key)
		}
		return d.keyboard.Press(key)
	}
}

// insert puts text in the place of the selection, at once, as an input method does.
func insert(text string) events {
	if text == "" {
		return press("Backspace")
	}
	return func(d *devices) error { return d.keyboard.InsertText(text) }
}
