package tools

import (
	"diwall/server/browser/page"
	"diwall/server/gate"
	"diwall/server/policy"
)

func init() {
	define(Tool{
		Name:        "scroll",
		Description: "Scroll by dx, dy pixels or to an end: the page, or a target's pane. A target alone comes into view.",
		ReadOnly:    true, kind: gate.Scrolls, effect: policy.Read, isStep: true,
	}, looks(scroll))
}

type scrollArguments struct {
	maybeOnElement
	DX *int   `json:"dx,omitempty" range:"-1e7,1e7"`
	DY *int   `json:"dy,omitempty" range:"-1e7,1e7"`
	To string `json:"to,omitempty" enum:"top,bottom"`
}

func (a scrollArguments) check() error {
	hasDistance := a.DX != nil || a.DY != nil
	if a.hasTarget() && !hasDistance && a.To == "" {
		return nil
	}
	return exactlyOne("dy or dx, to", hasDistance, a.To != "")
}

func scroll(call *gate.Call, args scrollArguments) error {
	return call.Tab.Scroll(call.Ctx, call.Page, call.Element, page.Scroll{DX: args.DX, DY: args.DY, To: args.To})
}
