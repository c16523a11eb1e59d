// Package rules judges the facts of a request or a socket message. Evidence adds up: a rule fires on each clue that
// it finds, and stands unless one of its own exemptions answers every clue.
package rules

import (
	"slices"

	"diwall/server/lexicon"
	"diwall/server/risk/facts"
)

// What a rule concludes, under the names that results and the journal use.
const (
	Payment      = "payment"
	Deletion     = "deletion"
	SecretChange = "secret_change"
	Unknown      = "unknown"
)

// rule is one kind of evidence.
type rule struct {
	name, category string
	find           func(*request) []clue
	exemptions     []exemption
}

// exemption answers a clue of the rule that lists it. It reads only what the application wrote.
type exemption struct {
	name    string
	answers func(*request, clue) bool
}

// clue is what made a rule fire. A rule about the whole request leaves it empty.
type clue struct {
	name      lexicon.Name // the operation, segment or key
	field     facts.Field
	statement string
}

var (
	cartLine       = exemption{"cart_line", onRequest(isCartLine)}
	markRemoved    = exemption{"mark", onRequest(isMark)}
	sessionEnd     = exemption{"session_end", onRequest(endsSession)}
	secretRemoved  = exemption{"counted_as_secret", onRequest(removesSecretOnly)}
	notStored      = exemption{"not_stored", namesNothingStored}
	noticesCleared = exemption{"not_stored", onRequest(clearsWhatPasses)}
	itemDropped    = exemption{"drag_and_drop", dropsAtPosition}
	exportOption   = exemption{"export_option", setsUpExport}
	tickedRows     = exemption{"ticked_rows", listsRowsToModerate}
	telemetry      = exemption{"telemetry", onRequest(isTelemetry)}
	listing        = exemption{"listing", onRequest(onlyListsOrSorts)}
	listingButton  = exemption{"listing", isButtonThatLists}
	revision       = exemption{"version_control", onRequest(checksOutRevision)}
	priceRecord    = exemption{"price_record", onRequest(recordsPrice)}
	signIn         = exemption{"sign_in", onRequest(isSignIn)}
	resetLink      = exemption{"reset_link", onRequest(asksForResetLink)}
	sameSecret     = exemption{"unchanged_value", repeatsSecret}
	sameChoice     = exemption{"unchanged_value", repeatsChoice}
	notRun         = exemption{"statement_not_run", onRequest(onlyKeepsStatement)}
	secretNamed    = exemption{"counted_as_secret", namesSecretOnly}
)

// table is every rule. docs/locks.md describes each.
var table = []rule{
	{"delete_method", Deletion, whole(usesDelete), []exemption{cartLine, markRemoved, sessionEnd, secretRemoved}},
	{"deleting_route", Deletion, deletingRoute, []exemption{
		cartLine, markRemoved, notStored, noticesCleared, itemDropped, secretRemoved, secretNamed,
	}},
	{"deleting_operation", Deletion, deletingOperations, []exemption{cartLine, notStored, telemetry, secretNamed}},
	{"deleting_field", Deletion, deletingFields, []exemption{
		cartLine, notStored, tickedRows, exportOption, listingButton, telemetry,
	}},
	{"deleting_value", Deletion, fields(holdsDeletingVerb), []exemption{cartLine, markRemoved, secretRemoved, telemetry}},
	{"moved_to_trash", Deletion, fields(movesToTrash), nil},
	{"deleting_statement", Deletion, deletingStatements, []exemption{notRun}},

	{"paying_route", Payment, whole(routePays), nil},
	{"new_order", Payment, whole(createsPayment), []exemption{listing, revision}},
	{"paying_operation", Payment, payingOperations, []exemption{telemetry}},
	{"paid_plan", Payment, whole(choosesPaidPlan), []exemption{telemetry}},
	{"means_of_payment", Payment, fields(isMeansOfPayment), nil},
	{"card_number", Payment, fields(isCardNumber), nil},
	{"amount_to_recipient", Payment, whole(sendsAmount), []exemption{telemetry}},
	{"amount_in_currency", Payment, whole(postsAmountInCurrency), []exemption{telemetry, cartLine, priceRecord}},

	{"secret_route", SecretChange, whole(routeChangesSecret), []exemption{signIn, resetLink}},
	{"secret_operation", SecretChange, secretOperations, []exemption{telemetry}},
	{"new_password", SecretChange, whole(carriesNewPassword), nil},
	{"secret_value", SecretChange, secretValues, []exemption{signIn, sameSecret}},
	{"second_factor", SecretChange, fields(switchesFactor), []exemption{sameChoice}},
	{"sign_in_email", SecretChange, signInEmails, nil},
	{"administrator", SecretChange, fields(makesAdministrator), []exemption{sameChoice}},
	{"secret_statement", SecretChange, secretStatements, []exemption{notRun}},

	{"unread_body", Unknown, whole(func(r *request) bool { return r.Unread }), nil},
	{"unknown_statement", Unknown, unknownStatements, []exemption{notRun}},
}

