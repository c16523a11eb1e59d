package input

import (
	"context"

	"diwall/server/browser/page"
)

// Press sends a key or chord to the element, and to nothing else.
func (g *Gestures) Press(ctx context.Context, e *page.Element, key string) error {
	press := func(ctx context.Context) error { return g.devices.strike(ctx, plainKeys[key]) }
	if _, isPlain := plainKeys[key]; !isPlain {
		seat, err := g.devices.pilotSeat(ctx)
		if err != nil {
			return err
		}
		press = func(ctx context.Context) error { return seat.Press(ctx, key) }
	}
	defer e.Document().ShieldOthers(ctx, page.KeyShield)()
	if err := e.AimKeys(ctx); err != nil {
		return err
	}
	return g.deliver(ctx, e, press)
}
