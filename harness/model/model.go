// Package model plays a model in Go tests: it sees only what the tools return, and looks again only when it must.
package model

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"diwall/harness"
)

// Model works in one tab. Its methods, but for Try, end the test on a refusal.
type Model struct {
	// Tab is the tab_id.
	Tab any
	// Calls and Bytes count the tool calls and the text of their results.
	Calls, Bytes int

	t        testing.TB
	client   *harness.Client
	snapshot any
	// seen holds the lines of the document that results have shown.
	seen []string
	last harness.Result
}

// Open opens a tab.
func Open(t testing.TB, client *harness.Client, address string) *Model {
	t.Helper()
	m := In(t, client, nil)
	m.Tab = m.Call("open_tab", harness.Object{"url": address}).Envelope["server"].(harness.Object)["tab_id"]
	return m
}

// In works in a tab that is already open, such as a popup.
func In(t testing.TB, client *harness.Client, tab any) *Model {
	return &Model{Tab: tab, t: t, client: client}
}

// Try calls a tool on the tab and returns its result, refused or not. A mark gets the latest snapshot.
func (m *Model) Try(tool string, arguments harness.Object) harness.Result {
	m.t.Helper()
	sent := harness.Object{}
	if m.Tab != nil {
		sent["tab_id"] = m.Tab
	}
	if arguments["mark"] != nil || arguments["steps"] != nil {
		sent["snapshot_id"] = m.snapshot
	}
	maps.Copy(sent, arguments)
	call := m.client.CallTool(tool, sent)
	call.Accounted = true
	result, err := call.Result()
	if err != nil {
		m.t.Fatal(err)
	}
	m.Calls, m.Bytes, m.last = m.Calls+1, m.Bytes+len(result.Text), result
	if snapshot, has := harness.Lookup(result.Envelope, "server.snapshot_id"); has {
		m.snapshot = snapshot
	}
	if tree, has := harness.Lookup(result.Envelope, "page_content.tree"); has {
		if arguments["contains"] == nil {
			m.seen = nil
		}
		m.learn(tree)
	}
	m.learn(harness.At[[]any](result.Envelope, "page_content.changes"))
	return result
}

var markedLine = regexp.MustCompile(`^[-+~ ]*\[(\d+)\] `)

func (m *Model) learn(lines any) {
	list, _ := lines.([]any)
	for _, each := range list {
		line, _ := each.(string)
		if mark := markedLine.FindStringSubmatch(line); mark != nil {
			m.seen = slices.DeleteFunc(m.seen, func(old string) bool { return strings.HasPrefix(old, "["+mark[1]+"] ") })
		}
		if !strings.HasPrefix(line, "- ") {
			m.seen = append(m.seen, strings.TrimLeft(line, "+~ "))
		}
	}
}

// Call is Try for a call that must succeed.
func (m *Model) Call(tool string, arguments harness.Object) harness.Result {
	m.t.Helper()
	result := m.Try(tool, arguments)
	if result.Envelope["ok"] != true {
		m.t.Fatalf("%s %v: %s\nseen:\n%s", tool, arguments, result.Text, strings.Join(m.seen, "\n"))
	}
	return result
}

// Mark returns the mark of the first control of that role whose name holds the words, exact names first. If no result
// has shown it, the model searches the page, then waits for it.
func (m *Model) Mark(role, words string) int {
	m.t.Helper()
	return m.MarkAfter("", role, words)
}

// MarkAfter is Mark among the lines from the first one that holds landmark.
func (m *Model) MarkAfter(landmark, role, words string) int {
	m.t.Helper()
	quoted := regexp.QuoteMeta(words)
	exact := regexp.MustCompile(`^\[(\d+)\] ` + role + ` "` + quoted + `"`)
	partial := regexp.MustCompile(`^\[(\d+)\] ` + role + `\b.*` + quoted)
	for _, look := range []func(){
		func() {},
		func() { m.Call("observe", harness.Object{"contains": words}) },
		func() {
			m.Try("wait", harness.Object{"for": "element", "value": harness.Object{"role": role, "name": words}, "timeout_s": 5})
			m.Call("observe", harness.Object{})
		},
	} {
		look()
		from := slices.IndexFunc(m.seen, func(line string) bool { return strings.Contains(line, landmark) })
		if from < 0 {
			continue
		}
		for _, pattern := range []*regexp.Regexp{exact, partial} {
			if at := slices.IndexFunc(m.seen[from:], pattern.MatchString); at >= 0 {
				mark, _ := strconv.Atoi(pattern.FindStringSubmatch(m.seen[from+at])[1])
				return mark
			}
		}
	}
	m.t.Fatalf("no %s %q in:\n%s", role, words, strings.Join(m.seen, "\n"))
	return 0
}

// Go navigates.
func (m *Model) Go(address string) harness.Result {
	m.t.Helper()
	return m.Call("navigate", harness.Object{"url": address})
}

// Click clicks a control.
func (m *Model) Click(role, words string) harness.Result {
	m.t.Helper()
	return m.Call("click", harness.Object{"mark": m.Mark(role, words)})
}

// Fill types into a text box.
func (m *Model) Fill(words, text string) harness.Result {
	m.t.Helper()
	return m.Call("fill", harness.Object{"mark": m.Mark("textbox", words), "text": text})
}

// FillCredential types a stored value into a text box.
func (m *Model) FillCredential(words, key string) harness.Result {
	m.t.Helper()
	return m.Call("fill", harness.Object{"mark": m.Mark("textbox", words), "credential_ref": harness.Object{"key": key}})
}

// Select chooses an option.
func (m *Model) Select(role, words, option string) harness.Result {
	m.t.Helper()
	return m.Call("select_option", harness.Object{"mark": m.Mark(role, words), "option": option})
}

// Expect ends the test unless the last result shows the text under page_content.
func (m *Model) Expect(text string) {
	m.t.Helper()
	if !strings.Contains(fmt.Sprint(m.last.Envelope["page_content"]), text) {
		m.t.Fatalf("%q is not in %s", text, m.last.Text)
	}
}
