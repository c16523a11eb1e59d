package tools

import (
	"cmp"
	"strings"
	"time"

	"diwall/server/browser"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/outline"
	"diwall/server/policy"
)

const (
	defaultWaitSeconds = 10
	// recheckInterval catches what changes without a mutation of the top document, such as a frame.
	recheckInterval = 250 * time.Millisecond
)

func waitTool() Tool {
	value := object("value", word("role"), word("name")).within(1, 1000).says("The text, or the element's role and name")
	value.types = []string{"string", "object"}
	return Tool{
		Name: "wait", Description: "Wait for the page to load, or for a text or element to show. On a handed-over tab, first waits for its return.",
		params: []param{
			tabID, choice("for", "load", "text", "element").must(), value,
			param{name: "timeout_s", types: []string{"number"}, most: 60}.says("Default 10, at most 60"),
		},
		check: checkWait,
		need:  gate.NeedsTabOrItsReturn, kind: gate.Looks, effect: policy.Read,
		plan: func(call *gate.Call, args arguments) (gate.Action, error) {
			return gate.Look(func() error { return wait(call, args) })
		},
	}
}

func checkWait(args arguments) error {
	switch kind := args.text("for"); {
	case kind == "text" && strings.TrimSpace(args.text("value")) == "":
		return invalid("for=text needs value, a text.")
	case kind == "element" && len(args.object("value")) == 0:
		return invalid("for=element needs value, an object with role and name.")
	}
	return nil
}

func wait(call *gate.Call, args arguments) error {
	tab, seconds := call.Tab, float64(defaultWaitSeconds)
	if args.has("timeout_s") {
		seconds = args.number("timeout_s")
	}
	deadline := time.Now().Add(time.Duration(seconds * float64(time.Second)))
	call.Server["met"] = false
	var met bool
	err := call.Yield(func() {
		met = tab.AwaitReturn(call.Ctx, time.Until(deadline)) && (args.text("for") != "load" || tab.AwaitLoad(call.Ctx, time.Until(deadline)))
	})
	if err == nil && tab.Closed() {
		err = tab.Ailment()
	}
	if err == nil && met && args.text("for") != "load" {
		met, err = awaitLine(call, args, deadline)
	}
	switch {
	case err != nil:
		return err
	case tab.HandedOver():
		return fault.New(fault.WaitTimeout, "The operator still has the tab. Call wait again.")
	case !met && tab.Dialog() != nil && call.Admits(tab.Site()):
		return tab.Ailment()
	case !met:
		return fault.New(fault.WaitTimeout, "It did not happen within %g s. Observe the tab, or wait again.", seconds)
	}
	call.Server["met"] = true
	call.Report(func() error { return report(call, gate.Looks) })
	return nil
}

func awaitLine(call *gate.Call, args arguments, deadline time.Time) (bool, error) {
	role, words := args.object("value").text("role"), cmp.Or(args.text("value"), args.object("value").text("name"))
	test := func(line browser.Line) bool {
		if args.text("for") == "text" {
			return outline.Matches(line, words)
		}
		return (role == "" || line.Is(role)) && strings.Contains(outline.Fold(line.Name), outline.Fold(words))
	}
	for {
		found, err := findLine(call, strings.TrimSpace(words), test)
		if found || err != nil && !fault.Is(err, fault.PageChangedDuringCapture) {
			return found, err
		}
		if time.Now().After(deadline) {
			return false, nil
		}
		if err := call.Yield(func() { call.Tab.AwaitChange(call.Ctx, min(recheckInterval, time.Until(deadline))) }); cmp.Or(err, call.Ctx.Err()) != nil {
			return false, call.Ctx.Err()
		}
	}
}

func findLine(call *gate.Call, words string, test func(browser.Line) bool) (bool, error) {
	if call.Tab.Navigating() {
		return false, nil
	}
	if err := call.ReadmitPage(); err != nil {
		return false, err
	}
	reading, err := call.Page.Read(call.Ctx, browser.Query{Contains: words})
	if err != nil {
		return false, err
	}
	return sourceOf(call, reading).Has(call.Ctx, test)
}
