package gate

import "cmp"

// Delegate runs a step within this call, on its tab: judged, counted and journaled as its own tool. Only a step that
// writes the result describes the page.
func (c *Call) Delegate(step Step, writesResult bool) (*Call, error) {
	call := c.gate.newCall(c.Ctx, step, c.elicit)
	defer call.end(errCallOver)
	call.parent, call.began = c, c.began
	if writesResult {
		call.Draft = c.Draft
	}
	err := call.run()
	c.wasCounted, c.wasPage = c.wasCounted || call.wasCounted, c.wasPage || call.wasPage
	if writesResult || call.Page != nil { // What the result holds of a page counts as read on the step's site.
		c.Page, c.pageOrigin = call.Page, call.pageOrigin
		c.listedFrame.Store(call.listedFrame.Load())
	}
	for _, notice := range call.Notices() {
		c.Notice("%s", notice)
	}
	return call, err
}

// IsStep reports whether the call is a step of run_steps.
func (c *Call) IsStep() bool { return c.parent != nil }

// ByName reports whether the model gave names and no marks.
func (c *Call) ByName() bool { return c.whole().step.ByName }

// whole returns the call that the client made.
func (c *Call) whole() *Call { return cmp.Or(c.parent, c) }
