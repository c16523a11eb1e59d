package gate

import (
	"diwall/server/browser"
	"diwall/server/fault"
	"diwall/server/policy"
)

// MayShareTab reports whether two steps may be for the same tab.
func (s Step) MayShareTab(other Step) bool {
	return s.Need.tab() && other.Need.tab() && (s.TabID == other.TabID || s.TabID == "" || other.TabID == "")
}

// takeTab finds the step's tab and waits for its turn on it.
func (c *Call) takeTab() (err error) {
	if !c.step.Need.tab() {
		return nil
	}
	if c.Tab, err = c.findTab(); err != nil {
		return err
	}
	if c.Tab == nil {
		return c.checkMayOpenTab()
	}
	if c.Tab.Orphaned() && c.step.Need != NeedsTabToClose {
		return fault.New(fault.TabNotOwned, "An earlier run left that tab; it can only be closed. Use open_tab.")
	}
	if c.step.Need == NeedsTabToClose {
		c.Tab.WithdrawHolds()
	} else {
		c.gate.lastTab.Store(c.Tab)
	}
	if c.parent == nil {
		if c.releaseTurn, err = c.Tab.TakeTurn(c.Ctx); err != nil {
			return err
		}
	}
	c.entry.noteOrigin(c.Tab.Site().Origin)
	if c.Tab.HandedOver() && c.step.Need != NeedsTabOrItsReturn {
		return errHandedOver()
	}
	return nil
}

// findTab returns nil if the step names no tab and the last one is gone. No other takes its place.
func (c *Call) findTab() (*browser.Tab, error) {
	switch last := c.gate.lastTab.Load(); {
	case c.parent != nil:
		return c.parent.Tab, nil
	case c.step.TabID != "":
		return c.gate.browser.Tab(c.step.TabID)
	case last != nil && !last.Closed():
		return last, nil
	}
	return nil, nil
}

// checkMayOpenTab holds a step that would open a tab to the rules for open_tab too.
func (c *Call) checkMayOpenTab() error {
	if !c.step.MayOpenTab {
		return fault.New(fault.TabNotOwned, "No tab is in use.").WithHint("Navigate to a url, or give a tab_id.")
	}
	opening := c.weigh(policy.Read)
	opening.Tool = "open_tab"
	return policy.Decide(opening).Err()
}

// openTab gives the call a new tab, and the run_steps that it is a step of too.
func (c *Call) openTab() (err error) {
	if c.Tab, err = c.gate.browser.NewTab(c.Ctx); err != nil {
		return err
	}
	c.gate.lastTab.Store(c.Tab)
	whole := c.whole()
	whole.Tab, whole.Server["tab_id"] = c.Tab, c.Tab.ID
	whole.releaseTurn, err = c.Tab.TakeTurn(c.Ctx)
	return err
}
