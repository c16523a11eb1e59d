// Package gate is the one pipeline that every call passes, and the one exit that its result leaves by.
//
// A tool hands in a Step, which declares what it needs and plans an Action. The gate alone runs that action.
package gate

import (
	"context"
	"log"
	"sync"
	"sync/atomic"

	"diwall/server/browser"
	"diwall/server/credential"
	"diwall/server/journal"
	"diwall/server/operator"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/redact"
)

// Options are the server's flags, and what it was started with.
type Options struct {
	Version        string
	Rules          policy.Rules
	Mode           policy.Mode
	Intents        []string
	NonInteractive bool
	// KeepsLogs is set when the inspect pack is published.
	KeepsLogs bool
	Redactor  *redact.Redactor
}

// Gate is one server's state. It is safe for concurrent use.
type Gate struct {
	options     Options
	operator    *operator.Operator
	browser     *browser.Browser
	profiles    profile.Loader
	tracer      journal.Tracer
	stored      credential.Watcher
	documents   documents
	limits      limits
	disclosures disclosures
	// lastValid is the latest valid profile. It says only where the journal is while the file is broken.
	lastValid atomic.Pointer[profile.Profile]
	// lastTab is the tab of a call that names none.
	lastTab atomic.Pointer[browser.Tab]
	// pending is the question that outlasted its call.
	pending atomic.Pointer[openQuestion]
	// life ends with the server, and with it the questions that no call waits for.
	life context.Context
	end  context.CancelFunc

	// attaching is a lock that a call can stop waiting for; it guards attachedTo.
	attaching  chan struct{}
	attachedTo browserSettings

	mu       sync.Mutex
	client   journal.Client
	typed    []typedText
	notices  []string
	episodes map[*browser.Tab]*episode
	reveals  map[*browser.Tab]*reveal
}

// New returns a gate that consoles can attach to. It leaves the browser alone until a call needs it.
func New(options Options) *Gate {
	g := &Gate{
		options: options, attaching: make(chan struct{}, 1),
		episodes: map[*browser.Tab]*episode{}, reveals: map[*browser.Tab]*reveal{},
	}
	g.life, g.end = context.WithCancel(context.Background())
	g.browser = browser.New(host{g}, options.KeepsLogs)
	g.operator = operator.New(operator.Options{
		NonInteractive: options.NonInteractive, Mode: options.Mode, Intents: options.Intents, Record: g.recordEvent,
	})
	if err := g.operator.Listen(); err != nil {
		log.Printf("the console cannot attach: %v", err)
	}
	return g
}

// Close withdraws open questions and lets go of the browser, which fails the requests that are held.
func (g *Gate) Close() {
	g.end()
	g.browser.Close()
	g.operator.Close()
}

// SetClient names the MCP client in the journal and the console.
func (g *Gate) SetClient(name, version string) {
	client := journal.Client{Name: name, Version: version}
	g.mu.Lock()
	changed := g.client != client
	g.client = client
	g.mu.Unlock()
	if changed {
		g.operator.SetClient(name)
	}
}

// mostPendingNotices bounds what a page can pile up between two calls.
const mostPendingNotices = 5

// notify leaves a notice for the next result.
func (g *Gate) notify(notice string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if count := len(g.notices); count < mostPendingNotices && (count == 0 || g.notices[count-1] != notice) {
		g.notices = append(g.notices, notice)
	}
}

func (g *Gate) takeNotices() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	notices := g.notices
	g.notices = nil
	return notices
}

// host is the gate as the browser sees it.
type host struct{ *Gate }

func (h host) Redactor() *redact.Redactor { return h.options.Redactor }
