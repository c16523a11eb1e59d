package browser

import (
	"context"
	"encoding/json"
	"strings"
	"sync"
	"time"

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
	conn *cdp.Conn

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
	b := &backstop{conn: conn, held: map[string]string{}}
	go conn.Listen(messages, b.paused)
	if err := conn.Call(ctx, "", "Fetch.enable", b.patterns(), nil); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return b, nil
}

var patternEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`)

func (b *backstop) patterns() cdp.Params {
	patterns := []cdp.Params{{"resourceType": "Ping"}}
	for _, url := range b.held {
		patterns = append(patterns, cdp.Params{"urlPattern": patternEscaper.Replace(url) + "*"})
	}
	return cdp.Params{"patterns": patterns}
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
	b.conn.Send("", "Fetch.enable", b.patterns())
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
		b.conn.Send("", "Fetch.enable", b.patterns())
	}
}

func (b *backstop) paused(event cdp.Event) {
	var request pausedRequest
	if event.Method != "Fetch.requestPaused" || json.Unmarshal(event.Params, &request) != nil {
		return
	}
	b.mu.Lock()
	_, isHeld := b.held[request.NetworkID]
	isUnjudged := b.frames.has(request.FrameID) && !b.passed.has(request.NetworkID) && !cdp.IsSafeMethod(request.Request.Method)
	b.mu.Unlock()
	if isHeld || isUnjudged {
		b.conn.Send("", "Fetch.failRequest", cdp.Params{"requestId": request.RequestID, "errorReason": "Aborted"})
	} else {
		b.conn.Send("", "Fetch.continueRequest", cdp.Params{"requestId": request.RequestID})
	}
}

func (b *backstop) closeSoon() {
	time.AfterFunc(backstopLinger, func() { _ = b.conn.Close() })
}
