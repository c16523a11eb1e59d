// Package guard holds the requests and socket messages that may change something until the gate has judged them.
package guard

import (
	"context"

	"github.com/chromedp/cdproto/fetch"
	"golang.org/x/sync/semaphore"

	"diwall/server/browser/page"
	"diwall/server/origin"
)

// Tab is what the guard needs of the tab that a target belongs to. Its methods are called from any goroutine, but not
// from within Protect, Resume or Own.
type Tab interface {
	// HandedOver reports whether the operator has the tab, which is then not guarded.
	HandedOver() bool
	// FollowsGesture reports whether the model has just made a gesture on the page.
	FollowsGesture() bool
	// Place tells where a frame stands in the tab.
	Place(frameID string) Place
	// SiteOf adds to an origin the address that served it.
	SiteOf(from origin.Origin) page.Site
	// BeginHold keeps the tab's present call waiting until end is called.
	// Withdrawn is closed if the tab gives up its holds.
	BeginHold() (withdrawn <-chan struct{}, end func())
	// Allow judges a held request, and may wait for the operator.
	Allow(request *Request) bool
	// Notify tells the model something with its next result.
	Notify(notice string)
	// Authenticate answers a demand for a user name and password. It must not wait.
	Authenticate(challenge fetch.EventAuthRequired, answer func(fetch.AuthChallengeResponse))
	// TakeDownload reports whether the paused answer is a download, which the tab then saves and aborts.
	TakeDownload(answer fetch.EventRequestPaused) bool
}

// Place is where a frame stands in its tab.
type Place struct {
	// Page is the site that the tab shows.
	// Previous is the one before it, or the opener's, which may still send requests.
	Page, Previous page.Site
	// Frame is the site of an inner frame, and is opaque for the top one or one without a document.
	Frame          page.Site
	IsTop, IsKnown bool
}

// Guard guards the server's targets for as long as one connection to the browser lasts.
type Guard struct {
	backstop *backstop
	parking  *parking
	unseen   unseen
	// judging and waiting bound the memory of what is being judged, and of what waits for the operator.
	judging, waiting *semaphore.Weighted
}

// New returns a guard without a backstop, for tabs that no model works any more.
func New() *Guard {
	parked := newParking()
	return &Guard{
		parking: parked, backstop: newBackstop(parked),
		judging: semaphore.NewWeighted(mostJudgedBytes), waiting: semaphore.NewWeighted(mostWaitingBytes),
	}
}

// Open returns a guard whose backstop is connected to the browser at url.
func Open(ctx context.Context, url string) (*Guard, error) {
	g := New()
	return g, g.backstop.connect(ctx, url)
}

// Own says that a frame is in one of the server's tabs.
func (g *Guard) Own(frameID string) { g.backstop.own(frameID) }

// Lost is closed when the backstop's connection has ended. The guard must then be replaced.
func (g *Guard) Lost() <-chan struct{} { return g.backstop.lost }

// Close is called when the connection that carries the targets has ended.
func (g *Guard) Close() { g.backstop.closeSoon() }
