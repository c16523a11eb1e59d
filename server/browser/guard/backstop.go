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

// backstop is a second interceptor, on the whole browser and a connection of its own, that comes after each target's.
// It fails a beacon that a page sends as it closes, too late to be judged, and it holds parked requests.
//
// While it is on, every page that loads is slower, the operator's too. So it is on only while a target needs it.
type backstop struct {
	parking *parking
	browser cdp.Session
	lost    chan struct{}

	mu    sync.Mutex
	needs int
	// on is nil while the interceptor is off, and is closed once the browser has answered the command to turn it on.
	on             chan struct{}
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

func newBackstop(parked *parking) *backstop {
	return &backstop{parking: parked, lost: make(chan struct{})}
}

func (b *backstop) connect(ctx context.Context, url string) error {
	conn, messages, err := cdp.Connect(ctx, url)
	if err != nil {
		return err
	}
	b.browser = cdp.Session{Conn: conn}
	go func() {
		defer close(b.lost)
		conn.Listen(messages, func(event cdp.Event) { cdp.On(event, fetch.RequestPaused, b.paused) })
	}()
	return nil
}

// need turns the interceptor on until a matching releaseSoon, and waits for it.
// It sees the requests of the targets that then renew their own interceptor.
func (b *backstop) need(ctx context.Context) {
	b.mu.Lock()
	b.needs++
	b.mu.Unlock()
	if on := b.update(); on != nil {
		select {
		case <-on:
		case <-ctx.Done():
		}
	}
}

// releaseSoon ends that many needs, once the last beacon of a page that has gone must have come by.
func (b *backstop) releaseSoon(needs int) {
	time.AfterFunc(backstopLinger, func() {
		b.mu.Lock()
		b.needs -= needs
		b.mu.Unlock()
		b.update()
	})
}

// update turns the interceptor on or off, and returns b.on. It stays on while it may hold a parked request.
func (b *backstop) update() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch isNeeded := b.needs > 0; {
	case b.browser.Conn == nil:
	case isNeeded && b.on == nil:
		b.on = make(chan struct{})
		go b.confirm(b.on, cdp.Send(b.browser, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{
			{ResourceType: network.ResourceTypePing}, {URLPattern: "*" + b.parking.place + "*"},
		}}))
	case !isNeeded && b.on != nil && b.parking.isEmpty():
		b.on = nil
		cdp.Send(b.browser, fetch.Disable, cdp.None{})
	}
	return b.on
}

// confirm gives up the connection if the interceptor cannot be turned on, so that the backstop counts as lost.
func (b *backstop) confirm(on chan<- struct{}, enabling cdp.Pending[cdp.None]) {
	defer close(on)
	if reply := <-enabling; reply.Err != nil {
		_ = b.browser.Conn.Close()
	}
}

func (b *backstop) own(frameID string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.frames.add(frameID)
}

// pass lets a request by. It must come before the target's own interceptor lets it go.
func (b *backstop) pass(id network.RequestID) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.passed.add(string(id))
}

func (b *backstop) paused(event fetch.EventRequestPaused) {
	id := event.RequestID
	if strings.Contains(event.Request.URL, b.parking.place) {
		b.parking.arrived(event.Request.URL, pausedAgain{b.browser, id, func(url string) {
			b.pass(event.NetworkID)
			b.parking.noteSent(event.Request.URL, url)
			cdp.Send(b.browser, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: id, URL: url})
		}})
		return
	}
	b.mu.Lock()
	isUnjudged := b.frames.has(string(event.FrameID)) && !b.passed.has(string(event.NetworkID))
	b.mu.Unlock()
	if isUnjudged && !cdp.IsSafeMethod(event.Request.Method) {
		Abort(b.browser, id)
	} else {
		letGo(b.browser, id)
	}
}

func (b *backstop) closeSoon() {
	time.AfterFunc(backstopLinger, func() { _ = b.browser.Conn.Close() })
}
