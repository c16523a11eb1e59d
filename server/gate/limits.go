package gate

import (
	"sync"
	"time"

	"diwall/server/fault"
)

// limits are the process's counters.
type limits struct {
	mu             sync.Mutex
	actions, pages int
	// lastStart is when the latest action started, or will.
	lastStart time.Time
}

// count counts an action, unless a ceiling has been reached.
func (c *Call) count() error {
	if !c.step.Kind.isCounted() {
		return nil
	}
	l, ceilings, isPage := &c.gate.limits, c.Profile.Limits, c.step.Kind == Navigates
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.actions >= ceilings.MaxActions:
		return errLimit("max_actions_per_session", ceilings.MaxActions)
	case isPage && l.pages >= ceilings.MaxPages:
		return errLimit("max_pages_per_session", ceilings.MaxPages)
	case isPage:
		l.pages++
	}
	l.actions++
	c.wasCounted, c.wasPage = true, isPage
	return nil
}

// tellOfCeilings warns the model during the last tenth of a ceiling, so that it can finish or tell the user.
func (c *Call) tellOfCeilings() {
	if !c.wasCounted {
		return
	}
	l, ceilings := &c.gate.limits, c.Profile.Limits
	warn := func(used, ceiling int, what string) {
		const share, fewest = 10, 2
		if left := max(0, ceiling-used); left <= max(fewest, ceiling/share) {
			c.Notice("limit_near: %d of this run's %d %s are left.", left, ceiling, what)
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	warn(l.actions, ceilings.MaxActions, "actions")
	if c.wasPage {
		warn(l.pages, ceilings.MaxPages, "pages")
	}
}

func errLimit(key string, ceiling int) error {
	return fault.New(fault.LimitReached, "This run has used its limits.%s of %d.", key, ceiling).
		WithHint("The operator restarts the server, or raises that key in the profile.").
		Expecting(fault.OperatorRestartsOrRaisesLimit)
}

// pace makes an action wait for its start.
func (c *Call) pace() error {
	if !c.step.Kind.isCounted() {
		return nil
	}
	l := &c.gate.limits
	l.mu.Lock()
	wait := max(0, time.Until(l.lastStart.Add(c.Profile.Limits.MinActionDelay)))
	l.lastStart = time.Now().Add(wait)
	l.mu.Unlock()
	select {
	case <-time.After(wait):
		return nil
	case <-c.Ctx.Done():
		return c.Ctx.Err()
	}
}

// Counters returns the counters and their ceilings, as results show them.
func (c *Call) Counters() map[string]any {
	l, ceilings := &c.gate.limits, c.profileOrDefault().Limits
	l.mu.Lock()
	defer l.mu.Unlock()
	return map[string]any{
		"actions": l.actions, "pages": l.pages, "max_actions": ceilings.MaxActions, "max_pages": ceilings.MaxPages,
		"min_action_delay_ms": ceilings.MinActionDelay.Milliseconds(),
	}
}
