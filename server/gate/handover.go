package gate

import (
	"context"
	"time"

	"diwall/server/fault"
	"diwall/server/operator"
)

const (
	// windowFailureTime is how long a window takes to say that it cannot be shown.
	windowFailureTime = 300 * time.Millisecond
	forEver           = 1000 * time.Hour
)

// HandOver gives the tab to the operator until they give it back, which outlasts the call.
func (c *Call) HandOver(reason string) error {
	g, tab, p := c.gate, c.Tab, c.Profile
	if g.operator.Channel() == operator.ChannelNone {
		return operator.Unavailable.Err()
	}
	tab.HandOver(true)
	ctx, withdraw := context.WithCancel(g.life)
	answered := make(chan operator.Answer, 1)
	go func() {
		defer withdraw()
		tab.AwaitReturn(ctx, forEver) // It also returns when the operator closes the tab.
	}()
	go func() {
		answer := g.operator.HandOver(ctx, p, tab.Site().Origin, reason)
		tab.HandOver(false)
		answered <- answer
	}()
	select {
	case answer := <-answered:
		return answer.Err()
	case <-time.After(windowFailureTime):
		return nil
	}
}

func errHandedOver() error {
	return fault.New(fault.HandedOver, "The operator has this tab. Call wait on it until they give it back.")
}
