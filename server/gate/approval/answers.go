package approval

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"diwall/server/risk"
)

// Answers holds what the operator said about one gesture and what followed from it. It is safe for concurrent use.
type Answers struct {
	mu sync.Mutex
	// from is where the gesture was made.
	from           Gesture
	yeses          []*Yes
	since          traffic
	refused        []risk.Category
	refusedUnknown bool
}

// traffic is what the page has sent since a gesture.
type traffic struct {
	// firstPosted is the first of it that may have been a change, and so the act itself.
	firstPosted  *Act
	firstFetched string
}

// Begin returns the empty answers about a gesture.
func Begin(at Gesture) *Answers { return &Answers{from: at} }

// Grant records a yes. One to a request is spent by that request.
func (a *Answers) Grant(act Act, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	yes := &Yes{about: act, from: a.from, givenAt: now, usableUntil: now.Add(requestTime)}
	if act.Gesture == nil {
		yes.sent = []Act{act}
	}
	a.yeses = append(a.yeses, yes)
}

// Spend reports whether a yes stands for a request, and uses it up that far.
func (a *Answers) Spend(request Act, now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, yes := range a.yeses {
		if yes.covers(request, now) {
			yes.sent = append(yes.sent, request)
			return true
		}
	}
	return false
}

// NoteSent records that the page sent something that may be a change, locked or not.
func (a *Answers) NoteSent(request Act) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.since.firstPosted = cmp.Or(a.since.firstPosted, &request)
}

// NoteFetched records that the page asked for an address.
func (a *Answers) NoteFetched(address string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.since.firstFetched = cmp.Or(a.since.firstFetched, address)
}

// Carry returns the yes that a gesture only confirms, or nil. It takes effect once it is given to Adopt.
func (a *Answers) Carry(gesture Act, now time.Time) *Yes {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, yes := range a.yeses {
		if carried := yes.carryTo(gesture, a.since, now); carried != nil {
			return carried
		}
	}
	return nil
}

// Adopt makes a carried yes stand for the requests of the gesture that confirms it.
func (a *Answers) Adopt(yes *Yes, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	yes.usableUntil = now.Add(requestTime)
	a.yeses = []*Yes{yes}
}

// AwaitConfirmation passes on to the answers about a hover or an edit the yeses that may still be confirmed after it:
// a dialog can ask for the name of what it deletes. They stand for no request meanwhile. An edit could alter what is
// paid or which secret changes, so only a yes to a deletion outlasts one.
func (a *Answers) AwaitConfirmation(earlier *Answers, edits bool) {
	earlier.mu.Lock()
	var waiting []*Yes
	for _, yes := range earlier.yeses {
		if !edits || slices.Equal(yes.about.Categories, []risk.Category{risk.Deletion}) {
			kept := *yes
			kept.usableUntil = time.Time{}
			waiting = append(waiting, &kept)
		}
	}
	since := earlier.since
	earlier.mu.Unlock()

	a.mu.Lock()
	defer a.mu.Unlock()
	a.yeses, a.since = waiting, since
}

// Revoke ends every yes.
func (a *Answers) Revoke() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.yeses = nil
}

// LockWasLifted reports whether a locked act was allowed so recently that the page may still be showing its outcome.
func (a *Answers) LockWasLifted(now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.ContainsFunc(a.yeses, func(yes *Yes) bool {
		return yes.about.isLocked() && now.Before(yes.usableUntil.Add(requestTime))
	})
}

// Refuse records that a request did not get its yes.
func (a *Answers) Refuse(request Act) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.refusedUnknown = a.refusedUnknown || request.Unknown
	for _, category := range request.Categories {
		if !slices.Contains(a.refused, category) {
			a.refused = append(a.refused, category)
		}
	}
}

// WasRefused reports whether a request is of a kind that was refused, so that a page's retries ask nothing.
func (a *Answers) WasRefused(request Act) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return request.Unknown && a.refusedUnknown || slices.ContainsFunc(a.refused, request.is)
}

// ForgetRefusals lets the page ask again.
func (a *Answers) ForgetRefusals() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.refused, a.refusedUnknown = nil, false
}
