package tools

import (
	"cmp"
	"strings"
	"time"

	"diwall/server/browser/page"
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
	Role    string   `json:"role,omitempty" range:"0,100"`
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
		err = tab.Interruption()
	}
	var found *page.Line
	if err == nil && met && args.For != "load" {
		found, err = awaitLine(call, args, deadline)
		met = found != nil
	}
	switch {
	case err != nil:
		return err
	case tab.HandedOver():
		return fault.New(fault.WaitTimeout, "The operator still has the tab. Call wait again.")
	case !met && tab.Dialog() != nil && call.Admits(tab.Site()):
		return tab.Interruption()
	case !met:
		call.Report(reportOf(gate.Looks))
		return fault.New(fault.WaitTimeout, "It did not happen within %g s.", seconds).
			WithHint("Look at what did change, or wait again.").Partly()
	}
	call.Server["met"] = true
	call.Report(reportOf(gate.Looks))
	if found != nil && call.Content["dialog"] == nil {
		call.Report(func(call *gate.Call) error { return showAwaited(call, *found) })
	}
	return nil
}

// showAwaited adds the line that was waited for if the result lacks it, as it does when that lies out of view.
func showAwaited(call *gate.Call, line page.Line) error {
	if call.Page != nil && call.Page.Holds(line) && !call.Page.HasJustShown(line) {
		call.Content["found"] = outline.Alone(line, call.Mask)
		call.Server["snapshot_id"] = call.Page.Snapshot([]page.Line{line})
	}
	return nil
}

func awaitLine(call *gate.Call, args waitArguments, deadline time.Time) (*page.Line, error) {
	role, words := args.Role, args.Value
	test := func(line page.Line) bool {
		if args.For == "text" {
			return outline.Matches(line, words)
		}
		return (role == "" || line.Is(role)) && strings.Contains(outline.Fold(line.Name), outline.Fold(words))
	}
	for {
		found, err := findLine(call, strings.TrimSpace(words), test)
		if found != nil || err != nil && !fault.Is(err, fault.PageChangedDuringCapture) {
			return found, err
		}
		if time.Now().After(deadline) {
			return nil, nil
		}
		if err := call.Yield(func() { call.Tab.AwaitChange(call.Ctx, min(recheckInterval, time.Until(deadline))) }); cmp.Or(err, call.Ctx.Err()) != nil {
			return nil, call.Ctx.Err()
		}
	}
}

func findLine(call *gate.Call, words string, test func(page.Line) bool) (*page.Line, error) {
	if call.Tab.Navigating() {
		return nil, nil
	}
	if err := call.ReadmitPage(); err != nil {
		return nil, err
	}
	reading, err := call.Page.Read(call.Ctx, page.Query{Contains: words})
	if err != nil {
		return nil, err
	}
	return sourceOf(call, reading).Find(call.Ctx, test)
}
