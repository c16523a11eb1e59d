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

func init() {
	define(Tool{
		Name: "wait",
		Description: "Wait for the page to load, or for a text or element to show. " +
			"On a handed-over tab, first waits for its return.",
		ReadOnly: true, need: gate.NeedsTabOrItsReturn, kind: gate.Looks, effect: policy.Read,
		isStep: true, upgrade: flattenElement,
	}, looks(wait))
}

type waitArguments struct {
	onTab
	For     string   `json:"for" enum:"load,text,element"`
	Value   string   `json:"value,omitempty" range:"0,1000" jsonschema:"The text, or the element's name"`
	Role    string   `json:"role,omitempty" range:"0,500"`
	Seconds *float64 `json:"timeout_s,omitempty" range:"0,60" jsonschema:"Default 10, at most 60"`
}

// flattenElement takes an element that is given as "value": {"role": …, "name": …}.
func flattenElement(given map[string]any) {
	if element, ok := convert(given["value"], "object").(map[string]any); ok && given["for"] == "element" {
		given["value"] = element["name"]
		for name, value := range element {
			if name != "name" {
				given[name] = value
			}
		}
	}
}

func (a waitArguments) check() error {
	switch isBlank := strings.TrimSpace(a.Value) == ""; {
	case a.For == "text" && isBlank:
		return invalid("for=text needs value, a text.")
	case a.For == "element" && isBlank && a.Role == "":
		return invalid("for=element needs the element's name as value, its role, or both.")
	}
	return nil
}

func wait(call *gate.Call, args waitArguments) error {
	tab, seconds := call.Tab, float64(defaultWaitSeconds)
	if args.Seconds != nil {
		seconds = *args.Seconds
	}
	deadline := time.Now().Add(time.Duration(seconds * float64(time.Second)))
	call.Server["met"] = false
	var met bool
	err := call.Yield(func() {
		met = tab.AwaitReturn(call.Ctx, time.Until(deadline)) && (args.For != "load" || tab.AwaitLoad(call.Ctx, time.Until(deadline)))
	})
	if err == nil && tab.Closed() {
		err = tab.Ailment()
	}
	if err == nil && met && args.For != "load" {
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
	call.Report(reportOf(gate.Looks))
	return nil
}

func awaitLine(call *gate.Call, args waitArguments, deadline time.Time) (bool, error) {
	role, words := args.Role, args.Value
	test := func(line browser.Line) bool {
		if args.For == "text" {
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
