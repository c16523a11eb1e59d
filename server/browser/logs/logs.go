// Package logs keeps a tab's latest console messages and requests, each with the sites that it belongs to.
package logs

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page"
	"diwall/server/origin"
)

const keptEntries = 200

// ConsoleMessage is something that a page logged or threw.
type ConsoleMessage struct {
	Level string `json:"level"`
	Text  string `json:"text"`
}

// Request is a request without its headers and bodies.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Type   string `json:"type"`
	Status int    `json:"status,omitempty"`
	id     network.RequestID
}

// Logs belong to one tab.
type Logs struct {
	frames   *page.Frames
	console  log[ConsoleMessage]
	requests log[Request]
}

// New returns empty logs.
func New(frames *page.Frames) *Logs { return &Logs{frames: frames} }

// ConsoleMessages returns the latest messages of admitted documents.
func (l *Logs) ConsoleMessages(admits page.Admits) []ConsoleMessage {
	return l.console.readable(admits)
}

// Requests returns the latest requests from admitted documents to admitted origins.
func (l *Logs) Requests(admits page.Admits) []Request { return l.requests.readable(admits) }

// Handle takes in an event of one of the tab's sessions.
func (l *Logs) Handle(session cdp.Session, event cdp.Event) {
	cdp.On(event, runtime.ConsoleAPICalled, func(e runtime.EventConsoleAPICalled) {
		message := ConsoleMessage{string(e.Type), describe(e.Args...)}
		l.console.keep(message, l.frames.SitesOfContext(session, e.ExecutionContextID))
	})
	cdp.On(event, runtime.ExceptionThrown, func(e runtime.EventExceptionThrown) {
		thrown := e.ExceptionDetails
		message := ConsoleMessage{"error", thrown.Text + " " + describe(thrown.Exception)}
		l.console.keep(message, l.frames.SitesOfContext(session, thrown.ExecutionContextID))
	})
	cdp.On(event, network.RequestWillBeSent, l.requestStarted)
	cdp.On(event, network.ResponseReceived, l.responseReceived)
}

func describe(values ...*runtime.RemoteObject) string {
	words := make([]string, len(values))
	for i, value := range values {
		if value != nil && json.Unmarshal(value.Value, &words[i]) != nil {
			words[i] = cmp.Or(value.Description, string(value.Value))
		}
	}
	return strings.Join(words, " ")
}

func (l *Logs) requestStarted(event network.EventRequestWillBeSent) {
	sites, isKnown := l.frames.SitesOfFrame(string(event.FrameID))
	if isKnown && event.Type == network.ResourceTypeDocument {
		sites = sites[1:] // The frame's present document is the one that is being replaced.
	}
	to, _ := origin.Of(event.Request.URL)
	request := Request{Method: event.Request.Method, URL: event.Request.URL, Type: string(event.Type), id: event.RequestID}
	l.requests.keep(request, append(sites, l.frames.SiteOf(to)))
}

func (l *Logs) responseReceived(event network.EventResponseReceived) {
	l.requests.mu.Lock()
	defer l.requests.mu.Unlock()
	for i := range slices.Backward(l.requests.entries) {
		if request := &l.requests.entries[i].value; request.id == event.RequestID {
			request.Status = int(event.Response.Status)
			return
		}
	}
}

type log[T any] struct {
	mu      sync.Mutex
	entries []entry[T]
}

// entry is a value with the sites that must be admitted for it to be read.
type entry[T any] struct {
	value T
	sites []page.Site
}

func (l *log[T]) keep(value T, sites []page.Site) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries[max(0, len(l.entries)-keptEntries+1):], entry[T]{value, sites})
}

func (l *log[T]) readable(admits page.Admits) []T {
	l.mu.Lock()
	entries := slices.Clone(l.entries)
	l.mu.Unlock()
	values := []T{}
	for _, each := range entries {
		if admits.All(each.sites) {
			values = append(values, each.value)
		}
	}
	return values
}
