package tools

import (
	"cmp"
	"fmt"
	"strings"

	"diwall/server/browser"
	"diwall/server/browser/input"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/naming"
	"diwall/server/policy"
	"diwall/server/risk"
)

func init() {
	define(Tool{
		Name: "click", Description: "Click an element. Returns what changed.",
		effect: policy.Read, isStep: true,
	}, planClick)
	define(Tool{
		Name: "hover", Description: "Move the pointer onto an element.",
		effect: policy.Read, isStep: true,
	}, looks(hover))
	define(Tool{
		Name: "drag", Description: "Drag an element onto another.",
		effect: policy.Opaque, isStep: true,
	}, planDrag)
	define(Tool{
		Name: "scroll",
		Description: "Scroll by dy pixels or to an end, or bring a mark into view. " +
			"A mark with dy or to scrolls that mark's pane.",
		ReadOnly: true, kind: gate.Scrolls, effect: policy.Read, isStep: true,
	}, looks(scroll))
}

func hover(call *gate.Call, _ onElement) error { return call.Tab.Hover(call.Ctx, call.Element) }

type scrollArguments struct {
	maybeOnElement
	DY *int   `json:"dy,omitempty" range:"-1e7,1e7"`
	To string `json:"to,omitempty" enum:"top,bottom"`
}

func (a scrollArguments) check() error {
	if a.hasTarget() && a.DY == nil && a.To == "" {
		return nil
	}
	return exactlyOne("dy, to", a.DY != nil, a.To != "")
}

func scroll(call *gate.Call, args scrollArguments) error {
	return call.Page.Scroll(call.Ctx, call.Element, browser.Scroll{DY: args.DY, To: args.To})
}

func unsupported(message string) (gate.Action, error) {
	return gate.Action{}, fault.New(fault.UnsupportedElement, "%s", message)
}

func disabled() (gate.Action, error) {
	return unsupported("The element is disabled. Do what the page requires first.")
}

type clickArguments struct {
	onElement
	noted
	Category risk.Category `json:"intent_category,omitempty" enum:"read,edit,submit,payment,deletion,secret_change"`
	Button   string        `json:"button,omitempty" enum:"left,right,middle"`
	Count    int           `json:"count,omitempty" range:"1,3" jsonschema:"2 for a double click"`
}

func (a clickArguments) target() *gate.Target { return a.targetFor(naming.ToPress) }

func planClick(view *gate.View, args clickArguments) (gate.Action, error) {
	facts, button, count := view.Element, cmp.Or(args.Button, "left"), max(1, args.Count)
	if facts.IsDisabled {
		return disabled()
	}
	if button == "middle" && (facts.Role != "link" || facts.TakesText) {
		return unsupported("A middle click can paste from the clipboard, so it is for links only. Use the left button.")
	}
	action := view.Judge(risk.Gesture{Control: view.Control(), Presses: true, Declared: args.Category})
	action.Do = func(call *gate.Call) error {
		return call.Tab.Click(call.Ctx, call.Element, input.Click{Button: button, Count: count})
	}
	if count > 1 && len(action.Judged.Findings) > 0 {
		return unsupported("This control pays, deletes or changes a secret, and each click could do so again. Click it once.")
	}
	if view.OnlyReads() && isPlainLink(facts) && button != "right" && !action.Judged.Locked() {
		return follow(view, facts.Control.Href)
	}
	if count > 1 || button != "left" {
		action.Key = fmt.Sprintf("%s ×%d", button, count)
	}
	if button == "left" && (isPlainToggle(facts) || facts.IsNativeOption) {
		action.Effect = policy.Edit
	}
	return action, nil
}

func isPlainLink(facts browser.ElementFacts) bool {
	href := facts.Control.Href
	return facts.Role == "link" && !facts.Control.Submits && strings.HasPrefix(href, "http") && !strings.HasSuffix(href, "#")
}

// follow opens a link's address in place of clicking it, so that no script of the page's can make a change of the click.
func follow(view *gate.View, href string) (gate.Action, error) {
	action, err := visit(view, href)
	action.Report, action.IsPagesOwn = nil, true
	return action, err
}

// isPlainToggle excludes a button or link that only calls itself a checkbox.
func isPlainToggle(facts browser.ElementFacts) bool {
	return facts.IsToggle && !facts.Control.Submits && facts.Control.Href == ""
}

type dragArguments struct {
	onElement
	ToMark int    `json:"to_mark,omitempty" range:"1,2147483647"`
	ToName string `json:"to_name,omitempty" range:"1,1000"`
}

func (a dragArguments) destination() maybeOnElement {
	return maybeOnElement{SnapshotID: a.SnapshotID, Mark: a.ToMark, Name: a.ToName}
}

func (a dragArguments) second() *gate.Target { return a.destination().target() }

func (a dragArguments) check() error {
	return cmp.Or(exactlyOne("to_mark, to_name", a.ToMark != 0, a.ToName != ""), a.destination().checkTarget())
}

func planDrag(view *gate.View, _ dragArguments) (gate.Action, error) {
	from, to := view.Element, view.Second
	if !view.InOneFrame() || from.Secrecy != "" || to.Secrecy != "" {
		return unsupported("A drag stays within one frame, and off sensitive fields. Choose other elements.")
	}
	// A drag that ends where it began is a click, and a drop is judged by where it lands.
	action := view.Judge(risk.Gesture{Control: to.Control, Presses: true})
	action.Words = from.Name + " → " + to.Name
	action.Do = func(call *gate.Call) error { return call.Tab.Drag(call.Ctx, call.Element, call.Second) }
	return action, nil
}
