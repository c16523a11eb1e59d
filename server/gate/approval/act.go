// Package approval keeps what the operator answered about one gesture, and says what else each answer stands for.
// A yes is a value, bound to what the question showed and spent by one act. The package does no I/O.
package approval

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"diwall/server/origin"
	"diwall/server/risk"
)

// Act is a gesture, a request or a socket message, in the terms that a yes is bound to.
type Act struct {
	// Categories are its locks. Unknown says that it has none and could not be read.
	Categories []risk.Category
	Unknown    bool
	// Site is the origin of the page that it is done on, or of the address that it opens.
	Site origin.Origin
	// Address is where it goes, if that is known. OnlyOpens says that it goes there as a link does, by GET.
	Address   string
	OnlyOpens bool
	// Total is what it would pay, if that is known. Amounts are the other sums that the question showed.
	Total   *risk.Money
	Amounts []risk.Money
	// NamesOnlyPart says that a request's Total is but a price or a fee, since it names no whole.
	NamesOnlyPart bool
	Recipient     string
	// Wording is what the page says of a gesture, and Items are the things that a request names.
	Wording risk.Wording
	Items   []string
	// Count is how many things the question said that a gesture is done to, or a request lists under one key; or 0.
	Count int
	// Statement is what it would run. Only known secrets are masked in it, so that a gesture's and its request's agree.
	Statement string
	// Fields are those of the form that a request is, or that a gesture submits.
	Fields url.Values
	// Gesture is nil for a request or a message.
	Gesture *Gesture
}

// Gesture is where a gesture is made.
type Gesture struct {
	// Document is comparable, and differs from one document of the tab to the next. PageAddress is its address.
	Document    any
	PageAddress string
	// InDialog says that the control is in a dialog of the page's; AnswersDialog, that it is the browser's own.
	InDialog, AnswersDialog bool
	IsLink                  bool
}

func (a Act) is(category risk.Category) bool { return slices.Contains(a.Categories, category) }

func (a Act) isLocked() bool { return len(a.Categories) > 0 }

// includesLocksOf reports whether a yes to a answers for every lock of other. Revoking a key is a deletion and a change
// of secret at once, so either answers for an act that is both. Nothing but a payment answers for a payment.
func (a Act) includesLocksOf(other Act) bool {
	if other.is(risk.Payment) && !a.is(risk.Payment) {
		return false
	}
	if !other.is(risk.Deletion) && !other.is(risk.SecretChange) {
		return true
	}
	return other.is(risk.Deletion) && a.is(risk.Deletion) || other.is(risk.SecretChange) && a.is(risk.SecretChange)
}

// showedStatementOf reports whether other runs nothing but what the question about a showed.
func (a Act) showedStatementOf(other Act) bool {
	return a.Statement != "" && strings.Contains(squeeze(a.Statement), squeeze(other.Statement))
}

func squeeze(statement string) string {
	return strings.TrimRight(strings.Join(strings.Fields(statement), ""), ";")
}

// place returns an address without its scheme, query and fragment.
func place(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	return parsed.Host + strings.TrimSuffix(parsed.Path, "/")
}

// operation names what a request does, whichever thing it is done to: the last word of its path that is no identifier.
func (a Act) operation() string {
	host, route, _ := strings.Cut(place(a.Address), "/")
	for _, segment := range slices.Backward(strings.Split(route, "/")) {
		if !slices.Contains(a.Items, segment) && !strings.ContainsAny(segment, digits) {
			return host + "/" + segment
		}
	}
	return host
}

// isPartOf reports whether a request concerns something beneath the item that an earlier one named.
func (a Act) isPartOf(earlier Act) bool {
	whole := place(earlier.Address)
	return slices.Contains(earlier.Items, path.Base(whole)) && strings.HasPrefix(place(a.Address), whole+"/")
}
