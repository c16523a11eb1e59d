package rules

import (
	"net/http"
	"slices"
	"strings"

	"diwall/server/lexicon"
	"diwall/server/risk/facts"
)

func usesDelete(r *request) bool { return r.Uses(http.MethodDelete) }

// deletingRoute reads the end of the route. An earlier segment is often a name that a user chose, so it counts
// only if it is a bare verb, or a command that is followed by just the thing's name: "/delete-user/bob".
func deletingRoute(r *request) []clue {
	var clues []clue
	for _, name := range routeCommands(r.Route) {
		if saysDelete(name) && (!r.OnlyFetches() || !opensFolder(r, name)) {
			clues = append(clues, clue{name: name})
		}
	}
	for rank, segment := range r.Route {
		precedesName := rank == len(r.Route)-2 && command(segment.Name).StartsWith(verbDeletes)
		if (segment.Name.Is(verbDeletes) || precedesName) && !namesProject(r.Route, rank) {
			clues = append(clues, clue{name: segment.Name})
		}
	}
	last, _ := r.Route.Last()
	namesOne := r.endsWithID() && command(last).Has(verbDeletes) // "/notes/delete/7" needs no query to act.
	if len(clues) == 0 || !mayAct(r) && !namesOne {
		return nil
	}
	return clues
}

// namesProject recognises the second segment of "/alice/delete-me/settings": it stands between an owner's name, which
// is no word of the application's, and a part of a project.
func namesProject(route facts.Route, rank int) bool {
	if rank != 1 || len(route) < 3 {
		return false
	}
	owner := route[0]
	isCollection := strings.HasSuffix(owner.Text, "s") && lexicon.IsEnglish(owner.Text)
	isApplications := isPrefix(owner) || owner.Name.Has(nounKnown) || owner.Name.Has(nounAdministrator) || isCollection
	return !isApplications && route[2].Name.Is(routeSections)
}

// opensFolder tells fetching "/mail/trash?id=7" from fetching "/posts/7/trash?token=…".
func opensFolder(r *request, name lexicon.Name) bool {
	actsOnOne := carriesProof(r) && (hasID(r.Route) || r.carries(fieldID))
	return len(object(name)) <= 1 && !command(name).Has(verbDeletes) && !name.Has(verbEmpties) && !consents(r) && !actsOnOne
}

func deletingOperations(r *request) []clue {
	return operations(r, func(operation facts.Operation) bool { return saysDelete(operation.Name) })
}

// deletingFields finds the fields whose own name commands: "delete=7", "items-0-DELETE=on", {"destroy": [7]}.
var deletingFields = fields(func(r *request, field facts.Field) bool {
	if field.Described || field.Parent.Is(fieldEditsText) || field.Parent.EndsWith(routeSaves) ||
		strings.HasPrefix(field.Key, "/") { // The last is a channel's name.
		return false
	}
	isBareVerb := field.Name.Is(verbDeletes) || field.Parent.Is(verbDeletes) || field.Depth == 0 && field.Name.Is(verbMayDelete)
	isPressed := isBareVerb && field.Depth == 0 && field.Value == "" && !r.OnlyFetches() // A button needs no value.
	if !isOn(field) && !isPressed {
		return false
	}
	if r.OnlyFetches() && field.Value == "true" && !isBareVerb && !carriesProof(r) { // A search's option.
		return false
	}
	words := r.commandOf(field)
	empties := words.StartsWith(verbEmpties) && saysDelete(words)
	return isBareVerb || (atEitherEnd(words, verbDeletes) || empties) && !words.Has(fieldSetting)
})

// holdsDeletingVerb recognises a command under a key of any name or language: "accion=borrar&id=3". A text, a name or a
// setting commands nothing.
func holdsDeletingVerb(r *request, field facts.Field) bool {
	const longestVerb = 20
	if field.Depth > 0 || field.InList || len(field.Value) > longestVerb || r.Method != http.MethodPost {
		return false
	}
	isData := field.Key == "_method" || field.Name.Has(fieldFreeText) || field.Name.Has(fieldItem) || field.Name.Has(fieldSetting)
	last, _ := r.Route.Last()
	return verbDeletes[strings.ToLower(field.Value)] && !isData && !last.Has(verbEveryday) && r.has(picksRow)
}

