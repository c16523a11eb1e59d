package input

import (
	"context"
	"errors"

	"diwall/server/browser/page"
	"diwall/server/fault"
)

// clickTries covers an element that is still moving. A try that missed delivered nothing.
const clickTries = 3

// Click presses a mouse button on the element, and on nothing else.
func (g *Gestures) Click(ctx context.Context, e *page.Element, button string, count int) (err error) {
	if e.Facts.IsNativeOption {
		return g.unlessEffect(e.ChooseOption(ctx, true))
	}
	if e.Facts.IsNativeSelect { // Its list is the browser's own window, and the options have marks already.
		return g.Hover(ctx, e)
	}
	defer e.Document().ShieldOthers(ctx, page.PointerShield)()
	for range clickTries {
		if err = g.clickOnce(ctx, e, button, count); !errors.Is(err, errMissed) {
			break
		}
		g.frames.AwaitDrawing(ctx, page.FrameTimeout)
	}
	return err
}

func (g *Gestures) clickOnce(ctx context.Context, e *page.Element, button string, count int) error {
	at, err := e.AimPointer(ctx, page.PointerShield)
	if err != nil {
		e.Document().DropShield()
		return err
	}
	return g.deliver(ctx, e, func(ctx context.Context) error { return g.devices.click(ctx, at, button, count) })
}

// Hover moves the pointer onto the element.
func (g *Gestures) Hover(ctx context.Context, e *page.Element) error {
	at, err := e.AimPointer(ctx, page.NoShield)
	if err != nil {
		return err
	}
	return g.unlessEffect(g.send(ctx, func(ctx context.Context) error { return g.devices.move(ctx, at) }))
}

// Drag drags the element onto another. Both must fit in the view together.
func (g *Gestures) Drag(ctx context.Context, e, target *page.Element) error {
	seat, err := g.devices.pilotSeat(ctx)
	if err != nil {
		return err
	}
	if _, err := e.AimPointer(ctx, page.NoShield); err != nil {
		return err
	}
	to, err := target.AimPointer(ctx, page.NoShield)
	if err != nil {
		return err
	}
	from, err := e.AimPointer(ctx, page.DragShield)
	if err == nil && from.Scrolled {
		err = fault.New(fault.ElementObscured, "The two elements do not fit in the view together. Drag in shorter steps.")
	}
	if err != nil {
		e.Document().DropShield()
		return err
	}
	return g.deliver(ctx, e, func(ctx context.Context) error { return seat.Drag(ctx, from.X, from.Y, to.X, to.Y) })
}
