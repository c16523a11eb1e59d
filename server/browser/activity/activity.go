// Package activity tells when a gesture is over. It separates what a call set going in a tab from what the page does
// by itself. It is a state machine without I/O: events go in, and State comes out.
package activity

import (
	"strings"
	"sync"
	"time"
)

const (
	// Limit bounds the wait after a gesture, apart from the time that the operator takes.
	Limit = 10 * time.Second
	// A new page gets this long to parse, and this long for what it loads, so that an endless one returns promptly.
	parsePatience = 3 * time.Second
	loadPatience  = 1500 * time.Millisecond
	// gestureReach is how long after a gesture a download or a frame's request is still put down to it.
	gestureReach = 30 * time.Second
	// startPatience is how long a tab or a navigation that the page asked for may take to appear.
	startPatience = time.Second
	// briefHold is longer than a verdict takes without a person. Such a hold is no news, or a chatty page never settles.
	briefHold        = 50 * time.Millisecond
	downloadPatience = 2 * time.Second
)

// Tracker follows one tab. Its methods may be called from any goroutine.
type Tracker struct {
	now        func() time.Time
	topFrameID string

	mu       sync.Mutex
	watching bool
	// gestureAt is when the model last made a gesture on this page.
	gestureAt time.Time
	requests  map[string]*awaited
	polls     polls
	longPolls longPolls
	// events counts whatever has started, and eventsBefore those that came before Begin.
	events, eventsBefore int

	// navigating lasts until the next page commits, parsing until its DOM is complete, loading until all has loaded.
	navigating, parsing, loading bool
	committedAt                  time.Time
	// posting and posted say that the next and the present page are answers to a POST.
	posting, posted bool

	wantedTab        wantedTab
	holds, downloads int
}

// wantedTab is a tab that the page has asked for and that has not appeared yet.
type wantedTab struct {
	url   string
	until time.Time
}

// New returns the tracker of the tab whose top frame has that id.
func New(topFrameID string, now func() time.Time) *Tracker {
	return &Tracker{now: now, topFrameID: topFrameID, requests: map[string]*awaited{}}
}

// State is a tab's activity at one moment.
type State struct {
	// Navigating lasts until the next page commits, and Loading until all of it has loaded.
	Navigating, Loading bool
	// Committed says that a new page has arrived since Begin.
	Committed bool
	// Posted says that the page is the answer to a POST.
	Posted bool
	// FollowsGesture says that the model has just made a gesture on this page.
	FollowsGesture   bool
	Holds, Downloads int
	// Events counts whatever has started, so that a quiet moment can be told from a busy one.
	Events int
	// IsUneventful says that nothing has started since Begin.
	IsUneventful bool
	// BusyUntil is when the present work will have been waited for long enough.
	BusyUntil time.Time
}

// State returns how things stand.
func (t *Tracker) State() State {
	defer t.lock()()
	return State{
		Navigating: t.navigating, Loading: t.loading, Committed: !t.committedAt.IsZero(), Posted: t.posted,
		FollowsGesture: t.now().Sub(t.gestureAt) < gestureReach,
		Holds:          t.holds, Downloads: t.downloads, Events: t.events, BusyUntil: t.busyUntil(),
		IsUneventful: t.events == t.eventsBefore,
	}
}

func (t *Tracker) lock() (unlock func()) {
	t.mu.Lock()
	return t.mu.Unlock
}

func (t *Tracker) busyUntil() (until time.Time) {
	if t.navigating || t.downloads > 0 {
		return t.now().Add(Limit)
	}
	for _, request := range t.requests {
		until = Later(until, request.expires)
	}
	if !t.committedAt.IsZero() {
		if limit := t.committedAt.Add(loadPatience); t.loading || until.After(limit) {
			until = limit
		}
		if t.parsing {
			until = t.committedAt.Add(parsePatience)
		}
	}
	return Later(until, t.wantedTab.until)
}

// Later returns the later of two times.
func Later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Begin starts to follow what the next step sets going.
func (t *Tracker) Begin(isGesture bool) {
	defer t.lock()()
	t.watching, t.committedAt, t.eventsBefore = true, time.Time{}, t.events
	clear(t.requests)
	t.polls.begin()
	if isGesture {
		t.gestureAt = t.now()
	}
}

// End stops following.
func (t *Tracker) End() {
	defer t.lock()()
	t.watching = false
}

// Disconnected forgets the requests whose end will never be reported.
func (t *Tracker) Disconnected() {
	defer t.lock()()
	clear(t.requests)
}

// Leave says that the server itself starts a navigation, which no gesture is behind.
func (t *Tracker) Leave() {
	defer t.lock()()
	t.navigating, t.gestureAt = true, time.Time{}
}

// SetNavigating says that a navigation goes ahead after all, or that it was refused.
func (t *Tracker) SetNavigating(navigating bool) {
	defer t.lock()()
	t.navigating = navigating
}

// ForPopup returns the tracker of a tab that this one has opened. It carries on the same step.
func (t *Tracker) ForPopup(topFrameID string) *Tracker {
	defer t.lock()()
	popup := New(topFrameID, t.now)
	popup.Begin(false)
	popup.gestureAt, popup.navigating = t.gestureAt, strings.HasPrefix(t.wantedTab.url, "http")
	return popup
}

// PopupArrived ends the wait for a tab that the page asked for.
func (t *Tracker) PopupArrived() {
	defer t.lock()()
	t.wantedTab = wantedTab{}
	t.events++
}

// BeginHold counts in a request that waits for its verdict, until end is called. The time that a long hold took does
// not count against the other requests.
func (t *Tracker) BeginHold() (end func()) {
	defer t.lock()()
	t.holds++
	began := t.now()
	return func() {
		defer t.lock()()
		t.holds--
		if t.now().Sub(began) < briefHold {
			return
		}
		t.events++
		for _, request := range t.requests {
			request.renew(t.now())
		}
	}
}

// ExpectDownload waits a little for a link's download, of which DevTools reports no start.
func (t *Tracker) ExpectDownload() {
	defer t.lock()()
	t.await(expectedDownload, &awaited{patience: downloadPatience})
}

// BeginDownload counts a download in.
func (t *Tracker) BeginDownload() {
	defer t.lock()()
	t.downloads++
	t.events++
	delete(t.requests, expectedDownload)
}

// EndDownload counts it out.
func (t *Tracker) EndDownload() {
	defer t.lock()()
	t.downloads--
}
