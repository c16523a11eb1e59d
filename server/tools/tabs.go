package tools

import (
	"errors"
	"strings"

	"diwall/server/browser"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/risk"
)

func tabTools() []Tool {
	url := text("url").within(0, 32_000).says("End it with #:~:text=WORDS to get only the rows or lines that hold them")
	return []Tool{{
		Name: "status", Description: "The operator's rules (admitted origins, mode, limits) and the server's state.",
		need: gate.NeedsNothing, kind: gate.Looks, effect: policy.Read,
		plan: func(call *gate.Call, _ arguments) (gate.Action, error) {
			return gate.Look(func() error { call.Status(); return nil })
		},
	}, {
		Name: "list_tabs", Description: "This server's tabs and their popups. The operator's own are never listed.",
		need: gate.NeedsBrowser, kind: gate.Looks, effect: policy.Read, plan: planListTabs,
	}, {
		Name: "open_tab", Description: "Open a tab, at an http(s) url if given. Returns tab_id and, on an admitted origin, the page's tree.",
		params: []param{url, intent},
		need:   gate.NeedsBrowser, kind: gate.Navigates, effect: policy.Read, plan: planOpenTab,
	}, {
		Name: "navigate", Description: "Go to a url, or through the tab's history. Returns the page's tree.",
		params: []param{tabID, url, choice("history", "back", "forward", "reload"), intent},
		check:  func(args arguments) error { return args.oneOf("url", "history") },
		need:   gate.NeedsTab, kind: gate.Navigates, effect: policy.Read, plan: planNavigate,
	}, {
		Name: "close_tab", Description: "Close a tab.", params: []param{tabID},
		need: gate.NeedsTabToClose, kind: gate.Looks, effect: policy.Read,
		plan: func(call *gate.Call, _ arguments) (gate.Action, error) {
			return gate.Look(func() error { return call.Tab.Close(call.Ctx) })
		},
	}, {
		Name: "hand_over", Description: "Give the tab to the operator for what only they can do. Returns at once; then call wait with for=load.",
		params: []param{tabID, choice("reason", "sign_in", "captcha", "other").must()},
		need:   gate.NeedsTab, kind: gate.Looks, effect: policy.Read,
		plan: func(call *gate.Call, args arguments) (gate.Action, error) {
			return gate.Look(func() error { return call.HandOver(args.text("reason")) })
		},
	}}
}

func planListTabs(call *gate.Call, _ arguments) (gate.Action, error) {
	type entry struct {
		TabID           string        `json:"tab_id"`
		Origin          origin.Origin `json:"origin"`
		Adopted         bool          `json:"adopted,omitempty"`
		PreviousSession bool          `json:"previous_session,omitempty"`
		HandedOver      bool          `json:"handed_over,omitempty"`
	}
	return gate.Look(func() error {
		tabs := []entry{}
		for _, tab := range call.Tabs() {
			tabs = append(tabs, entry{tab.ID, tab.Site().Origin, tab.Opener() != nil, tab.Orphaned(), tab.HandedOver()})
		}
		call.Server["tabs"] = tabs
		return nil
	})
}

func planOpenTab(call *gate.Call, args arguments) (action gate.Action, err error) {
	if action = (gate.Action{Effect: policy.Read, Do: func() error { return nil }}); args.has("url") {
		action, err = visit(call, args.text("url"))
	}
	action.NewTab = true
	return action, err
}

// visit plans to open an address. An address can commit an act by itself, and is locked then.
func visit(call *gate.Call, address string) (gate.Action, error) {
	href, to, err := origin.ParseAddress(address)
	switch {
	case errors.Is(err, origin.ErrForbiddenScheme):
		return gate.Action{}, fault.New(fault.ForbiddenScheme, "Only http and https addresses can be opened. Give one of those.")
	case err != nil:
		return gate.Action{}, invalid("url must be a complete address, such as https://example.com/page.")
	case to.IsLocal() && int(to.Port()) == call.Profile.Browser.DebugPort:
		return gate.Action{}, fault.New(fault.NavigationFailed, "That is the browser's debugging port, which controls the operator's tabs. Go elsewhere.")
	}
	href, sought := cutTextFragment(href)
	return gate.Action{
		Effect: policy.Read, Findings: risk.Address(href), Address: href, To: to,
		Do:     func() error { return call.Tab.Navigate(call.Ctx, href) },
		Report: func() error { return reportSought(call, gate.Navigates, sought) },
	}, nil
}

func planNavigate(call *gate.Call, args arguments) (gate.Action, error) {
	tab := call.Tab
	isAdmitted := call.Admits(tab.Site())
	if isAdmitted && tab.Dialog() != nil {
		return gate.Action{}, tab.Ailment()
	}
	action, err := destination(call, args)
	if navigate := action.Do; !isAdmitted {
		action.Do = func() error { return tab.PushPastDialogs(call.Ctx, navigate) }
	}
	return action, err
}

func destination(call *gate.Call, args arguments) (gate.Action, error) {
	if args.has("url") {
		return visit(call, args.text("url"))
	}
	tab, steps := call.Tab, map[string]int{"back": -1, "forward": 1, "reload": 0}[args.text("history")]
	entry, err := tab.History(call.Ctx, steps)
	if err != nil {
		return gate.Action{}, err
	}
	action, err := visit(call, strings.TrimPrefix(entry.URL, "blob:"))
	if err != nil {
		return action, err
	}
	action.Do, action.Report = revisit(call, entry, steps), nil
	if steps == 0 && tab.ReloadPosts() {
		action.Effect = policy.Opaque
		err = call.AdmitPage()
	}
	return action, err
}

func revisit(call *gate.Call, entry browser.HistoryEntry, steps int) func() error {
	if steps == 0 {
		return func() error { return call.Tab.Reload(call.Ctx) }
	}
	return func() error { return call.Tab.Revisit(call.Ctx, entry) }
}
