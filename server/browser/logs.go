package browser

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"diwall/server/origin"
)

const keptLogEntries = 200

// ConsoleMessage is something that a page logged or threw.
type ConsoleMessage struct {
	Level string `json:"level"`
	Text  string `json:"text"`
}

// LoggedRequest is a request without its headers and bodies.
type LoggedRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Type   string `json:"type"`
	Status int    `json:"status,omitempty"`
	id     string
}

// logged is an entry with the sites that must be admitted for it to be read.
type logged[T any] struct {
	entry T
	sites []Site
}

type logs struct {
	console  []logged[ConsoleMessage]
	requests []logged[LoggedRequest]
}

func keep[T any](t *Tab, log *[]logged[T], entry T, sites []Site) {
	if t.browser.keepsLogs && !t.handedOver {
		*log = append((*log)[max(0, len(*log)-keptLogEntries+1):], logged[T]{entry, sites})
	}
}

func readable[T any](t *Tab, log *[]logged[T], admits Admits) []T {
	entries := []T{}
	for _, each := range view(t, func() []logged[T] { return slices.Clone(*log) }) {
		if admits.all(each.sites) {
			entries = append(entries, each.entry)
		}
	}
	return entries
}

// ConsoleMessages returns the latest messages of admitted documents.
func (t *Tab) ConsoleMessages(admits Admits) []ConsoleMessage {
	return readable(t, &t.logs.console, admits)
}

// Requests returns the latest requests from admitted documents to admitted origins.
func (t *Tab) Requests(admits Admits) []LoggedRequest { return readable(t, &t.logs.requests, admits) }

type loggedValue struct {
	Value       json.RawMessage
	Description string
}

func (v loggedValue) String() string {
	var text string
	if json.Unmarshal(v.Value, &text) == nil {
		return text
	}
	return cmp.Or(v.Description, string(v.Value))
}

func (s *session) consoleCalled(event struct {
	Type               string
	Args               []loggedValue
	ExecutionContextID int
},
) {
	words := make([]string, len(event.Args))
	for i, argument := range event.Args {
		words[i] = argument.String()
	}
	keep(s.tab, &s.tab.logs.console, ConsoleMessage{event.Type, strings.Join(words, " ")}, s.tab.sitesOf(s.frameOf(event.ExecutionContextID)))
}

func (s *session) exceptionThrown(event struct {
	ExceptionDetails struct {
		Text               string
		Exception          loggedValue
		ExecutionContextID int
	}
},
) {
	thrown := event.ExceptionDetails
	message := ConsoleMessage{"error", thrown.Text + " " + thrown.Exception.String()}
	keep(s.tab, &s.tab.logs.console, message, s.tab.sitesOf(s.frameOf(thrown.ExecutionContextID)))
}

func (t *Tab) logRequest(event startedRequest) {
	if !t.browser.keepsLogs {
		return
	}
	to, _ := origin.Of(event.Request.URL)
	sites := []Site{t.browser.served.site(to)}
	if f := t.frames[event.FrameID]; event.Type != "Document" || f == nil {
		sites = append(sites, t.sitesOf(f)...)
	} else if f.parent != nil {
		sites = append(sites, t.sitesOf(f.parent)...)
	}
	keep(t, &t.logs.requests, LoggedRequest{Method: event.Request.Method, URL: event.Request.URL, Type: event.Type, id: event.RequestID}, sites)
}

func (t *Tab) logStatus(requestID string, status int) {
	for i := range slices.Backward(t.logs.requests) {
		if request := &t.logs.requests[i].entry; request.id == requestID {
			request.Status = status
			return
		}
	}
}
