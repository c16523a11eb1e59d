package operator

import (
	"slices"

	"diwall/server/journal"
	"diwall/server/operator/wire"
	"diwall/server/origin"
	"diwall/server/policy"
)

// Waive stops the questions about changes that cannot be read on a site, until the server stops.
func (o *Operator) Waive(site origin.Origin) {
	o.mu.Lock()
	o.waived = append(o.waived, site)
	o.mu.Unlock()
	o.options.Record(journal.UnknownWaived(site.String()))
}

// HasWaived reports whether Waive was called for a site.
func (o *Operator) HasWaived(site origin.Origin) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Contains(o.waived, site)
}

func (q Question) canBeWaived() bool { return slices.Contains(q.Reasons, policy.ReasonUnknown) }

func (q Question) choices(words *words) []wire.Choice {
	choices := []wire.Choice{{ID: wire.Refuse, Label: words.refuse}}
	if q.canBeWaived() {
		choices = append(choices, wire.Choice{ID: wire.Session, Label: words.waive})
	}
	return append(choices, wire.Choice{ID: wire.Allow, Label: words.allow})
}