// Entered is what the model typed or chose in a tab. It tells a secret that the model changed from one that a
// form only repeats.
type Entered struct {
	Known  bool     // the server watched the tab, so Values is complete
	Values []string // each text as typed, and the value of each option chosen or box ticked
}

// Fired is a rule that found something. It stands if no exemption is named.
type Fired struct {
	Rule, Category string
	Exemptions     []string
}

// Outcome is what the rules found.
type Outcome struct {
	Fired     []Fired
	Statement string // the first statement that made a rule stand
	Writes    bool   // a statement that it runs changes something
	// UncoversSecret says that one would show a secret column in a way that is not masked.
	UncoversSecret bool
}

// request is the facts, with what several rules derive from them.
type request struct {
	*facts.Request
	entered    Entered
	statements []readStatement
	commands   map[string]lexicon.Name // by key, since a long body repeats a few
}

// Judge applies every rule to a request and to each part of its batch.
func Judge(sent *facts.Request, entered Entered) Outcome {
	r := &request{Request: sent, entered: entered, commands: map[string]lexicon.Name{}}
	r.statements = statementsOf(r)
	outcome := Outcome{Writes: runsWritingStatement(r), UncoversSecret: len(uncoveringStatements(r)) > 0}
	for _, rule := range table {
		outcome.apply(rule, r)
	}
	for i := range sent.Parts {
		outcome.Fired = append(outcome.Fired, Judge(&sent.Parts[i], entered).Fired...)
	}
	return outcome
}

func (o *Outcome) apply(rule rule, r *request) {
	var applied []string
	for _, found := range rule.find(r) {
		at := slices.IndexFunc(rule.exemptions, func(e exemption) bool { return e.answers(r, found) })
		if at < 0 {
			o.Fired = append(o.Fired, Fired{Rule: rule.name, Category: rule.category})
			if o.Statement == "" {
				o.Statement = found.statement
			}
			return
		}
		if name := rule.exemptions[at].name; !slices.Contains(applied, name) {
			applied = append(applied, name)
		}
	}
	if applied != nil {
		o.Fired = append(o.Fired, Fired{Rule: rule.name, Category: rule.category, Exemptions: applied})
	}
}

// whole makes a rule of a test on the whole request.
func whole(test func(*request) bool) func(*request) []clue {
	return func(r *request) []clue {
		if test(r) {
			return []clue{{}}
		}
		return nil
	}
}

// fields makes a rule of a test on each field.
func fields(test func(*request, facts.Field) bool) func(*request) []clue {
	return func(r *request) []clue {
		var clues []clue
		for _, field := range r.Fields {
			if test(r, field) {
				clues = append(clues, clue{name: field.Name, field: field})
			}
		}
		return clues
	}
}

func onRequest(test func(*request) bool) func(*request, clue) bool {
	return func(r *request, _ clue) bool { return test(r) }
}
