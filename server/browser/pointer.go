package browser

import (
	"context"
	"errors"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
)

const (
	// clickTries covers an element that is still moving. A try that missed delivered nothing.
	clickTries = 3
	// bystanderTimeout keeps a hung frame from delaying a gesture that is meant for another.
	bystanderTimeout = 200 * time.Millisecond
)

var buttonBits = map[string]int{"left": 1, "right": 2, "middle": 4}

type point struct {
	X, Y     float64
	Scrolled bool
}

// reach scrolls the element into view and returns a point of the tab's viewport that hits it. With a kind of shield, its
// document then lets that kind of event reach the element alone.
func (e *Element) reach(ctx context.Context, shield string) (point, error) {
	var at point
	err := e.document.call(ctx, "aimPointer", struct {
		aim
		Kind string `json:"kind,omitempty"`
	}{e.aim, shield}, &at)
	scrolled := at.Scrolled
	for parent, id := e.document.parent(); parent != nil && err == nil; parent, id = parent.parent() {
		err = parent.call(ctx, "throughFrame", map[string]any{"id": id, "x": at.X, "y": at.Y}, &at)
		scrolled = scrolled || at.Scrolled
	}
	if err == nil && scrolled {
		e.notePassed(ctx)
	}
	if tab := e.document.tab; err == nil && scrolled && len(tab.documents()) > 1 {
		// The browser picks the frame for an event from what was last drawn.
		for range 2 {
			tab.awaitDrawing(ctx, time.Now().Add(frameTimeout))
		}
	}
	if fault.Is(err, fault.PageChangedDuringCapture) {
		err = errElementLeft()
	}
	return at, err
}

func (t *Tab) documents() []*Document {
	return view(t, func() (documents []*Document) {
		for _, f := range t.frames {
			if f.document != nil {
				documents = append(documents, f.document)
			}
		}
		return documents
	})
}

// shieldBystanders keeps the gesture out of every other frame, until lower is called.
func (e *Element) shieldBystanders(ctx context.Context, kind string) (lower func()) {
	tab := e.document.tab
	raised := map[*Document]<-chan cdp.Reply{}
	for _, document := range tab.documents() {
		if document != e.document {
			raised[document] = document.start("shieldAll", map[string]string{"kind": kind})
		}
	}
	ctx, cancel := context.WithTimeout(ctx, bystanderTimeout)
	defer cancel()
	for _, pending := range raised {
		_ = tab.wait(ctx, pending, nil) // A frame that does not answer takes no events either.
	}
	return func() {
		for document := range raised {
			document.start("lowerShield", nil)
		}
	}
}

var errMissed = fault.New(fault.ElementObscured, "The gesture did not reach the element. Observe the tab again.")

// verdict lowers the shield and tells whether the gesture arrived. One that opened a dialog or left the page did.
func (e *Element) verdict(ctx context.Context) error {
	var outcome struct{ Arrived bool }
	err := e.document.callUnlessLeaving(ctx, "lowerShield", nil, &outcome)
	switch {
	case err == nil && !outcome.Arrived:
		return errMissed
	case errors.Is(err, errOvertaken), fault.Is(err, fault.PageChangedDuringCapture):
		return nil
	}
	return e.document.tab.unlessEffect(err)
}

// unlessEffect drops an error that is only the gesture's own effect: a dialog, or a popup that closed itself.
func (t *Tab) unlessEffect(err error) error {
	if t.Dialog() != nil || fault.Is(err, fault.TabNotOwned) {
		return nil
	}
	return err
}

func (t *Tab) mouse(kind string, at point, extra cdp.Params) <-chan cdp.Reply {
	extra["type"], extra["x"], extra["y"] = kind, at.X, at.Y
	return t.command("Input.dispatchMouseEvent", extra)
}

// Click presses a mouse button on the element, and on nothing else.
func (e *Element) Click(ctx context.Context, button string, count int) (err error) {
	if e.Facts.IsNativeOption {
		return e.choose(ctx, true)
	}
	if e.Facts.IsNativeSelect { // Its list is the browser's own window, and the options have marks already.
		return e.Hover(ctx)
	}
	defer e.shieldBystanders(ctx, "pointer")()
	for range clickTries {
		if err = e.clickOnce(ctx, button, count); !errors.Is(err, errMissed) {
			break
		}
		e.document.tab.awaitDrawing(ctx, time.Now().Add(frameTimeout))
	}
	return err
}

func (e *Element) clickOnce(ctx context.Context, button string, count int) error {
	tab := e.document.tab
	at, err := e.reach(ctx, "pointer")
	if err != nil {
		e.document.start("lowerShield", nil)
		return err
	}
	last := tab.mouse("mouseMoved", at, cdp.Params{})
	for click := 1; click <= count; click++ {
		tab.mouse("mousePressed", at, cdp.Params{"button": button, "buttons": buttonBits[button], "clickCount": click})
		last = tab.mouse("mouseReleased", at, cdp.Params{"button": button, "clickCount": click})
	}
	if err := tab.wait(ctx, last, nil); err != nil && !fault.Is(err, fault.PageChangedDuringCapture) {
		e.document.start("lowerShield", nil)
		return tab.unlessEffect(err)
	}
	return e.verdict(ctx)
}

// Hover moves the pointer onto the element.
func (e *Element) Hover(ctx context.Context) error {
	at, err := e.reach(ctx, "")
	if err != nil {
		return err
	}
	tab := e.document.tab
	return tab.unlessEffect(tab.wait(ctx, tab.mouse("mouseMoved", at, cdp.Params{}), nil))
}

// DragTo drags the element onto another. Both must fit in the view together.
func (e *Element) DragTo(ctx context.Context, target *Element) error {
	tab := e.document.tab
	seat, err := tab.pilotSeat(ctx)
	if err != nil {
		return err
	}
	if _, err := e.reach(ctx, ""); err != nil {
		return err
	}
	to, err := target.reach(ctx, "")
	if err != nil {
		return err
	}
	from, err := e.reach(ctx, "drag")
	if err == nil && from.Scrolled {
		err = fault.New(fault.ElementObscured, "The two elements do not fit in the view together. Drag in shorter steps.")
	}
	if err != nil {
		e.document.start("lowerShield", nil)
		return err
	}
	return e.deliver(ctx, func(ctx context.Context) error { return seat.Drag(ctx, from.X, from.Y, to.X, to.Y) })
}
