package guard

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"diwall/server/browser/cdp"
)

const (
	// backstopLinger is how long a request that was let go may take to arrive at the backstop.
	backstopLinger = 2 * time.Second
	recentIDs      = 4096
)

// backstop catches the held requests that Chromium lets go when their tab or frame closes, or when the keeper dies.
//
// It is a second connection whose interceptor, on the whole browser, comes after each tab's own. So that the operator's
// traffic is not paused, it matches only the addresses that are held now, and beacons: a page can send one and close
// itself sooner than an address could be added.
type backstop struct {
	browser cdp.Session

	mu sync.Mutex
	// held maps the network ids of held requests to their addresses.
	held           map[string]string
	passed, frames recentSet
}

// recentSet remembers at least the last recentIDs strings.
type recentSet struct{ newer, older map[string]bool }

func (s *recentSet) add(id string) {
	if s.newer == nil || len(s.newer) >= recentIDs {
		s.newer, s.older = map[string]bool{}, s.newer
	}
	s.newer[id] = true
}

func (s *recentSet) has(id string) bool { return s.newer[id] || s.older[id] }

func openBackstop(ctx context.Context, url string) (*backstop, error) {
	conn, messages, err := cdp.Connect(ctx, url)
	if err != nil {
		return nil, err
	}
	b := &backstop{browser: cdp.Session{Conn: conn}, held: map[string]string{}}
	go conn.Listen(messages, func(event cdp.Event) { cdp.On(event, fetch.RequestPaused, b.paused) })
	if _, err := cdp.Call(ctx, b.browser, fetch.Enable, b.patterns()); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return b, nil
}

var patternEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`)

func (b *backstop) patterns() fetch.EnableParams {
	patterns := []*fetch.RequestPattern{{ResourceType: network.ResourceTypePing}}
	for _, url := range b.held {
		patterns = append(patterns, &fetch.RequestPattern{URLPattern: patternEscaper.Replace(url) + "*"})
	}
	return fetch.EnableParams{Patterns: patterns}
}

func (b *backstop) own(frameID string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.frames.add(frameID)
}

func (b *backstop) hold(networkID, url string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.held[networkID] = url
	cdp.Send(b.browser, fetch.Enable, b.patterns())
}

// pass lets a request by. It must come before the tab's own interceptor lets it go.
func (b *backstop) pass(networkID string) {
	b.mu.Lock()
	b.passed.add(networkID)
	b.mu.Unlock()
	b.forget(networkID)
}

func (b *backstop) forget(networkID string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, ok := b.held[networkID]; ok {
		delete(b.held, networkID)
		cdp.Send(b.browser, fetch.Enable, b.patterns())
	}
}

func (b *backstop) paused(event fetch.EventRequestPaused) {
	networkID := string(event.NetworkID)
	b.mu.Lock()
	_, isHeld := b.held[networkID]
	isUnjudged := b.frames.has(string(event.FrameID)) && !b.passed.has(networkID) && !cdp.IsSafeMethod(event.Request.Method)
	b.mu.Unlock()
	if isHeld || isUnjudged {
		Abort(b.browser, event.RequestID)
	} else {
		letGo(b.browser, event.RequestID)
	}
}

func (b *backstop) closeSoon() {
	time.AfterFunc(backstopLinger, func() { _ = b.browser.Conn.Close() })
}
