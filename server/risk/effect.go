package risk

import (
	"net/http"
	"slices"
	"strings"

	"diwall/server/risk/facts"
	"diwall/server/risk/rules"
)

// Effect is what a request, a socket message, an address or a typed text would do, as far as it can be read.
// Its texts are as sent: mask them before showing them.
type Effect struct {
	Decision
	// Changes says that it is certainly a change, which the plan mode refuses. A plain POST may only read.
	Changes bool
	// SaysNothing says that it could change something and holds no word that the lexicon knows.
	SaysNothing bool
	// Amounts are the sums that a payment names, the one most likely to be the total first.
	Amounts []Money
	// NamesOnlyParts says that they are all prices or fees.
	NamesOnlyParts bool
	// Recipient is whom it pays, or "".
	Recipient string
	// Items are the identifiers and names of the things that it acts on.
	Items []string
	// Count is how many things it lists under one key, such as "ids".
	Count int
	// Statement is the SQL, shell line or code that locked it or could not be read.
	Statement string
	// UncoversSecret says that a statement would show a secret column in a way that is not masked.
	UncoversSecret bool
}

// Entered is what the model typed or chose in a tab.
type Entered = rules.Entered

func effectOf(sent *facts.Request, entered Entered) Effect {
	outcome := rules.Judge(sent, entered)
	effect := Effect{Decision: decisionOf(outcome.Fired), Statement: outcome.Statement}
	effect.UncoversSecret = outcome.UncoversSecret
	effect.Changes = effect.Locked() || effect.Statement != "" || outcome.Writes || sent.Mutates ||
		sent.Uses(http.MethodPut, http.MethodPatch, http.MethodDelete)
	effect.SaysNothing = len(outcome.Fired) == 0 && rules.SaysNothing(sent)
	if effect.Locked() && effect.Statement == "" {
		effect.Items, effect.Count = rules.Items(sent), rules.Count(sent)
	}
	if slices.Contains(effect.Categories(), Payment) {
		effect.Recipient = rules.Recipient(sent)
		var texts []string
		texts, effect.NamesOnlyParts = rules.Amounts(sent)
		for _, text := range texts {
			if sum, isSum := ParseMoney(text); isSum {
				sum.Whole = !strings.ContainsAny(text, ".,") // Beside its currency too, a request may count in minor units.
				effect.Amounts = append(effect.Amounts, sum)
			}
		}
	}
	return effect
}

func decisionOf(all []rules.Fired) Decision {
	var d Decision
	for _, fired := range all {
		rule := Rule(fired.Rule)
		for _, name := range fired.Exemptions {
			d.Exemptions = appendNew(d.Exemptions, Exemption{Name: Rule(name), Answers: rule})
		}
		switch {
		case len(fired.Exemptions) > 0:
		case fired.Category == rules.Unknown:
			d.Unknown = appendNew(d.Unknown, rule)
		default:
			d.Findings = appendNew(d.Findings, Finding{Category: Category(fired.Category), Rule: rule})
		}
	}
	return d
}
