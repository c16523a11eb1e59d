package approval

import (
	"net/url"
	"slices"
	"strings"

	"diwall/server/lexicon"
)

const digits = "0123456789"

var (
	forgeryTokens = lexicon.Words("field.proof")
	pagingFields  = lexicon.Words("field.paging")
	returnFields  = lexicon.Words("field.leads_back")
	consents      = lexicon.Words("field.consents")
	deletingVerbs = lexicon.Words("verb.deletes")
	mayDelete     = lexicon.Words("verb.may_delete")
)

// repeats reports whether an act sends the same things as an earlier one did, to the same route or to its next step.
func (a Act) repeats(earlier Act) bool {
	things := earlier.things()
	namesSameItems := a.Gesture == nil && len(a.Items) > 0 && isAmong(a.things(), things)
	holdsAnItem := a.Gesture != nil && slices.ContainsFunc(things, a.holds)
	isSameAct := namesSameItems || holdsAnItem || a.addsOnlyConsentTo(earlier) || a.postsQueryOf(earlier)
	return isSameAct && a.continuesRouteOf(earlier) || a.postsBackTo(earlier)
}

// things returns the items of a request, and what it lists under a key such as "rows[]" or "rows[3]".
func (a Act) things() []string {
	things := slices.Clone(a.Items)
	for key, values := range a.Fields {
		if strings.HasSuffix(key, "]") && strings.HasSuffix(strings.TrimRight(key, digits+"]"), "[") {
			things = append(things, values...)
		}
	}
	return slices.DeleteFunc(things, func(thing string) bool { return thing == "" })
}

// continuesRouteOf reports a route that differs from the earlier one by no more than a word that confirms, or a first
// verb that deletes: "/files/bulk", then "/files/bulk/delete". Another noun or a second verb is another act.
func (a Act) continuesRouteOf(earlier Act) bool {
	host, route, _ := strings.Cut(place(a.Address), "/")
	earlierHost, earlierRoute, _ := strings.Cut(place(earlier.Address), "/")
	now, before := lexicon.Split(route).Without(consents), lexicon.Split(earlierRoute).Without(consents)
	if !before.Has(deletingVerbs) && !before.Has(mayDelete) {
		now = now.Without(deletingVerbs)
	}
	return host == earlierHost && slices.Equal(now, before)
}

// postsBackTo recognises the form that "?title=Notes&action=delete" shows: it is sent to that very address, is in no
// row of a list, and names nothing else.
func (a Act) postsBackTo(link Act) bool {
	opened, err := url.Parse(link.Address)
	target, targetErr := url.Parse(a.Address)
	if err != nil || targetErr != nil || !link.OnlyOpens || a.OnlyOpens || a.Wording.NamesRows {
		return false
	}
	named, kept := strings.Split(opened.Path, "/"), 0
	for name, values := range opened.Query() {
		posted, key := slices.Concat(target.Query()[name], a.Fields[name]), lexicon.Split(name)
		if key.Has(forgeryTokens) || key.Is(pagingFields) || key.Has(returnFields) {
			continue
		}
		if len(posted) == 0 || !isAmong(posted, values) {
			return false
		}
		named, kept = append(named, values...), kept+1
	}
	return kept > 0 && place(a.Address) == place(link.Address) && isAmong(a.Items, named)
}

// postsQueryOf recognises the form that a link such as "?action=delete&user=3" leads to: for each number in that
// address it has a field of the same name, or its plural, and no other number in that field.
func (a Act) postsQueryOf(earlier Act) bool {
	address, err := url.Parse(earlier.Address)
	if err != nil || len(earlier.Fields) > 0 {
		return false
	}
	named, posted := numbersByName(address.Query()), numbersByName(a.Fields)
	for name, numbers := range named {
		if len(posted[name]) == 0 || !isAmong(posted[name], numbers) {
			return false
		}
	}
	return len(named) > 0
}

// numbersByName gives the numbers of "user", "users[]" and "user_id" under one name, and leaves out a list's paging.
func numbersByName(fields url.Values) map[string][]string {
	numbers := map[string][]string{}
	for key, values := range fields {
		name := lexicon.Split(key)
		for _, value := range values {
			isNumber := value != "" && strings.Trim(value, digits) == ""
			if isNumber && len(name) > 0 && !name.Is(pagingFields) && !name.Has(forgeryTokens) {
				stem := strings.TrimSuffix(name[0], "s")
				numbers[stem] = append(numbers[stem], value)
			}
		}
	}
	return numbers
}

func (a Act) holds(value string) bool {
	for _, values := range a.Fields {
		if slices.Contains(values, value) {
			return true
		}
	}
	return false
}

// addsOnlyConsentTo recognises a repetition whatever its fields are called: it keeps an identifier of the earlier
// form's, changes no value, and adds a field such as "post=yes".
func (a Act) addsOnlyConsentTo(earlier Act) bool {
	hasDigit := func(value string) bool { return strings.ContainsAny(value, digits) }
	keepsIdentifier, addsField := false, false
	for name, values := range a.Fields {
		before, wasSent := earlier.Fields[name]
		switch {
		case lexicon.Split(name).Has(forgeryTokens):
		case wasSent && isAmong(values, before):
			keepsIdentifier = keepsIdentifier || slices.ContainsFunc(values, hasDigit)
		case !wasSent && len(values) == 1 && (values[0] == "1" || !hasDigit(values[0])):
			addsField = true
		default:
			return false
		}
	}
	return keepsIdentifier && addsField
}

func isAmong(some, all []string) bool {
	return !slices.ContainsFunc(some, func(one string) bool { return !slices.Contains(all, one) })
}
