package input

import (
	"context"

	"diwall/server/browser/page"
)

// Press sends a key or chord to the element, and to nothing else.
func (g *Gestures) Press(ctx context.Context, e *page.Element, key string) error {
	end, err := g.begin(ctx, e, page.KeyShield)
	if err != nil {
		return err
	}
	defer end()
	if err := e.AimKeys(ctx); err != nil {
		return err
	}
	return g.deliver(ctx, e, press(key))
}
