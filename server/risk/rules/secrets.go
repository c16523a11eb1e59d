package rules

import (
	"net/http"
	"slices"
	"strings"

	"diwall/server/lexicon"
	"diwall/server/risk/facts"
)

// changesSecret judges a name. An address that is only fetched shows the form for a new secret, unless it revokes one.
func changesSecret(r *request, name lexicon.Name) bool {
	words := command(name)
	actsAtOnce := !r.OnlyFetches() || consents(r) || words.Has(verbRevokes) || words.Has(verbDeletes)
	return actsAtOnce && saysChangeSecret(name) || saysChangeAccess(name) && (!r.OnlyFetches() || carriesProof(r))
}

func routeChangesSecret(r *request) bool {
	commands := func(name lexicon.Name) bool { return changesSecret(r, name) }
	if slices.ContainsFunc(routeCommands(r.Route), commands) && mayAct(r) {
		return true
	}
	return !r.OnlyFetches() && (writesToSecret(r) || refreshesKey(r.Route) || rotatesOwnSecret(r.Route) || enrolsFactor(r.Route))
}

// rotatesOwnSecret recognises "/apps/7/regen": such a thing has nothing to renew but its secret.
func rotatesOwnSecret(route facts.Route) bool {
	thing, _ := resource(route)
	return route.End().Is(verbRotates) && thing.EndsWith(nounHasSecret)
}

// enrolsFactor recognises the last step of adding a second factor: "/webauthn/register/finish".
func enrolsFactor(route facts.Route) bool {
	size := len(route)
	return size > 2 && route[size-3].Name.Is(nounFactor) && route[size-2].Name.Is(verbAdds) && route.End().Is(verbCommits)
}

// writesToSecret recognises a write to a noun: "POST /user/keys", "PUT /secrets/NPM", "DELETE /account/mfa".
func writesToSecret(r *request) bool {
	last, rank := r.Route.Last()
	if len(command(last)) == 0 || last.Has(routeForgot) || pinsSomething(r) {
		return false
	}
	namesOne := rank > 0 && rank == len(r.Route)-1 && r.Route[rank-1].Name.EndsWith(nounSecretCollection) &&
		!isOtherKey(r.Route[rank-1].Name)
	switch {
	case rank > 0 && last.Is(nounPlainKeys) && r.Route[rank-1].Name.Is(nounTranslations) && madeOf(r.Route[:rank-1]):
		return false
	case usesDelete(r):
		return mayBeSecret(last) || namesOne
	case r.updates():
		return isSecret(last) || namesOne && r.Uses(http.MethodPut)
	case last.Has(nounFactor): // A code is posted to the same route to sign in.
		return last.EndsWith(nounEnrolment) || last.Is(nounEnrolment)
	case last.StartsWith(routeAsksPassword): // "signInWithPassword"
		return isSecret(last) && !last.EndsWith(nounPassword)
	}
	return isSecret(last) || mayBeSecret(last) && r.has(func(field facts.Field) bool { return field.Key == "name" })
}

// pinsSomething tells "/issues/7/pin" from the PIN of a card or an account, and from one that is sent.
func pinsSomething(r *request) bool {
	last, rank := r.Route.Last()
	if rank < 2 || !slices.Equal(last, lexicon.Name{"pin"}) {
		return false
	}
	thing, _ := r.Route[:rank].Last()
	sendsOne := r.has(func(field facts.Field) bool { return isNumber(field.Value) && isPassword(r, field) })
	return len(thing) > 0 && !thing.EndsWith(nounHasPIN) && !sendsOne
}

// refreshesKey recognises "/keys/7/refresh" and "/api-token/refresh". A session's token is refreshed without an
// identifier, and is not the API's.
func refreshesKey(route facts.Route) bool {
	size := len(route)
	if size < 2 || route[size-1].Text != "refresh" {
		return false
	}
	if route[size-2].IsID {
		return size > 2 && mayBeSecret(route[size-3].Name)
	}
	name := route[size-2].Name
	isSessions := strings.HasPrefix(name.Last(), "token") && !slices.Contains(name, "api")
	return isSecret(name) && !isSessions
}

func secretOperations(r *request) []clue {
	thing, _ := resource(r.Route)
	clues := operations(r, func(operation facts.Operation) bool {
		actsOnRoute := isSecret(thing) && allIn(operation.Name, verbChangesSecret) && !r.OnlyFetches()
		return changesSecret(r, operation.Name) || actsOnRoute
	})
	return append(clues, fields(isRevokeButton)(r)...)
}

// isRevokeButton recognises a field whose own name commands: "revoke=7", "regenerate_token=1".
func isRevokeButton(_ *request, field facts.Field) bool {
	return field.Name.StartsWith(verbRevokes) && isOn(field) && !field.Described && saysChangeSecret(field.Name)
}

// holdsText reports a value that can be a secret: not a switch, and not the stars that stand for one.
func holdsText(field facts.Field) bool {
	return !field.Holds && isOn(field) && !isYes(field.Value) && strings.Trim(field.Value, "*•●") != ""
}

func isPassword(r *request, field facts.Field) bool {
	isNamed := r.commandOf(field).Has(nounPassword) || field.Parent.EndsWith(nounPassword) && field.Name.Is(fieldPartOfPassword)
	return isNamed && !field.Name.Has(fieldAboutSecret) && !field.Name.Has(fieldProof) && holdsText(field)
}

