package input

import (
	"context"

	"diwall/server/browser/page"
	"diwall/server/fault"
)

// Fill replaces the element's text.
func (g *Gestures) Fill(ctx context.Context, e *page.Element, text string) error {
	state, err := e.FillField(ctx, text)
	if err == nil && state != page.Typed {
		err = g.typeIntoEditor(ctx, e, text, state == page.Selected)
	}
	return g.unlessEffect(err)
}

func (g *Gestures) typeIntoEditor(ctx context.Context, e *page.Element, text string, isSelected bool) error {
	end, err := g.begin(ctx, e, page.KeyShield)
	if err != nil {
		e.Document().DropShield()
		return err
	}
	defer end()
	if !isSelected {
		_ = g.send(ctx, e, press("ControlOrMeta+a")) // A failure shows in the next command too.
	}
	g.frames.AwaitDrawing(ctx, page.FrameTimeout) // Editors learn of a new selection a task later.
	return g.deliver(ctx, e, insert(text))
}

// CheckKept refuses if the page, once settled, has thrown away the text that Fill typed.
func (g *Gestures) CheckKept(ctx context.Context, e *page.Element, text string) error {
	if e.Facts.Secrecy != "" || e.KeptText(ctx, text) { // A secret field often shows something other than what it took.
		return nil
	}
	if g.Hover(ctx, e) == nil { // A picker that opened under the pointer shows the day that it points at.
		g.frames.AwaitDrawing(ctx, page.FrameTimeout)
	}
	if !e.KeptText(ctx, text) {
		return fault.New(fault.UnsupportedElement, "The text was typed, but the page did not keep it. "+
			"Observe the field; it may want another format, or single keys.").Partly()
	}
	return nil
}
