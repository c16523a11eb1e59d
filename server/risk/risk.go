// Package risk decides whether a gesture, an address or a request pays, deletes or changes a secret.
// It does no I/O, and a finding never quotes what it judged.
package risk

import "slices"

// Category is a kind of action that always waits for the operator.
type Category string

// The locked categories, under the names that results and the journal use.
const (
	Payment      Category = "payment"
	Deletion     Category = "deletion"
	SecretChange Category = "secret_change"
)

// Reason says which evidence led to a finding.
type Reason string

// The evidence that a gesture or an address can give.
const (
	ReasonWords       Reason = "words"
	ReasonContext     Reason = "context"
	ReasonIcon        Reason = "icon"
	ReasonCardField   Reason = "card_field"
	ReasonNewPassword Reason = "new_password"
	ReasonFormTarget  Reason = "form_target"
	ReasonAddress     Reason = "address"
	ReasonDeclared    Reason = "declared"
)

// The evidence that a request can give.
const (
	ReasonMethod     Reason = "method"
	ReasonPath       Reason = "path"
	ReasonParameter  Reason = "parameter"
	ReasonOperation  Reason = "operation"
	ReasonCardNumber Reason = "card_number"
	ReasonUnreadBody Reason = "unread_body"
)

// Finding is one reason to lock an action.
type Finding struct {
	Category Category
	Reason   Reason
}

// Categories returns the distinct categories of the findings: payment, then deletion, then change of secret.
func Categories(found []Finding) []Category {
	var present []Category
	for _, category := range allCategories() {
		if slices.ContainsFunc(found, func(f Finding) bool { return f.Category == category }) {
			present = append(present, category)
		}
	}
	return present
}

func allCategories() []Category { return []Category{Payment, Deletion, SecretChange} }

// verdict is a set of categories, with a bit for each in the order of allCategories.
type verdict uint8

const (
	pays verdict = 1 << iota
	deletes
	rekeys
)

func when(condition bool, v verdict) verdict {
	if condition {
		return v
	}
	return 0
}

// findings collects findings without repeating one.
type findings []Finding

func (f *findings) add(v verdict, reason Reason) {
	for bit, category := range allCategories() {
		finding := Finding{category, reason}
		if v&(1<<bit) != 0 && !slices.Contains(*f, finding) {
			*f = append(*f, finding)
		}
	}
}
