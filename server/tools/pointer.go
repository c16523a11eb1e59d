package tools

import (
	"cmp"
	"fmt"
	"slices"

	"diwall/server/browser"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/policy"
	"diwall/server/risk"
)

func pointerTools() []Tool {
	return []Tool{{
		Name: "click", Description: "Click an element. Returns what changed.",
		params: marked(intent.says("Why, for the operator's journal"),
			choice("intent_category", "read", "edit", "submit", "payment", "deletion", "secret_change"),
			choice("button", "left", "right", "middle"), integer("count", 1, 3).says("2 for a double click")),
		effect: policy.Edit, plan: planClick,
	}, {
		Name: "hover", Description: "Move the pointer onto an element.", params: marked(),
		effect: policy.Read,
		plan: func(call *gate.Call, _ arguments) (gate.Action, error) {
			return gate.Look(func() error { return call.Element.Hover(call.Ctx) })
		},
	}, {
		Name: "drag", Description: "Drag an element onto another.",
		params: marked(integer("to_mark", mark.least, mark.most).must()),
		effect: policy.Opaque, plan: planDrag,
	}}
}

func scrollTool() Tool {
	return Tool{
		Name: "scroll", Description: "Scroll by dy pixels or to an end, or bring a mark into view. A mark with dy or to scrolls that mark's pane.",
		params: []param{tabID, integer("dy", -1e7, 1e7), choice("to", "top", "bottom"), snapshotID, mark},
		check: func(args arguments) error {
			if args.has("mark") && !args.has("dy") && !args.has("to") {
				return nil
			}
			return args.oneOf("dy", "to")
		},
		kind: gate.Scrolls, effect: policy.Read,
		plan: func(call *gate.Call, args arguments) (gate.Action, error) {
			movement := browser.Scroll{To: args.text("to")}
			if args.has("dy") {
				movement.DY = new(args.integer("dy"))
			}
			return gate.Look(func() error { return call.Page.Scroll(call.Ctx, call.Element, movement) })
		},
	}
}

func unsupported(message string) (gate.Action, error) {
	return gate.Action{}, fault.New(fault.UnsupportedElement, "%s", message)
}

func disabled() (gate.Action, error) {
	return unsupported("The element is disabled. Do what the page requires first.")
}

func planClick(call *gate.Call, args arguments) (gate.Action, error) {
	element, button, count := call.Element, cmp.Or(args.text("button"), "left"), max(1, args.integer("count"))
	facts := element.Facts
	if facts.IsDisabled {
		return disabled()
	}
	if button == "middle" && (facts.Role != "link" || facts.TakesText) {
		return unsupported("A middle click can paste from the clipboard, so it is for links only. Use the left button.")
	}
	action := gate.Action{Findings: risk.Gesture(facts.Control), Do: func() error { return element.Click(call.Ctx, button, count) }}
	if declared := risk.Category(args.text("intent_category")); slices.Contains([]risk.Category{risk.Payment, risk.Deletion, risk.SecretChange}, declared) {
		action.Findings = append(action.Findings, risk.Finding{Category: declared, Rule: risk.ReasonDeclared})
	}
	if count > 1 && len(action.Findings) > 0 {
		return unsupported("This control pays, deletes or changes a secret, and each click could do so again. Click it once.")
	}
	if count > 1 || button != "left" {
		action.Key = fmt.Sprintf("%s ×%d", button, count)
	}
	if button == "left" && (isPlainToggle(facts) || facts.IsNativeOption) {
		action.Effect = policy.Edit
	}
	return action, nil
}

// isPlainToggle excludes a button or link that only calls itself a checkbox.
func isPlainToggle(facts browser.ElementFacts) bool {
	return facts.IsToggle && !facts.Control.Submits && facts.Control.Href == ""
}

func planDrag(call *gate.Call, args arguments) (gate.Action, error) {
	element := call.Element
	target, err := call.Locate(gate.Target{SnapshotID: args.text("snapshot_id"), Mark: args.integer("to_mark")})
	if err != nil {
		return gate.Action{}, err
	}
	if target.Document() != element.Document() || element.Facts.Secrecy != "" || target.Facts.Secrecy != "" {
		return unsupported("A drag stays within one frame, and off sensitive fields. Choose other elements.")
	}
	// A drag that ends where it began is a click, and a drop is judged by where it lands.
	return gate.Action{
		Findings: risk.Gesture(target.Facts.Control), Words: element.Facts.Name + " → " + target.Facts.Name,
		Do: func() error { return element.DragTo(call.Ctx, target) },
	}, nil
}