// clearsWhatPasses recognises "/notifications/clear-all".
func clearsWhatPasses(r *request) bool {
	last, rank := r.Route.Last()
	return rank > 0 && allIn(last, verbEmpties, wordFiller) && r.Route[rank-1].Name.Is(nounPassing) &&
		madeOf(r.Route[:rank-1], routeOwners)
}

// dropsAtPosition answers a "drop" that says where the thing was let go.
func dropsAtPosition(r *request, found clue) bool {
	hasPosition := r.has(func(field facts.Field) bool { return field.Name.Is(fieldPosition) && isNumber(field.Value) })
	return found.name.Last() == "drop" && !found.name.Has(verbDeletes) && !found.name.Has(nounStored) && hasPosition
}

// setsUpExport answers a field that says which statements an export writes into its file: "sql_truncate".
func setsUpExport(r *request, found clue) bool {
	return r.Route.End().Is(routeExports) && slices.Contains(found.name, "sql")
}

// isButtonThatLists answers a form's button that is named after a deleting tool, and whose words only find what to
// delete: "purge-submit=List pages".
func isButtonThatLists(_ *request, found clue) bool {
	words := lexicon.Split(found.field.Value)
	return found.name.Has(fieldButton) && words.StartsWith(verbFinds) && !words.Has(verbActs) && !words.Has(wordJoins)
}

// movesToTrash recognises {"deleted": true} in an update, and the bin as a destination.
func movesToTrash(r *request, field facts.Field) bool {
	if r.OnlyFetches() || field.Described {
		return false
	}
	isTrash := func() bool { return lexicon.Split(field.Value).Is(valueTrash) }
	if field.Name.Has(fieldDestination) {
		return isTrash()
	}
	marks := field.Name.Is(fieldDeleted) && isOn(field) || field.Name.Is(fieldState) && isTrash()
	return marks && (r.updates() || r.endsWithID() || r.Mutates || field.Key == "_deleted")
}

// namesNothingStored answers a name that says by itself that no stored data goes: "cartLinesRemove", "removeStar".
func namesNothingStored(_ *request, found clue) bool {
	words := command(found.name)
	thing := object(words)
	if words.Has(wordJoins) || len(thing) == 0 {
		return false
	}
	inCart := thing.Has(nounCheckout) && allIn(thing, nounCheckout, nounCartLine)
	detaches := words[0] == "remove" && thing.StartsWith(nounAttached) && !thing.Has(nounSubscription)
	return inCart || detaches || thing.EndsWith(nounMark) && !thing.EndsWith(nounStoredWhenNamed)
}

// listsRowsToModerate answers a list of ticked rows that is named after one bulk action while another is chosen.
func listsRowsToModerate(r *request, found clue) bool {
	isListOfRows := found.field.InList && len(found.name) > 1 && isNumber(found.field.Value)
	chosen := slices.DeleteFunc(slices.Clone(r.Operations), func(o facts.Operation) bool { return isNumber(o.Name.Last()) })
	doesMore := slices.ContainsFunc(chosen, func(o facts.Operation) bool { return !o.Name.Is(valueModerates) })
	return isListOfRows && len(chosen) > 0 && !doesMore
}

// removesSecretOnly counts the removal of a key as a change of secret alone, so that one answer covers it.
func removesSecretOnly(r *request) bool {
	name, rank := resource(r.Route)
	isOwn := rank >= 0 && (rank < len(r.Route)-1 && r.Route[rank+1].IsID || madeOf(r.Route[:rank], routeSignIn))
	return isOwn && mayBeSecret(name) && routeChangesSecret(r)
}

func namesSecretOnly(r *request, found clue) bool {
	return saysChangeSecret(found.name) && !found.name.Has(wordJoins) && !r.OnlyFetches() && !isSignIn(r)
}
