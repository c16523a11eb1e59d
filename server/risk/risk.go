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

// Rule is the name of a rule or an exemption, as the journal and "explain" give it.
type Rule string

// Finding is one reason to lock an action.
type Finding struct {
	Category Category
	Rule     Rule
}

// Exemption records that a rule fired and was answered.
type Exemption struct {
	Name    Rule
	Answers Rule
}

// Decision is all that the rules found. The zero value lets the action go.
type Decision struct {
	Findings   []Finding   // each one locks
	Unknown    []Rule      // the rules that could not read the change; they ask, and are no lock
	Exemptions []Exemption // what fired and was answered
}

// Categories returns the distinct categories that are locked.
func (d Decision) Categories() []Category { return Categories(d.Findings) }

// Locked reports whether the action always waits for the operator.
func (d Decision) Locked() bool { return len(d.Findings) > 0 }

// IsUnknown reports a change that could not be read and that nothing locks.
func (d Decision) IsUnknown() bool { return !d.Locked() && len(d.Unknown) > 0 }

// Rules names what decided, once each: the rules that lock, those that could not read, then the exemptions.
func (d Decision) Rules() []string {
	var names []string
	for _, finding := range d.Findings {
		names = appendNew(names, string(finding.Rule))
	}
	for _, rule := range d.Unknown {
		names = appendNew(names, string(rule))
	}
	for _, exemption := range d.Exemptions {
		names = appendNew(names, string(exemption.Name))
	}
	return names
}

// Join adds up two decisions. An exemption of one never answers a finding of the other.
func (d Decision) Join(other Decision) Decision {
	return Decision{
		Findings:   appendNew(slices.Clone(d.Findings), other.Findings...),
		Unknown:    appendNew(slices.Clone(d.Unknown), other.Unknown...),
		Exemptions: appendNew(slices.Clone(d.Exemptions), other.Exemptions...),
	}
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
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

func verdictOf(found []Finding) verdict {
	var v verdict
	for _, finding := range found {
		v |= 1 << slices.Index(allCategories(), finding.Category)
	}
	return v
}

// findings collects findings without repeating one.
type findings []Finding

func (f *findings) add(v verdict, rule Rule) {
	for bit, category := range allCategories() {
		finding := Finding{category, rule}
		if v&(1<<bit) != 0 && !slices.Contains(*f, finding) {
			*f = append(*f, finding)
		}
	}
}
