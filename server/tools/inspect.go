package tools

import (
	"slices"

	"diwall/server/gate"
	"diwall/server/outline"
	"diwall/server/policy"
)

const longestLogText = 1000

func inspectTools() []Tool {
	tool := func(name, description string, show func(*gate.Call)) Tool {
		return Tool{
			Name: name, Description: description, Pack: policy.PackInspect, params: []param{tabID},
			need: gate.NeedsPageOrDialog, kind: gate.Looks, effect: policy.Read,
			plan: func(call *gate.Call, _ arguments) (gate.Action, error) {
				return gate.Look(func() error { show(call); return nil })
			},
		}
	}
	return []Tool{
		tool("console_messages", "The tab's latest console messages and errors, from admitted origins.", func(call *gate.Call) {
			messages := call.Tab.ConsoleMessages(call.Admits)
			for i := range messages {
				messages[i].Text = outline.Shorten(call.MaskLoose(messages[i].Text), longestLogText)
			}
			call.Content["messages"] = latest(call, messages)
		}),
		tool("network_requests", "The tab's latest requests to admitted origins: method, address and status.", func(call *gate.Call) {
			requests := call.Tab.Requests(call.Admits)
			for i := range requests {
				requests[i].URL = outline.Shorten(call.Mask(requests[i].URL), longestLogText)
			}
			call.Content["requests"] = latest(call, requests)
		}),
	}
}

// latest keeps as many of the last entries as fit.
func latest[T any](call *gate.Call, entries []T) []T {
	room := call.Room()
	for at, entry := range slices.Backward(entries) {
		if room -= len(gate.Encode(entry)) + 1; room < 0 {
			call.Notice("Cut: the %d oldest entries are left out.", at+1)
			return entries[at+1:]
		}
	}
	return entries
}
