package input

import (
	"context"

	"diwall/server/browser/page"
)

// Fill changes the element's text.
func (g *Gestures) Fill(ctx context.Context, e *page.Element, entry page.Entry) error {
	state, err := e.FillField(ctx, entry)
	if err == nil && state != page.Typed {
		err = g.typeIntoEditor(ctx, e, entry.Text, state == page.Selected)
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

// Kept tells what the page, once settled, has made of the text that Fill typed.
func (g *Gestures) Kept(ctx context.Context, e *page.Element) page.Kept {
	if e.Facts.Secrecy != "" { // A secret field often shows something other than what it took.
		return page.Kept{Verdict: page.Same}
	}
	if kept := e.Kept(ctx); kept.Verdict != page.Changed {
		return kept
	}
	if g.Hover(ctx, e) == nil { // A picker that opened under the pointer shows the day that it points at.
		g.frames.AwaitDrawing(ctx, page.FrameTimeout)
	}
	return e.Kept(ctx)
}
