package gate

import (
	"context"
	"sync/atomic"
	"time"

	"diwall/server/browser"
	"diwall/server/browser/page"
	"diwall/server/gate/result"
	"diwall/server/naming"
	"diwall/server/origin"
	"diwall/server/profile"
)

// Call is one step on its way through the gate. A tool gets it only once its action is authorised.
type Call struct {
	*result.Draft
	Ctx     context.Context
	ID      string
	Profile *profile.Profile
	Tab     *browser.Tab
	// Page is the tab's top document as it was admitted.
	Page *page.Document
	// Element is the step's target, and Second the other element of a step that has two.
	Element, Second *page.Element

	gate   *Gate
	step   Step
	elicit Elicit
	// parent is the run_steps call that this one is a step of, and whose turn on the tab it uses.
	parent      *Call
	releaseTurn func()
	// named holds the elements that the step's names were found to stand for.
	named      map[naming.Wanted]*page.Element
	profileErr error
	episode    *episode
	entry      *entry
	// began is when the client made the call, and end ends Ctx.
	began time.Time
	end   context.CancelCauseFunc
	// pageOrigin is that of the page last admitted, and listedFrame that of a listed site that was read within it.
	pageOrigin  origin.Origin
	listedFrame atomic.Pointer[origin.Origin]
	// wasCounted says that it, or one of its steps, counted as an action, and wasPage as a page too.
	wasCounted, wasPage bool
}

func (g *Gate) newCall(ctx context.Context, step Step, elicit Elicit) *Call {
	entry := newEntry(step.Tool)
	entry.line.Intent, entry.line.Mutating = g.options.Redactor.Text(step.Intent), step.Effect.Changes()
	ctx, end := context.WithCancelCause(ctx)
	return &Call{
		Draft: result.NewDraft(step.Tool, entry.id), Ctx: ctx, ID: entry.id,
		gate: g, step: step, elicit: elicit, entry: entry, began: time.Now(), end: end,
	}
}

// Tabs returns the server's tabs.
func (c *Call) Tabs() []*browser.Tab { return c.gate.browser.Tabs() }

// Yield lets other calls work the tab while wait runs.
func (c *Call) Yield(wait func()) (err error) {
	if c.parent != nil {
		wait()
		return nil
	}
	c.releaseTurn()
	wait()
	c.releaseTurn, err = c.Tab.TakeTurn(c.Ctx)
	return err
}
