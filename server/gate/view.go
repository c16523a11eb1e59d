package gate

import (
	"diwall/server/browser"
	"diwall/server/browser/page"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/redact"
)

// View is all that a tool has while it plans. Nothing in it acts on a tab or writes to the result, so no action can
// come before its authorisation. A method that is added here must only read.
type View struct {
	Profile *profile.Profile
	// Element describes the step's target, and Second its other element. Each is zero if the step has none.
	Element, Second page.ElementFacts

	call *Call
}

func (c *Call) view() *View {
	view := &View{Profile: c.Profile, call: c}
	if c.Element != nil {
		view.Element = c.Element.Facts
	}
	if c.Second != nil {
		view.Second = c.Second.Facts
	}
	return view
}

// InOneFrame reports whether Element and Second are in the same document.
func (v *View) InOneFrame() bool { return v.call.Element.Document() == v.call.Second.Document() }

// HasTab is false for a step that may open the first tab.
func (v *View) HasTab() bool { return v.call.Tab != nil }

// IsAdmitted reports whether the model may read the tab's page now.
func (v *View) IsAdmitted() bool { return v.call.Admits(v.call.Tab.Site()) }

// OnlyReads reports whether the mode on the target's page is plan.
func (v *View) OnlyReads() bool {
	return v.call.gate.modeOn(v.Profile, v.call.sitesActedOn(Action{})) == policy.Plan
}

// Dialog returns the tab's open dialog, or nil.
func (v *View) Dialog() *browser.Dialog { return v.call.Tab.Dialog() }

// DialogMessage returns a dialog's message, masked. It refuses a dialog of a frame that is not admitted.
func (v *View) DialogMessage(dialog *browser.Dialog) (string, error) {
	return v.call.Mask(dialog.Message), v.call.vet(dialog.Sites)
}

// Obstacle returns the refusal that working the page would meet now, or nil.
func (v *View) Obstacle() error { return v.call.Tab.Interruption() }

// History returns the entry of the tab's history that many steps from the present one.
func (v *View) History(steps int) (browser.HistoryEntry, error) {
	return v.call.Tab.History(v.call.Ctx, steps)
}

// ReloadPosts reports whether a reload would send a form again.
func (v *View) ReloadPosts() bool { return v.call.Tab.ReloadPosts() }

// FieldText returns all that the target holds, not yet masked.
func (v *View) FieldText() (page.FieldText, error) { return v.call.Element.ReadField(v.call.Ctx) }

// DrawnFieldText is FieldText for a gesture that needs the cursor where it is.
func (v *View) DrawnFieldText() (page.FieldText, error) {
	return v.call.Element.GlanceAtField(v.call.Ctx)
}

// Mask returns a page's text as the model may see it.
func (v *View) Mask(text string) string { return v.call.Mask(text) }

// Hidden returns the parts of a text that Mask hides.
func (v *View) Hidden(text string) []redact.Span { return v.call.Hidden(text) }
