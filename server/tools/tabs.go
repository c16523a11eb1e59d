package tools

import (
	"cmp"
	"errors"
	"strings"

	"diwall/server/browser"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/origin"
	"diwall/server/policy"
)

func init() {
	define(Tool{
		Name: "status", Description: "The operator's rules (admitted origins, mode, limits) and the server's state.",
		ReadOnly: true, need: gate.NeedsNothing, kind: gate.Looks, effect: policy.Read,
	}, looks(func(call *gate.Call, _ noted) error { call.Status(); return nil }))
	define(Tool{
		Name: "list_tabs", Description: "This server's tabs and their popups. The operator's own are never listed.",
		ReadOnly: true, need: gate.NeedsBrowser, kind: gate.Looks, effect: policy.Read,
	}, looks(listTabs))
	define(Tool{
		Name:        "open_tab",
		Description: "Open another tab.",
		need:        gate.NeedsBrowser, kind: gate.Navigates, effect: policy.Read,
	}, planOpenTab)
	define(Tool{
		Name: "navigate", Description: "Go to a url, opening a tab if needed, or through history.",
		need: gate.NeedsTab, kind: gate.Navigates, effect: policy.Read, isStep: true,
	}, planNavigate)
	define(Tool{
		Name: "close_tab", Description: "Close a tab.",
		need: gate.NeedsTabToClose, kind: gate.Looks, effect: policy.Read,
	}, looks(func(call *gate.Call, _ onTab) error { return call.Tab.Close(call.Ctx) }))
	define(Tool{
		Name:        "hand_over",
		Description: "Give the tab to the operator for what only they can do. Returns at once; then call wait with for=load.",
		need:        gate.NeedsTab, kind: gate.Looks, effect: policy.Read,
	}, looks(func(call *gate.Call, args handOverArguments) error { return call.HandOver(args.Reason) }))
}

type handOverArguments struct {
	onTab
	Reason string `json:"reason" enum:"sign_in,captcha,other"`
}

func listTabs(call *gate.Call, _ noted) error {
	type entry struct {
		TabID           string        `json:"tab_id"`
		Origin          origin.Origin `json:"origin"`
		Adopted         bool          `json:"adopted,omitempty"`
		PreviousSession bool          `json:"previous_session,omitempty"`
		HandedOver      bool          `json:"handed_over,omitempty"`
	}
	tabs := []entry{}
	for _, tab := range call.Tabs() {
		tabs = append(tabs, entry{tab.ID, tab.Site().Origin, tab.Opener() != nil, tab.Orphaned(), tab.HandedOver()})
	}
	call.Server["tabs"] = tabs
	return nil
}

type openArguments struct {
	URL *string `json:"url,omitempty" range:"0,32000" jsonschema:"End with #:~:text=WORDS to get only those rows"`
	noted
}

func planOpenTab(view *gate.View, args openArguments) (action gate.Action, err error) {
	if args.URL != nil {
		action, err = visit(view, *args.URL)
	} else {
		action, err = gate.Look(func(*gate.Call) error { return nil })
	}
	action.NewTab = true
	return action, err
}

// visit plans to open an address. An address can commit an act by itself, and is locked then.
func visit(view *gate.View, address string) (gate.Action, error) {
	href, to, err := origin.ParseAddress(address)
	switch {
	case errors.Is(err, origin.ErrForbiddenScheme):
		return gate.Action{}, fault.New(fault.ForbiddenScheme, "Only http and https addresses can be opened. Give one of those.")
	case err != nil:
		return gate.Action{}, invalid("url must be a complete address, such as https://example.com/page.")
	case to.IsLocal() && int(to.Port()) == view.Profile.Browser.DebugPort:
		return gate.Action{}, fault.New(fault.NavigationFailed, "That is the browser's debugging port, which controls the operator's tabs. Go elsewhere.")
	}
	href, sought := cutTextFragment(href)
	action := view.JudgeAddress(href)
	action.To = to
	action.Do = func(call *gate.Call) error { return call.Tab.Navigate(call.Ctx, href) }
	action.Report = reportSought(sought)
	return action, nil
}

type navigateArguments struct {
	onTab
	openArguments
	History string `json:"history,omitempty" enum:"back,forward,reload"`
}

func (a navigateArguments) check() error {
	return exactlyOne("url, history", a.URL != nil, a.History != "")
}

func (a navigateArguments) adjust(step *gate.Step) { step.MayOpenTab = a.URL != nil }

func planNavigate(view *gate.View, args navigateArguments) (gate.Action, error) {
	if !view.HasTab() {
		return planOpenTab(view, args.openArguments)
	}
	isAdmitted := view.IsAdmitted()
	if isAdmitted && view.Dialog() != nil {
		return gate.Action{}, cmp.Or(view.Obstacle(), browser.ErrNoDialog)
	}
	action, err := destination(view, args)
	if navigate := action.Do; !isAdmitted {
		action.Do = func(call *gate.Call) error {
			return call.Tab.PushPastDialogs(call.Ctx, func() error { return navigate(call) })
		}
	}
	return action, err
}

func destination(view *gate.View, args navigateArguments) (gate.Action, error) {
	if args.URL != nil {
		return visit(view, *args.URL)
	}
	steps := map[string]int{"back": -1, "forward": 1, "reload": 0}[args.History]
	entry, err := view.History(steps)
	if err != nil {
		return gate.Action{}, err
	}
	action, err := visit(view, strings.TrimPrefix(entry.URL, "blob:"))
	action.Do, action.Report, action.IsPagesOwn = revisit(entry, steps), nil, true
	if steps == 0 && view.ReloadPosts() {
		action.Effect, action.NeedsPage = policy.Opaque, true
	}
	return action, err
}

func revisit(entry browser.HistoryEntry, steps int) func(*gate.Call) error {
	if steps == 0 {
		return func(call *gate.Call) error { return call.Tab.Reload(call.Ctx) }
	}
	return func(call *gate.Call) error { return call.Tab.Revisit(call.Ctx, entry) }
}
