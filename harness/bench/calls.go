package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"diwall/harness"
)

// The rows that are measured call by call.
const (
	rowStart        = "Start to `tools/list`"
	rowToolList     = "Size of `tools/list`"
	rowToolTokens   = "Its tokens"
	rowNavigate     = "Navigate to a 24-product shop"
	rowObserve      = "Observe it"
	rowClick        = "Click"
	rowFill         = "Fill"
	rowSlowClick    = "Click whose effect takes a 300 ms request"
	rowEffectSeen   = "Such clicks that return after their effect"
	rowPollingClick = "Click on a page that polls"
	rowTable        = "Observe a 2,000-row table"
	rowFindRow      = "Find one row in it"
	rowMemory       = "Memory after the table"
)

const (
	quickSamples = 7
	slowSamples  = 2
	// rest lets the browser finish one sample's painting before the next begins, as a model's thinking would.
	rest = 30 * time.Millisecond
)

func milliseconds(took time.Duration) float64 { return took.Seconds() * 1000 }

// sample times some work, after one run that is not counted.
func (s *session) sample(row string, count int, work func()) {
	work()
	for range count {
		time.Sleep(rest)
		s.record(row, milliseconds(s.costOf(work).time))
	}
}

func (s *session) measureCalls() {
	listing := s.client.Request("tools/list", object{})
	reply, err := listing.Reply()
	s.check(err)
	tools, err := json.Marshal(reply["result"])
	s.check(err)
	s.record(rowStart, milliseconds(listing.Answered.Sub(s.started)))
	s.record(rowToolList, float64(len(tools))/1000)
	tokens, err := s.tokens.Count(string(tools))
	s.check(err)
	s.record(rowToolTokens, float64(tokens))

	p := s.play
	p.openTab(account + "/")
	s.sample(rowNavigate, quickSamples, func() { p.navigate(shop + "/") })
	s.sample(rowObserve, quickSamples, p.observe)
	s.mustHaveSeen("Egg timer")
	s.measureGestures()

	p.navigate(tablePage(2000))
	s.sample(rowTable, slowSamples, p.observe)
	s.mustHaveSeen("PX-00001")
	s.sample(rowFindRow, slowSamples, func() { p.search(wantedRow) })
	s.mustHaveSeen(wantedRow)
	s.record(rowMemory, s.memory())
}

func (s *session) measureGestures() {
	p, count := s.play, control{role: "button", name: "Count"}
	p.navigate(counterPage)
	p.observe()
	s.sample(rowClick, quickSamples, func() { p.click(count) })
	s.expectInPage(counterPage, "count.textContent", fmt.Sprint(quickSamples+1))
	fills := 0
	s.sample(rowFill, quickSamples, func() {
		fills++
		p.fill(field{control: control{role: "textbox", name: "Note"}, value: fmt.Sprint("Note number ", fills)})
	})
	s.expectInPage(counterPage, "document.querySelector('input').value", fmt.Sprint("Note number ", fills))

	for i := range slowSamples {
		s.record(rowSlowClick, milliseconds(s.costOf(func() { p.click(control{role: "button", name: "Count slowly"}) }).time))
		afterEffect := 0.0
		if s.inPage(counterPage, "count.textContent") == fmt.Sprint(quickSamples+2+i) {
			afterEffect = 100
		}
		s.record(rowEffectSeen, afterEffect)
		time.Sleep(400 * time.Millisecond)
	}

	p.navigate(pollingPage)
	p.observe()
	s.sample(rowPollingClick, slowSamples, func() { p.click(count) })
	s.expectInPage(pollingPage, "count.textContent", fmt.Sprint(slowSamples+1))
}

// inPage asks the browser itself, and not the contender, about the tab at an address.
func (s *session) inPage(address, expression string) any {
	tabs, err := s.Browser.Tabs()
	index := slices.IndexFunc(tabs, func(tab harness.Tab) bool { return tab.URL == address })
	if !s.check(err) || index < 0 {
		s.failf("no tab shows %s", address)
		return nil
	}
	value, err := tabs[index].Evaluate(expression)
	s.check(err)
	return value
}

func (s *session) expectInPage(address, expression, want string) {
	if got := s.inPage(address, expression); got != want {
		s.failf("%s is %v, not %s", expression, got, want)
	}
}
