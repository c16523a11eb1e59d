package operator

import (
	"context"
	"errors"
	"slices"
	"sync"

	"diwall/server/fault"
	"diwall/server/journal"
	"diwall/server/operator/window"
	"diwall/server/operator/wire"
	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/profile"
)

const maxDiscoveryWindows = 5

// A ruling is how an inquiry ended. The first four are the journal's words.
type ruling string

const (
	rulingRefused     ruling = "refused"
	rulingExpired     ruling = "expired"
	rulingSession     ruling = "session"
	rulingAdd         ruling = "add"
	rulingUnavailable ruling = "unavailable"
	rulingExhausted   ruling = "exhausted"
	rulingWithdrawn   ruling = "withdrawn"
)

type discovery struct {
	mu        sync.Mutex
	inquiries map[origin.Origin]*inquiry
	windows   int
	session   []origin.Origin
}

// An inquiry is the one question about an origin, shared by the calls that wait for it.
type inquiry struct {
	waiters  int
	withdraw context.CancelFunc
	done     chan struct{}
	ruling   ruling
}

// SessionOrigins returns the origins that the operator admitted for this run; it is never nil.
func (o *Operator) SessionOrigins() []origin.Origin {
	o.discovery.mu.Lock()
	defer o.discovery.mu.Unlock()
	return append([]origin.Origin{}, o.discovery.session...)
}

// Discover settles an origin for which policy.Admit says Asks. It opens a window once per origin and five times
// per process at most, saves the origin if the operator says so, and journals the answer.
// On nil, load the profile and call policy.Admit again. The error is a *fault.Error with Origin set:
// confirmation_unavailable if nobody could be asked, which is not remembered, and otherwise origin_not_allowed.
func (o *Operator) Discover(ctx context.Context, p *profile.Profile, site origin.Origin) error {
	shared := o.joinInquiry(ctx, p, site)
	outcome := rulingWithdrawn
	select {
	case <-shared.done:
		outcome = shared.ruling
	case <-ctx.Done():
	}
	o.discovery.mu.Lock()
	if shared.waiters--; shared.waiters == 0 {
		shared.withdraw()
	}
	inSession := slices.Contains(o.discovery.session, site)
	o.discovery.mu.Unlock()
	if inSession || outcome == rulingAdd && isListed(site) {
		return nil
	}
	refusal := outcome.refusal(site)
	refusal.Origin = site.String()
	return refusal
}

// isListed looks at the file: an origin that was added and then removed by hand stays removed.
func isListed(site origin.Origin) bool {
	current, err := profile.Load()
	return err == nil && current.AllowedOrigins.Covers(site)
}

func (o *Operator) joinInquiry(ctx context.Context, p *profile.Profile, site origin.Origin) *inquiry {
	d := &o.discovery
	d.mu.Lock()
	defer d.mu.Unlock()
	if shared := d.inquiries[site]; shared != nil {
		shared.waiters++
		return shared
	}
	// The window stays up as long as any call waits for it, not only the first.
	ctx, withdraw := context.WithCancel(context.WithoutCancel(ctx))
	shared := &inquiry{waiters: 1, withdraw: withdraw, done: make(chan struct{})}
	if d.inquiries == nil {
		d.inquiries = map[origin.Origin]*inquiry{}
	}
	d.inquiries[site] = shared
	go func() {
		defer close(shared.done)
		shared.ruling = o.inquire(ctx, p, site)
		if slices.Contains([]ruling{rulingUnavailable, rulingExhausted, rulingWithdrawn}, shared.ruling) {
			d.mu.Lock()
			defer d.mu.Unlock()
			delete(d.inquiries, site)
		}
	}()
	return shared
}

func (o *Operator) inquire(ctx context.Context, p *profile.Profile, site origin.Origin) ruling {
	if !o.takeTurn(ctx) {
		return rulingWithdrawn
	}
	defer o.endTurn()
	if o.discovery.windows >= maxDiscoveryWindows { // Only the holder of the turn touches the count.
		return rulingExhausted
	}
	words := wordsOf(p.Language)
	choice, err := o.show(ctx, wire.Prompt{
		Title:   words.discoveryTitle,
		Text:    words.discoveryText(site),
		Choices: []wire.Choice{{ID: wire.Refuse, Label: words.refuse}, {ID: wire.Session, Label: words.session}, {ID: wire.Add, Label: words.add}},
		Timeout: p.Limits.ConfirmationTimeout,
	})
	outcome := rulingRefused
	switch {
	case errors.Is(err, window.ErrUnavailable):
		return rulingUnavailable
	case errors.Is(err, window.ErrNoAnswer):
		outcome = rulingExpired
	case choice == wire.Session:
		outcome = rulingSession
	case choice == wire.Add:
		outcome = rulingAdd
	}
	o.discovery.windows++
	o.options.Record(journal.OriginDecision(site.String(), string(outcome), string(policy.Discovery)))
	if outcome == rulingSession || outcome == rulingAdd && !o.save(site) {
		o.discovery.mu.Lock()
		defer o.discovery.mu.Unlock()
		o.discovery.session = append(o.discovery.session, site)
	}
	return outcome
}

func (o *Operator) save(site origin.Origin) bool {
	_, err := profile.AddOrigin(profile.AllowedOrigins, origin.Exactly(site))
	if err != nil {
		o.options.Record(journal.OriginNotSaved(site.String()))
	}
	return err == nil
}

func (r ruling) refusal(site origin.Origin) *fault.Error {
	if r == rulingUnavailable {
		return fault.From(Unavailable.Err())
	}
	why := map[ruling]string{
		rulingRefused:   "the operator refused it, and is not asked twice",
		rulingExpired:   "the operator did not answer, and is not asked twice",
		rulingAdd:       "the operator has taken it off the list",
		rulingExhausted: "the operator has been asked about five sites in this run, which is the limit",
		rulingWithdrawn: "the call ended before the operator answered",
	}[r]
	return fault.New(fault.OriginNotAllowed, "%s is not admitted: %s.", site, why).
		WithCommand("sites add " + site.String())
}
