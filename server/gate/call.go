package gate

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"

	"diwall/server/browser"
	"diwall/server/gate/result"
	"diwall/server/profile"
	"diwall/server/risk"
)

// Call is one step on its way through the gate. A tool gets it only once its action is authorised.
type Call struct {
	*result.Draft
	Ctx     context.Context
	ID      string
	Profile *profile.Profile
	Tab     *browser.Tab
	// Page is the tab's top document as it was admitted.
	Page *browser.Document
	// Element is the step's target, and Second the other element of a step that has two.
	Element, Second *browser.Element

	gate   *Gate
	step   Step
	elicit Elicit
	// parent is the run_steps call that this one is a step of, and whose turn on the tab it uses.
	parent      *Call
	releaseTurn func()
	profileErr  error
	episode     *episode

	// mu guards what follows, which the request guard writes too.
	mu           sync.Mutex
	origin       string
	mutating     bool
	categories   []risk.Category
	confirmation string
	receipts     []string
	// stopped is the refusal of a request that the call set going.
	stopped error
}

func (g *Gate) newCall(ctx context.Context, step Step, elicit Elicit) *Call {
	id := strings.ToLower(rand.Text()[:12])
	return &Call{
		Draft: result.NewDraft(step.Tool, id), Ctx: ctx, ID: id,
		gate: g, step: step, elicit: elicit, confirmation: "none", mutating: step.Effect.Changes(),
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

func (c *Call) lock(categories []risk.Category) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, category := range categories {
		if c.mutating = true; !slices.Contains(c.categories, category) {
			c.categories = append(c.categories, category)
		}
	}
}

func (c *Call) locks() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return categoryNames(c.categories)
}

func categoryNames(categories []risk.Category) []string {
	names := make([]string, len(categories))
	for i, category := range categories {
		names[i] = string(category)
	}
	return names
}

// with changes the fields that mu guards.
func (c *Call) with(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
}
