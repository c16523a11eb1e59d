package input

import (
	"context"
	"errors"

	"diwall/server/browser/page"
	"diwall/server/fault"
)

// clickTries covers an element that is still moving. A try that missed delivered nothing.
const clickTries = 3

// Click says how to click. The zero value is one click of the left button.
type Click struct {
	Button string
	Count  int
	// Modifiers are the keys that are held meanwhile, by Playwright's names.
	Modifiers []string
}

// Click presses a mouse button on the element, and on nothing else.
func (g *Gestures) Click(ctx context.Context, e *page.Element, how Click) error {
	if e.Facts.IsNativeOption {
		return g.unlessEffect(e.ChooseOption(ctx, true))
	}
	if e.Facts.IsNativeSelect { // Its list is the browser's own window, and the options have marks already.
		return g.Hover(ctx, e)
	}
	end, err := g.begin(ctx, e, page.PointerShield)
	if err != nil {
		return err
	}
	defer end()
	for range clickTries {
		at, err := e.AimPointer(ctx, page.PointerShield)
		if err != nil {
			return err
		}
		if err := g.deliver(ctx, e, click(at, how)); !errors.Is(err, errMissed) {
			return err
		}
		g.frames.AwaitDrawing(ctx, page.FrameTimeout)
	}
	return errMissed
}

// Hover moves the pointer onto the element.
func (g *Gestures) Hover(ctx context.Context, e *page.Element) error { return g.point(ctx, e, move) }

// point makes a gesture that presses nothing, and so needs no shield.
func (g *Gestures) point(ctx context.Context, e *page.Element, gesture func(page.Point) events) error {
	end, err := g.begin(ctx, e, page.NoShield)
	if err != nil {
		return err
	}
	defer end()
	at, err := e.AimPointer(ctx, page.NoShield)
	if err != nil {
		return err
	}
	return g.unlessEffect(g.send(ctx, e, gesture(at)))
}

// Drag drags the element onto another. Both must fit in the view together.
func (g *Gestures) Drag(ctx context.Context, e, target *page.Element) error {
	end, err := g.begin(ctx, e, page.DragShield)
	if err != nil {
		return err
	}
	defer end()
	if _, err := e.AimPointer(ctx, page.NoShield); err != nil {
		return err
	}
	to, err := target.AimPointer(ctx, page.NoShield)
	if err != nil {
		return err
	}
	from, err := e.AimPointer(ctx, page.DragShield)
	if err != nil {
		return err
	}
	if from.Scrolled {
		return fault.New(fault.ElementObscured, "The two elements do not fit in the view together. Drag in shorter steps.")
	}
	awaitDrawing := func() { g.frames.AwaitDrawing(ctx, page.FrameTimeout) }
	return g.deliver(ctx, e, drag(e.Document(), from, to, awaitDrawing))
}

// Scroll moves the page or the element's pane, and turns the wheel over an element that scrolls itself.
func (g *Gestures) Scroll(ctx context.Context, top *page.Document, e *page.Element, movement page.Scroll) error {
	wantsWheel, err := top.Scroll(ctx, e, movement)
	if err != nil || !wantsWheel {
		return err
	}
	return g.point(ctx, e, func(at page.Point) events { return wheel(at, movement) })
}
