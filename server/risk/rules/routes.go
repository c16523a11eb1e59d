package rules

import (
	"net/http"
	"slices"

	"diwall/server/lexicon"
	"diwall/server/risk/facts"
)

// A user may have chosen any segment of a route, so an exemption trusts a word only by its place: at the root,
// behind nothing but the application's prefixes, or right after a generated identifier.

// ownRoute returns a route without its prefixes, such as "/api/v2" or "/customers/7".
func ownRoute(route facts.Route) facts.Route {
	for len(route) > 1 {
		switch {
		case isPrefix(route[0]):
			route = route[1:]
		case route[0].Name.Is(routeOwners) && route[1].IsID && len(route) > 2:
			route = route[2:]
		default:
			return route
		}
	}
	return route
}

func isPrefix(segment facts.Segment) bool {
	words := slices.DeleteFunc(slices.Clone(segment.Name), isNumber)
	return words.Is(routePrefix) || segment.IsID
}

// madeOf reports whether each segment is an identifier, a prefix, or has only words of the sets.
func madeOf(route facts.Route, sets ...lexicon.Set) bool {
	return !slices.ContainsFunc(route, func(segment facts.Segment) bool {
		return !isPrefix(segment) && !allIn(slices.DeleteFunc(slices.Clone(segment.Name), isNumber), sets...)
	})
}

// namesKind reports whether the segment of that rank stands where the application names a kind of thing.
func namesKind(route facts.Route, rank int) bool {
	if rank < 0 || hasSegment(route[:rank], routeFreePath) {
		return false
	}
	return madeOf(route[:rank]) || route[rank-1].IsID
}

func hasSegment(route facts.Route, set lexicon.Set) bool {
	return slices.ContainsFunc(route, func(segment facts.Segment) bool { return segment.Name.Is(set) })
}

// resource returns the last segment that names a thing and not only an act, and its rank.
func resource(route facts.Route) (lexicon.Name, int) {
	name, rank := route.Last()
	if allIn(name, verbActs) {
		return route[:rank].Last()
	}
	return name, rank
}

// routeCommands returns the names by which a route can say what to do: its last name, alone and with the thing
// that it is done to, as in "/account/close" or "/tokens/laptop/revoke".
func routeCommands(route facts.Route) []lexicon.Name {
	last, rank := route.Last()
	if rank < 0 {
		return nil
	}
	names := []lexicon.Name{last}
	if allIn(last, verbActs, wordFiller) && last.Has(verbActs) {
		thing, at := route[:rank].Last()
		if !thing.Has(verbActs) || thing.Is(valueTrash) {
			names = append(names, slices.Concat(thing, last))
		}
		if at > 0 && (last.Has(verbRevokes) || last.Has(verbDeletes)) {
			names = append(names, slices.Concat(route[at-1].Name, last))
		}
	}
	if rank > 0 && allIn(route[rank-1].Name, verbActs) && !route[rank-1].Name.Is(verbMayDelete) { // "/create/order"
		names = append(names, slices.Concat(route[rank-1].Name, last))
	}
	return names
}

// isCartLine recognises "/cart/items/7" and "/api/basket/remove".
func isCartLine(r *request) bool {
	route := ownRoute(r.Route)
	if len(route) == 0 {
		return false
	}
	first := route[0].Name
	isCart := first.Has(nounCart) && allIn(first, nounCart, nounCartLine, verbDeletes, wordFiller)
	if !isCart && !slices.Equal(first, lexicon.Name{"line", "items"}) {
		return false
	}
	rest := route[1:]
	if len(rest) > 1 && rest[len(rest)-2].Name.Is(nounCartLine) { // The line may go by a product's name.
		rest = rest[:len(rest)-1]
	}
	return madeOf(rest, nounCart, nounCartLine, verbDeletes, verbEdits, verbAdds, verbEmpties)
}

// isMark recognises a star, a vote or a lock on something, and a label on an issue: "/posts/7/like".
func isMark(r *request) bool {
	name, rank := resource(r.Route)
	if rank > 1 && r.Route[rank-1].Text == "reactions" && r.Route[rank-2].IsID { // The emoji has a name.
		return namesKind(r.Route, rank-1)
	}
	if rank > 1 && r.Route[rank-1].IsID && r.Route[rank-2].Name.Is(nounDiscussed) {
		return name.Is(nounMark) || name.Is(nounAttached)
	}
	return name.Is(nounMark) && namesKind(r.Route, rank)
}

// endsSession recognises signing out, and stopping a notebook's kernel or terminal.
func endsSession(r *request) bool {
	route := ownRoute(r.Route)
	if len(route) == 2 && route[0].Name.Is(nounProcess) && route[1].IsID {
		return true
	}
	if len(route) == 2 && route[0].Name.Is(routeOwners) {
		return route[1].Name.Is(routeSignOut)
	}
	namesOne := hasID(route)
	return len(route) > 0 && !namesOne && (route[0].Name.Is(routeSession) || route[0].Name.Is(routeSignOut)) &&
		madeOf(route, routeSession, routeSignOut, lexicon.Set{"token": true})
}

// isTelemetry recognises an endpoint that is told of acts and does none: "/collect", "/api/analytics/events".
func isTelemetry(r *request) bool {
	route := ownRoute(r.Route)
	return r.Method == http.MethodPost && !r.Mutates && route.End().Is(routeTelemetry) && madeOf(route, routeTelemetry) &&
		!r.has(func(field facts.Field) bool { return field.Depth == 0 && field.InList && field.Name.Is(fieldID) })
}

// isSignIn recognises a route that only opens, renews or ends a session: "/oauth/token", "/login/password".
func isSignIn(r *request) bool {
	route := ownRoute(r.Route)
	if len(route) > 1 && route[0].Name.Is(routeOwners) {
		route = route[1:]
	}
	switch {
	case len(route) == 0 || hasID(route):
		return false
	case len(route) == 1 && route[0].Name.Is(routeProvesPassword):
		return true
	case len(route) == 2 && route[0].Name.Is(routeAsksPassword) && route[1].Name.Is(nounPassword):
		resets := r.has(func(field facts.Field) bool { return field.Name.Is(fieldResetCode) && field.Key != "_token" })
		return !resets && !r.Uses(http.MethodPut, http.MethodPatch, http.MethodDelete)
	}
	return madeOf(route[:1], routeSignIn) && !isPrefix(route[0]) && madeOf(route, routeSignIn, routeInSignIn)
}

// asksForResetLink recognises a password form that holds no more than whose password was forgotten.
func asksForResetLink(r *request) bool {
	namesWho := func(field facts.Field) bool { return field.Name.EndsWith(fieldIdentity) }
	return r.Method == http.MethodPost && len(r.Overrides) == 0 && r.Route.End().Is(nounPassword) &&
		!hasID(r.Route) && r.holdsOnly(namesWho)
}
