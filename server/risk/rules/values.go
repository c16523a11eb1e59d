package rules

import (
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"diwall/server/lexicon"
	"diwall/server/risk/facts"
)

// tokenShape matches a value that a server generated, whatever its field is called.
var tokenShape = regexp.MustCompile(`^(?:[0-9a-f]{10,}|[\w+/=-]{20,})$`)

func (r *request) has(test func(facts.Field) bool) bool { return slices.ContainsFunc(r.Fields, test) }

// carries reports a field that is filled in and has one of the words in its name.
func (r *request) carries(set lexicon.Set) bool {
	return r.has(func(field facts.Field) bool { return field.Name.Has(set) && isOn(field) })
}

// holdsOnly reports whether some field passes the test, and all do but the ones that every form has.
// Adding a field to a request that fails it cannot make it pass.
func (r *request) holdsOnly(test func(facts.Field) bool) bool {
	return r.has(test) && !r.has(func(field facts.Field) bool {
		return !test(field) && !field.Holds && !field.Name.Has(fieldFormChrome)
	})
}

// commandOf reads a field's name as a command.
func (r *request) commandOf(field facts.Field) lexicon.Name {
	words, known := r.commands[field.Key]
	if !known {
		words = command(field.Name)
		r.commands[field.Key] = words
	}
	return words
}

func (r *request) updates() bool { return r.Uses(http.MethodPut, http.MethodPatch) }

// isOn reports a field that is neither empty nor a way to say no.
func isOn(field facts.Field) bool {
	const longestNo = 9
	return field.Holds || len(field.Value) > longestNo || field.Value != "" && !valueOff[strings.ToLower(field.Value)]
}

func isYes(value string) bool { return valueOn[strings.ToLower(value)] }

func consents(r *request) bool { return r.carries(fieldConsents) }

// carriesProof reports an anti-forgery token, by its name or by its shape.
func carriesProof(r *request) bool {
	return r.carries(fieldProof) || r.has(func(field facts.Field) bool {
		return tokenShape.MatchString(field.Value) && strings.ContainsAny(field.Value, "0123456789") &&
			!isNumber(field.Value) && !field.Name.Has(fieldLeadsBack)
	})
}

// mayAct reports whether the words of a route or an operation count. Those of an address that is only fetched do
// when its query has what it takes to act at once. Otherwise it leads to a page that asks.
func mayAct(r *request) bool {
	return !r.OnlyFetches() || consents(r) || carriesProof(r) || r.carries(fieldID) || r.carries(fieldAmount) ||
		isFetchedCommand(r)
}

// isFetchedCommand recognises fetch("/notes/17/destroy"). A script that asks for no page gets no confirmation either.
func isFetchedCommand(r *request) bool {
	end := command(r.Route.End())
	destroys := end.Has(verbDeletes) || end.Has(verbRotates) || slices.Contains(end, "revoke")
	return r.ByScript && !r.WantsPage && destroys && allIn(end, verbActs, wordFiller, nounKnown) &&
		!slices.Contains(end, "confirm") && !slices.Contains(end, "form") && !isStaticFile(r.Route)
}

// isStaticFile recognises a template or a translation, such as "/views/delete.html".
func isStaticFile(route facts.Route) bool {
	return !hasID(route) && slices.Contains([]string{".html", ".htm", ".json"}, path.Ext(route[len(route)-1].Text))
}

// operations makes a rule of a test on each operation.
func operations(r *request, test func(facts.Operation) bool) []clue {
	var clues []clue
	for _, operation := range r.Operations {
		if test(operation) && (!operation.MayBeKind || !r.OnlyFetches() || consents(r)) {
			clues = append(clues, clue{name: operation.Name})
		}
	}
	if len(clues) == 0 || !mayAct(r) && !r.has(picksRow) {
		return nil
	}
	return clues
}

// picksRow recognises user=3 and targets[]=a, which give an operation something to act on.
func picksRow(field facts.Field) bool {
	return (field.InList || isNumber(field.Value)) && isOn(field) && !field.Name.Is(fieldPaging)
}

func (r *request) endsWithID() bool { return len(r.Route) > 0 && r.Route[len(r.Route)-1].IsID }

func hasID(route facts.Route) bool {
	return slices.ContainsFunc(route, func(segment facts.Segment) bool { return segment.IsID })
}

// has reports whether the model entered a field's value.
func (e Entered) has(field facts.Field) bool {
	isSwitch := isYes(field.Value) || field.Value == "false"
	return slices.ContainsFunc(e.Values, func(entered string) bool {
		return strings.EqualFold(strings.TrimSpace(entered), field.Value) || isSwitch && isYes(entered)
	})
}

// hasPartOf reports whether the model entered a field's value or added a piece to it.
func (e Entered) hasPartOf(field facts.Field) bool {
	const shortestPiece = 6 // A shorter text is found in a secret by chance.
	return e.has(field) || slices.ContainsFunc(e.Values, func(entered string) bool {
		return len(entered) >= shortestPiece && strings.Contains(field.Value, entered)
	})
}

// repeatsSecret answers a secret that the model did not enter. No page is given an account's own password,
// so an update cannot merely repeat that.
func repeatsSecret(r *request, found clue) bool {
	isOwnPassword := found.name.Is(nounPassword) && found.field.Depth == 0 && (r.updates() || r.endsWithID())
	return r.entered.Known && !r.entered.hasPartOf(found.field) && !isOwnPassword
}

// repeatsChoice answers a role or a switch that the model did not set, unless the request holds only what changes:
// a PATCH, a field that is called new, a route for roles.
func repeatsChoice(r *request, found clue) bool {
	onlyChanges := r.Method == http.MethodPatch || found.name.Has(fieldNew) || r.Route.End().EndsWith(nounRole)
	return r.entered.Known && !r.entered.has(found.field) && !onlyChanges
}
