// Package guard holds the requests that may change something until the gate has judged them.
package guard

import (
	"context"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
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
	// BeginHold keeps the tab's present call waiting until end is called. Withdrawn is closed if the tab gives up its holds.
	BeginHold() (withdrawn <-chan struct{}, end func())
	// Allow judges a held request, and may wait for the operator.
	Allow(request Request) bool
	// TakeDownload reports whether the paused answer is a download, which the tab then saves and aborts.
	TakeDownload(answer fetch.EventRequestPaused) bool
}

// Place is where a frame stands in its tab.
type Place struct {
	// Page is the site that the tab shows. Previous is the one before it, or the opener's, which may still send requests.
	Page, Previous page.Site
	// Frame is the site of an inner frame, and is opaque for the top one or one without a document.
	Frame          page.Site
	IsTop, IsKnown bool
}

// Guard guards the server's targets for as long as one connection to the browser lasts.
type Guard struct{ backstop *backstop }

// Open connects to the browser at url.
func Open(ctx context.Context, url string) (*Guard, error) {
	backstop, err := openBackstop(ctx, url)
	if err != nil {
		return nil, err
	}
	return &Guard{backstop}, nil
}

// Own says that a frame is in one of the server's tabs.
func (g *Guard) Own(frameID string) { g.backstop.own(frameID) }

// Close is called when the connection that carries the targets has ended.
func (g *Guard) Close() { g.backstop.closeSoon() }

// Target is a guarded page, cross-site frame or worker.
type Target struct {
	session  cdp.Session
	tab      Tab
	backstop *backstop
}

// interceptedRequests are the kinds that can carry another method than GET, and the answers that can be downloads.
// Images, scripts and styles are not paused, which keeps the guard's cost off page loads.
var interceptedRequests = []*fetch.RequestPattern{
	{ResourceType: network.ResourceTypeDocument},
	{ResourceType: network.ResourceTypeXHR},
	{ResourceType: network.ResourceTypeFetch},
	{ResourceType: network.ResourceTypePing},
	{ResourceType: network.ResourceTypeCSPViolationReport},
	{ResourceType: network.ResourceTypeOther},
	{ResourceType: network.ResourceTypeDocument, RequestStage: fetch.RequestStageResponse},
	{ResourceType: network.ResourceTypeOther, RequestStage: fetch.RequestStageResponse},
}

// Protect puts the guard on a target that has not run yet. Kind is DevTools' type of the target. It runs among the
// connection's events, so it must not wait for a reply.
func (g *Guard) Protect(session cdp.Session, kind string, tab Tab) *Target {
	least := new(int64(1))
	cdp.Send(session, network.Enable, network.EnableParams{
		MaxTotalBufferSize: least, MaxResourceBufferSize: least, MaxPostDataSize: least,
	})
	cdp.Send(session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	if kind != "worker" { // A dedicated worker's requests pass through its page's interceptor.
		cdp.Send(session, fetch.Enable, fetch.EnableParams{Patterns: interceptedRequests})
	}
	return &Target{session: session, tab: tab, backstop: g.backstop}
}

// Resume lets the target run. It is called once the rest of the server has prepared it, and must not wait either.
func (t *Target) Resume() { cdp.Send(t.session, runtime.RunIfWaitingForDebugger, cdp.None{}) }

// Handle is given each event of the target, in order. It must not wait for a reply.
func (t *Target) Handle(event cdp.Event) { cdp.On(event, fetch.RequestPaused, t.requestPaused) }

// BeforeGesture widens the guard of the target's tab to what a gesture may send.
func (t *Target) BeforeGesture(context.Context) {}

// MayCloseItself says that the target is a popup.
func (t *Target) MayCloseItself() {}

// HandOver says that the operator takes the target's tab.
func (t *Target) HandOver() {}

// Close is called when the target's session has ended.
func (t *Target) Close() {}