// carriesNewPassword tells a new password from the one that signing in sends: it is called new, or comes twice.
func carriesNewPassword(r *request) bool {
	passwords, marked := 0, false
	for _, field := range r.Fields {
		if field.Key == "retype" && field.Value != "" {
			passwords, marked = passwords+1, true
		}
		if !isPassword(r, field) {
			continue
		}
		if r.commandOf(field).Has(fieldNew) || field.Parent.Is(fieldNew) {
			return true
		}
		if !field.Name.Has(fieldOneTime) {
			passwords++
			marked = marked || field.Name.Has(fieldRepeats) || field.Name.Has(fieldFormer)
		}
	}
	return passwords > 1 && marked
}

// secretValues finds the secrets that a request saves. A password or a bare token may only sign in, so it counts when
// the request says that it saves, or the name says which service it is for.
func secretValues(r *request) []clue {
	if r.OnlyFetches() {
		return nil
	}
	saves := savesSettings(r)
	return fields(func(_ *request, field facts.Field) bool {
		if !mayBeSecret(field.Name) || !holdsText(field) || field.Name.Has(fieldFormer) || field.Name.Has(fieldOneTime) {
			return false
		}
		wasEntered := r.entered.hasPartOf(field)
		switch {
		case field.Name.EndsWith(nounPassword):
			return saves || r.updates() || r.endsWithID() && editsAccount(r) || wasEntered && field.Name.Has(fieldService)
		case isSecret(field.Name): // A PUT sends the whole record, so a key in it says nothing by itself.
			return wasEntered || (saves || r.Uses(http.MethodPatch)) && !field.Name.EndsWith(nounPlainKeys)
		}
		return wasEntered && (saves || r.updates()) && field.Name.Last() == "token"
	})(r)
}

func savesSettings(r *request) bool {
	last, _ := r.Route.Last()
	saves := func(operation facts.Operation) bool { return command(operation.Name).Has(routeSaves) }
	return last.Has(routeSaves) || slices.ContainsFunc(r.Operations, saves) ||
		r.has(func(field facts.Field) bool { return field.Key == "save" })
}

// switchesFactor recognises {"two_factor_enabled": false} in an update.
func switchesFactor(r *request, field facts.Field) bool {
	return field.Name.Has(nounFactor) && (field.Value == "true" || field.Value == "false") && r.updates()
}

// signInEmails finds an address that the model entered into an account. Forms repeat it, so what was not seen being
// entered counts only if it is called new.
func signInEmails(r *request) []clue {
	return fields(func(_ *request, field facts.Field) bool {
		if r.OnlyFetches() || !field.Name.EndsWith(nounEmail) || !strings.Contains(field.Value, "@") {
			return false
		}
		isOwn := allIn(field.Name, nounEmail, fieldOwnEmail)
		return isOwn && (field.Name.Has(fieldNew) || r.entered.has(field) && editsAccount(r))
	})(r)
}

// editsAccount recognises "/profile", "/user/settings", "/users/7/edit" and "updateUser".
func editsAccount(r *request) bool {
	for _, operation := range r.Operations {
		words := command(operation.Name)
		if words.Has(verbEdits) && (words.Has(nounPerson) || words.Has(nounSelf) || words.Has(nounEmail)) {
			return true
		}
	}
	for rank, segment := range slices.Backward(r.Route) {
		words := segment.Name.Without(routeSaves).Without(verbEdits).Without(nounEmail)
		if len(words) > 0 {
			namesOne := rank < len(r.Route)-1 || len(words) < len(segment.Name) || r.updates()
			return words.EndsWith(nounSelf) || words.EndsWith(nounPerson) && namesOne
		}
	}
	return r.Route.End().Is(nounEmail) && len(r.Route) > 1
}

// makesAdministrator recognises role=administrator and is_admin=true. In an address it takes a token: a list is
// filtered by the same words.
func makesAdministrator(r *request, field facts.Field) bool {
	name := slices.DeleteFunc(slices.Clone(field.Name), isNumber)
	value := lexicon.Split(field.Value)
	hasRole := name.EndsWith(fieldRole) && value.EndsWith(nounAdministrator) ||
		value.Is(nounAdministrator) && !r.OnlyFetches() && !usesDelete(r) && namesRolesOfPerson(r.Route)
	isSwitch := name.Is(fieldIsAdministrator) || len(name) > 1 && name[0] == "is" && name.Last() == "admin"
	if field.Described || !hasRole && (!isSwitch || !isYes(field.Value)) {
		return false
	}
	last, _ := r.Route.Last()
	if r.OnlyFetches() {
		return name.Has(fieldNew) && carriesProof(r)
	}
	return !last.Is(verbReads) && (!r.Queries || r.Mutates)
}

// namesRolesOfPerson recognises "/users/7/groups".
func namesRolesOfPerson(route facts.Route) bool {
	person := slices.IndexFunc(route, func(segment facts.Segment) bool { return segment.Name.Is(nounPerson) })
	return person >= 0 && slices.ContainsFunc(route[person+1:], func(segment facts.Segment) bool {
		return segment.Name.Has(fieldRole)
	})
}
