package guard

import (
	"context"
	_ "embed"
	"slices"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"diwall/server/browser/cdp"
)

// reach is how much a target's guard takes in. Each step slows page loads, so it is taken only when the page needs it.
type reach int

const (
	// narrow pauses the kinds of request that can carry another method than GET, and the answers that can be downloads.
	narrow reach = iota
	// backed adds the backstop, for a page that listens for its own end.
	backed
	// wide also pauses whatever has a query: after a gesture, an image's or a script's address can commit.
	wide
)

var narrowPatterns = []*fetch.RequestPattern{
	{ResourceType: network.ResourceTypeDocument},
	{ResourceType: network.ResourceTypeXHR},
	{ResourceType: network.ResourceTypeFetch},
	{ResourceType: network.ResourceTypePing},
	{ResourceType: network.ResourceTypeCSPViolationReport},
	{ResourceType: network.ResourceTypeOther},
	{ResourceType: network.ResourceTypeDocument, RequestStage: fetch.RequestStageResponse},
	{ResourceType: network.ResourceTypeOther, RequestStage: fetch.RequestStageResponse},
}

func (r reach) patterns() []*fetch.RequestPattern {
	if r == wide {
		return append(slices.Clone(narrowPatterns), &fetch.RequestPattern{URLPattern: `*\?*`})
	}
	return narrowPatterns
}

//go:embed leaving.js
var leavingScript string

// leavingBinding is also in leaving.js.
const leavingBinding = "diwallListensForEnd"

func (t *Target) watchForListeners() {
	if t.kind == "page" {
		cdp.Send(t.session, runtime.AddBinding, runtime.AddBindingParams{Name: leavingBinding})
		t.runEverywhere(leavingScript)
	}
}

func (t *Target) pageListens(event runtime.EventBindingCalled) {
	if event.Name == leavingBinding {
		go t.extend(context.Background(), backed)
	}
}

// BeforeGesture widens the guard of a tab's top target, until its next document, to all that a gesture may send.
func (t *Target) BeforeGesture(ctx context.Context) { t.extend(ctx, wide) }

// extend returns once the target has at least that reach.
func (t *Target) extend(ctx context.Context, wanted reach) {
	t.mu.Lock()
	hasIt := t.reach >= wanted
	t.mu.Unlock()
	if hasIt {
		return
	}
	t.guard.backstop.need(ctx)
	t.mu.Lock()
	t.reach = max(t.reach, wanted)
	if t.backstopNeeds++; t.isClosed {
		t.releaseBackstop()
	}
	renewing := t.intercept(t.reach.patterns())
	t.mu.Unlock()
	_, _ = renewing.Await(ctx) // The browser took this command before, so it fails only if the target has gone.
}

// narrowAgain needs t.mu.
func (t *Target) narrowAgain() {
	if t.reach != narrow && !t.mayVanish {
		t.reach = narrow
		t.releaseBackstop()
		t.intercept(narrowPatterns)
	}
}

// releaseBackstop needs t.mu.
func (t *Target) releaseBackstop() {
	t.guard.backstop.releaseSoon(t.backstopNeeds)
	t.backstopNeeds = 0
}
