package tools

import (
	"slices"

	"diwall/server/gate"
	"diwall/server/gate/result"
	"diwall/server/outline"
	"diwall/server/policy"
)

const longestLogText = 1000

func init() {
	define(Tool{
		Name: "console_messages", Description: "The tab's latest console messages and errors, from admitted origins.",
		Pack: policy.PackInspect, ReadOnly: true, need: gate.NeedsPageOrDialog, kind: gate.Looks, effect: policy.Read,
	}, looks(showConsole))
	define(Tool{
		Name: "network_requests", Description: "The tab's latest requests to admitted origins: method, address and status.",
		Pack: policy.PackInspect, ReadOnly: true, need: gate.NeedsPageOrDialog, kind: gate.Looks, effect: policy.Read,
	}, looks(showRequests))
}

func showConsole(call *gate.Call, _ onTab) error {
	messages := call.Tab.ConsoleMessages(call.Admits)
	for i := range messages {
		messages[i].Text = outline.Shorten(call.Mask(messages[i].Text), longestLogText)
	}
	call.Content["messages"] = latest(call, messages)
	return nil
}

func showRequests(call *gate.Call, _ onTab) error {
	requests := call.Tab.Requests(call.Admits)
	for i := range requests {
		requests[i].URL = outline.Shorten(call.Mask(requests[i].URL), longestLogText)
	}
	call.Content["requests"] = latest(call, requests)
	return nil
}

// latest keeps as many of the last entries as fit.
func latest[T any](call *gate.Call, entries []T) []T {
	room := call.Room()
	for at, entry := range slices.Backward(entries) {
		if room -= len(result.Encode(entry)) + 1; room < 0 {
			call.Notice("Cut: the %d oldest entries are left out.", at+1)
			return entries[at+1:]
		}
	}
	return entries
}
