package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diwall/server/browser/input"
	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/naming"
	"diwall/server/policy"
	"diwall/server/risk"
)

func init() {
	define(Tool{
		Name: "click", Description: "Click an element, or its point x, y (pixels from its top left).",
		effect: policy.Read, isStep: true,
	}, planClick)
	define(Tool{
		Name: "hover", Description: "Move the pointer onto an element.",
		effect: policy.Read, isStep: true,
	}, looks(hover))
	define(Tool{
		Name: "drag", Description: "Drag an element onto another, or by dx, dy pixels.",
		effect: policy.Opaque, isStep: true,
	}, planDrag)
}

func hover(call *gate.Call, _ onElement) error { return call.Tab.Hover(call.Ctx, call.Element) }

// atPoint narrows a target to one point.
type atPoint struct {
	X *float64 `json:"x,omitempty" range:"0,1e7"`
	Y *float64 `json:"y,omitempty" range:"0,1e7"`
}

func (a atPoint) checkPoint() error {
	if (a.X == nil) != (a.Y == nil) {
		return invalid("Give both x and y, or neither.")
	}
	return nil
}

func (a atPoint) narrow(target *gate.Target) *gate.Target {
	if a.X != nil && a.Y != nil {
		target.At = &page.Offset{X: *a.X, Y: *a.Y}
	}
	return target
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
	Category  risk.Category `json:"intent_category,omitempty" enum:"read,edit,submit,payment,deletion,secret_change"`
	Button    string        `json:"button,omitempty" enum:"left,right,middle"`
	Count     int           `json:"count,omitempty" range:"1,3" jsonschema:"2 for a double click"`
	Checked   *bool         `json:"checked,omitempty" jsonschema:"Set, not toggle"`
	Modifiers []string      `json:"modifiers,omitempty" enum:"Shift,Control,Alt,Meta" range:"0,4"`
	atPoint
}

func (a clickArguments) target() *gate.Target { return a.narrow(a.targetFor(naming.ToPress)) }

func (a clickArguments) check() error {
	if a.Checked != nil && !a.isSingleLeft() {
		return invalid("checked goes with one click of the left button.")
	}
	return a.checkPoint()
}

func (a clickArguments) isSingleLeft() bool {
	return a.Count <= 1 && cmp.Or(a.Button, "left") == "left"
}

// key says how the click differs from a plain one, for a question.
func (a clickArguments) key() string {
	if a.isSingleLeft() && len(a.Modifiers) == 0 {
		return ""
	}
	held := append(slices.Clone(a.Modifiers), cmp.Or(a.Button, "left"))
	return fmt.Sprintf("%s ×%d", strings.Join(held, "+"), max(1, a.Count))
}

func planClick(view *gate.View, args clickArguments) (gate.Action, error) {
	facts, button, count := view.Element, cmp.Or(args.Button, "left"), max(1, args.Count)
	if facts.IsDisabled {
		return disabled()
	}
	if button == "middle" && (facts.Role != "link" || facts.TakesText) {
		return unsupported("A middle click can paste from the clipboard, so it is for links only. Use the left button.")
	}
	if args.Checked != nil {
		if isSet, err := isAlreadySet(facts, *args.Checked); isSet || err != nil {
			return gate.Action{Effect: policy.Read, Do: sayAlreadySet}, err
		}
	}
	action := judgeClick(view, args.Category)
	action.Do = func(call *gate.Call) error {
		return call.Tab.Click(call.Ctx, call.Element, input.Click{Button: button, Count: count, Modifiers: args.Modifiers})
	}
	if args.Checked != nil {
		action.Check = func(call *gate.Call) error { return checkSet(call, *args.Checked) }
	}
	if count > 1 && len(action.Judged.Findings) > 0 {
		return unsupported("This control pays, deletes or changes a secret, and each click could do so again. Click it once.")
	}
	if view.OnlyReads() && isPlainLink(facts) && button != "right" && !action.Judged.Locked() {
		return follow(view, facts.Control.Href)
	}
	action.Key = args.key()
	if button == "left" && (isPlainToggle(facts) || facts.IsNativeOption) {
		action.Effect = policy.Edit
	}
	return action, nil
}

// judgeClick also judges what the same click presses: the element around a point's own, or the box around some words.
func judgeClick(view *gate.View, declared risk.Category) gate.Action {
	action := view.Judge(risk.Gesture{Control: view.Control(), Presses: true, Declared: declared})
	around := view.Element.Whole
	if view.Second.ID != 0 {
		around = &view.Second.Control
	}
	if around == nil || action.Judged.Locked() {
		return action
	}
	outer := view.Judge(risk.Gesture{Control: *around, Presses: true})
	if !outer.Judged.Locked() {
		return action
	}
	outer.Words = cmp.Or(around.Name, around.Text)
	return outer
}

func isAlreadySet(facts page.ElementFacts, wanted bool) (bool, error) {
	switch {
	case facts.Checked == "":
		return false, fault.New(fault.UnsupportedElement, "The element does not say whether it is checked.").
			WithHint("Click it without checked.")
	case facts.Checked == checkedState(wanted):
		return true, nil
	case facts.Role == "radio" && !wanted:
		return false, fault.New(fault.UnsupportedElement, "A click cannot clear a radio button.").
			WithHint("Check another of its group.")
	}
	return false, nil
}

func checkedState(isChecked bool) page.Checked {
	if isChecked {
		return page.On
	}
	return page.Off
}

func sayAlreadySet(call *gate.Call) error {
	call.Notice("It was set so already, and was not clicked.")
	return nil
}

func checkSet(call *gate.Call, wanted bool) error {
	if now := call.Element.CheckedNow(call.Ctx); now != "" && now != checkedState(wanted) {
		return fault.New(fault.UnsupportedElement, "The element was clicked, but did not take that state.").
			WithHint("Observe it: the page may forbid the change.").Partly()
	}
	return nil
}

func isPlainLink(facts page.ElementFacts) bool {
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
func isPlainToggle(facts page.ElementFacts) bool {
	return facts.IsToggle && !facts.Control.Submits && facts.Control.Href == ""
}

type dragArguments struct {
	onElement
	ToMark int    `json:"to_mark,omitempty" range:"1,2147483647"`
	ToName string `json:"to_name,omitempty" range:"1,1000"`
	atPoint
	DX *float64 `json:"dx,omitempty" range:"-1e5,1e5"`
	DY *float64 `json:"dy,omitempty" range:"-1e5,1e5"`
}

func (a dragArguments) hasDistance() bool { return a.DX != nil || a.DY != nil }

func (a dragArguments) target() *gate.Target {
	target := a.narrow(a.targetFor(""))
	if a.hasDistance() {
		target.By = &page.Offset{X: *cmp.Or(a.DX, new(0.0)), Y: *cmp.Or(a.DY, new(0.0))}
	}
	return target
}

func (a dragArguments) destination() maybeOnElement {
	return maybeOnElement{SnapshotID: a.SnapshotID, Mark: a.ToMark, Name: a.ToName}
}

func (a dragArguments) second() *gate.Target { return a.destination().target() }

func (a dragArguments) check() error {
	hasOneEnd := exactlyOne("to_mark, to_name, dx or dy", a.ToMark != 0, a.ToName != "", a.hasDistance())
	return cmp.Or(hasOneEnd, a.checkPoint(), a.destination().checkTarget())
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
