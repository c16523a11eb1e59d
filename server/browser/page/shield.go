package page

import (
	"context"
	"time"

	"diwall/server/fault"
)

// bystanderTimeout keeps a hung frame from delaying a gesture that is meant for another.
const bystanderTimeout = 200 * time.Millisecond

// Shield names the events that, while it is raised, reach the judged element or nothing. See script/shield.js.
type Shield string

// The shields.
const (
	NoShield      Shield = ""
	PointerShield Shield = "pointer"
	DragShield    Shield = "drag"
	KeyShield     Shield = "key"
)

// Point is a point of the tab's viewport, in CSS pixels.
type Point struct {
	X, Y float64
	// Scrolled says that the page had to be scrolled to show it.
	Scrolled bool
}

// AimPointer scrolls the element into view, returns a point that hits it, and raises the shield in its document.
func (e *Element) AimPointer(ctx context.Context, shield Shield) (Point, error) {
	var at Point
	err := e.document.call(ctx, "aimPointer", struct {
		aim
		At   *Offset `json:"at,omitempty"`
		Kind Shield  `json:"kind,omitempty"`
	}{e.aim, e.at, shield}, &at)
	scrolled := at.Scrolled
	for parent, id := e.document.parent(); parent != nil && err == nil; parent, id = parent.parent() {
		err = parent.call(ctx, "throughFrame", map[string]any{"id": id, "x": at.X, "y": at.Y}, &at)
		scrolled = scrolled || at.Scrolled
	}
	if err == nil && scrolled {
		e.afterScrolling(ctx)
	}
	if fault.Is(err, fault.PageChangedDuringCapture) {
		err = errElementLeft()
	}
	return at, err
}

func (e *Element) afterScrolling(ctx context.Context) {
	e.notePassed(ctx)
	if frames := e.document.frames; len(frames.Documents()) > 1 {
		// The browser picks the frame for an event from what was last drawn.
		for range 2 {
			frames.AwaitDrawing(ctx, FrameTimeout)
		}
	}
}

// AimKeys gives a marked element the focus, and raises the shield in its document.
func (e *Element) AimKeys(ctx context.Context) error {
	return e.document.call(ctx, "aimKeys", struct {
		aim
		ID int `json:"id"`
	}{e.aim, e.Facts.ID}, nil)
}

// ShieldOthers keeps a gesture out of every other document of the tab, until lower is called.
func (d *Document) ShieldOthers(ctx context.Context, shield Shield) (lower func()) {
	raised := map[*Document]evaluation{}
	for _, other := range d.frames.Documents() {
		if other != d && shield != NoShield {
			raised[other] = other.start("shieldAll", map[string]Shield{"kind": shield})
		}
	}
	ctx, cancel := context.WithTimeout(ctx, bystanderTimeout)
	defer cancel()
	for _, pending := range raised {
		_, _ = Await(ctx, d.frames, pending) // A frame that does not answer takes no events either.
	}
	return func() {
		for other := range raised {
			other.DropShield()
		}
	}
}

// LowerShield tells whether the gesture reached its element. It returns ErrOvertaken if the page is being left.
func (d *Document) LowerShield(ctx context.Context) (arrived bool, err error) {
	var outcome struct{ Arrived bool }
	err = d.callUnlessLeaving(ctx, "lowerShield", nil, &outcome)
	return outcome.Arrived, err
}

// DropShield lowers the shield without waiting.
func (d *Document) DropShield() { d.start("lowerShield", nil) }
