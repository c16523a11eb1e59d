package activity

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"diwall/server/browser/cdp"
)

const ms = time.Millisecond

// tab is a tracker with a clock that only a test moves.
type tab struct {
	*Tracker
	now time.Time
}

type step func(*tab)

func play(steps []step) *tab {
	played := &tab{now: time.Unix(1e9, 0)}
	played.Tracker = New("top", func() time.Time { return played.now })
	for _, each := range steps {
		each(played)
	}
	return played
}

func event(method, params string, values ...any) step {
	return func(t *tab) { t.Handle(cdp.Event{Method: method, Params: fmt.Appendf(nil, params, values...)}, true) }
}

func after(length time.Duration) step { return func(t *tab) { t.now = t.now.Add(length) } }

// startFrom is a request that the code on that line makes.
func startFrom(line int, id, kind, url string) step {
	return event("Network.requestWillBeSent", `{"requestId":%q,"type":%q,"frameId":"top","request":{"method":"GET","url":%q},
		"initiator":{"stack":{"callFrames":[{"lineNumber":%d}]}}}`, id, kind, url, line)
}

func start(kind string) step { return startFrom(1, "a", kind, "https://example.invalid/") }

func answer(kind string) step {
	return event("Network.responseReceived", `{"requestId":"a","type":%q}`, kind)
}

func poll(number int) step {
	return startFrom(7, fmt.Sprint("poll", number), "XHR", fmt.Sprint("https://example.invalid/news?", number))
}

func hold(length time.Duration) step {
	return func(t *tab) {
		defer t.BeginHold()()
		after(length)(t)
	}
}

var (
	gesture   = step(func(t *tab) { t.Begin(true) })
	requested = event("Page.frameRequestedNavigation",
		`{"frameId":"top","url":"https://example.invalid/","disposition":"currentTab"}`)
	finishes = event("Network.loadingFinished", `{"requestId":"a"}`)
	leaves   = event("Page.frameStartedNavigating", `{"frameId":"top"}`)
	commits  = event("Page.frameNavigated", `{"frame":{"id":"top"}}`)
	parsed   = event("Page.domContentEventFired", `{}`)
	loaded   = event("Page.frameStoppedLoading", `{"frameId":"top"}`)
)

func TestHowLongAStepIsStillWaitedFor(t *testing.T) {
	for name, c := range map[string]struct {
		steps []step
		want  time.Duration
	}{
		"nothing started":             {[]step{gesture}, 0},
		"a request under way":         {[]step{gesture, start("XHR"), after(time.Second)}, 9 * time.Second},
		"a request that ended":        {[]step{gesture, start("XHR"), finishes}, 0},
		"a request from before":       {[]step{start("XHR"), gesture}, 0},
		"a request after the end":     {[]step{gesture, (*tab).End, start("XHR")}, 0},
		"an image":                    {[]step{gesture, start("Image")}, 0},
		"a beacon":                    {[]step{gesture, start("Ping")}, 300 * ms},
		"a body that may stay unread": {[]step{gesture, start("Fetch"), answer("Fetch")}, 400 * ms},
		"a body that is always read":  {[]step{gesture, start("XHR"), answer("XHR")}, Limit},
		"a known poll":                {[]step{poll(1), poll(2), gesture, poll(3)}, 0},
		"a poll's address from other code": {
			[]step{poll(1), poll(2), gesture, startFrom(9, "a", "XHR", "https://example.invalid/news")}, Limit,
		},
		"a poll that the gesture starts": {
			[]step{gesture, poll(1), after(99 * ms), poll(2), after(99 * ms), poll(3), after(99 * ms), poll(4)}, 0,
		},
		"a long poll that is reopened": {
			[]step{start("XHR"), after(time.Second), gesture, finishes, start("XHR"), finishes, start("XHR")}, 0,
		},
		"a request after a slow one that the gesture made": {
			[]step{gesture, start("XHR"), after(time.Second), finishes, start("XHR")}, Limit,
		},
		"a request long after a slow one": {
			[]step{start("XHR"), after(time.Second), finishes, after(time.Second), gesture, start("XHR")}, Limit,
		},
		"a burst":                     {[]step{gesture, poll(1), poll(2), poll(3), poll(4), poll(5)}, Limit},
		"a poll of the page before":   {[]step{poll(1), poll(2), commits, loaded, gesture, poll(3)}, Limit},
		"a navigation that may start": {[]step{gesture, requested}, time.Second},
		"a navigation under way":      {[]step{gesture, requested, leaves, after(time.Minute)}, Limit},
		"a cancelled navigation": {
			[]step{gesture, leaves, start("Document"), event("Network.loadingFailed", `{"requestId":"a","canceled":true}`)}, 0,
		},
		"a move within the page": {
			[]step{gesture, leaves, event("Page.navigatedWithinDocument", `{"frameId":"top"}`)}, 0,
		},
		"a page that is parsed":    {[]step{gesture, leaves, commits}, 3 * time.Second},
		"a page that loads":        {[]step{gesture, leaves, commits, after(500 * ms), parsed}, time.Second},
		"a page that has loaded":   {[]step{gesture, leaves, commits, loaded}, 0},
		"a new page's own request": {[]step{gesture, leaves, commits, loaded, start("XHR")}, 1500 * ms},
		"a page from the cache": {
			[]step{gesture, leaves, event("Page.frameNavigated", `{"frame":{"id":"top"},"type":"BackForwardCacheRestore"}`)}, 0,
		},
		"a popup on its way":        {[]step{gesture, event("Page.windowOpen", `{}`)}, time.Second},
		"a popup that came":         {[]step{gesture, event("Page.windowOpen", `{}`), (*tab).PopupArrived}, 0},
		"a download that may start": {[]step{gesture, (*tab).ExpectDownload}, 2 * time.Second},
		"a download that ended":     {[]step{gesture, (*tab).ExpectDownload, (*tab).BeginDownload, (*tab).EndDownload}, 0},
		"a person's long answer":    {[]step{gesture, start("XHR"), hold(time.Minute)}, Limit},
		"a verdict given at once":   {[]step{gesture, start("XHR"), hold(10 * ms)}, Limit - 10*ms},
	} {
		played := play(c.steps)
		if got := max(0, played.State().BusyUntil.Sub(played.now)); got != c.want {
			t.Errorf("%s: %v more, want %v", name, got, c.want)
		}
	}
}

func TestWhichGesturesAreUneventful(t *testing.T) {
	for name, c := range map[string]struct {
		steps []step
		want  bool
	}{
		"nothing started":       {[]step{gesture}, true},
		"an earlier request":    {[]step{gesture, start("XHR"), finishes, gesture}, true},
		"an image":              {[]step{gesture, start("Image")}, true},
		"a request that ended":  {[]step{gesture, start("XHR"), finishes}, false},
		"a navigation":          {[]step{gesture, requested}, false},
		"a message that waited": {[]step{gesture, hold(time.Minute)}, false},
	} {
		if got := play(c.steps).State().IsUneventful; got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestWhatIsPutDownToAGesture(t *testing.T) {
	for name, c := range map[string]struct {
		steps []step
		want  bool
	}{
		"soon after":               {[]step{after(29 * time.Second)}, true},
		"long after":               {[]step{after(30 * time.Second)}, false},
		"on the next page":         {[]step{leaves, commits}, false},
		"once the server moves on": {[]step{(*tab).Leave}, false},
		"in its popup":             {[]step{func(t *tab) { t.Tracker = t.ForPopup("popup") }}, true},
	} {
		if got := play(slices.Insert(c.steps, 0, gesture)).State().FollowsGesture; got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
