package rules

import (
	"net/http"
	"regexp"
	"slices"

	"diwall/server/lexicon"
	"diwall/server/redact"
	"diwall/server/risk/facts"
)

var sumShape = regexp.MustCompile(`^(?:\p{Sc}|[A-Z]{3})? ?\d[\d.,' ]{0,20}(?:\p{Sc}|[A-Z]{3})?$`)

func isSum(field facts.Field) bool { return !field.Described && sumShape.MatchString(field.Value) }

// isAmount recognises amount=20 and {"amount": {"value": 20}}.
func isAmount(field facts.Field) bool {
	isValueOfAmount := field.Parent.EndsWith(fieldAmount) && field.Key == "value"
	return (field.Name.Has(fieldAmount) || isValueOfAmount) && isSum(field)
}

func isTotal(field facts.Field) bool { return field.Name.Has(fieldTotal) && isSum(field) }

// pays judges a name beside the request's fields: "transfer" pays with an amount, and otherwise hands something over.
func pays(r *request, name lexicon.Name) bool {
	words := command(name)
	mayPay := object(words).Is(nounMayPay) || words.StartsWith(nounMayPay) && len(words) <= 2
	isEdit := words.Has(verbEdits) || words.Has(verbDeletes) || words.EndsWith(verbReads)
	return saysPay(name) || mayPay && !isEdit && r.has(isAmount)
}

func routePays(r *request) bool {
	names := routeCommands(r.Route)
	endsCheckout := r.Route.End().Is(verbEndsCheckout) && hasSegment(r.Route, nounCheckout)
	confirmsMethod := r.Route.End().EndsWith(verbEndsCheckout) && hasSegment(r.Route, nounPaymentStep)
	if (endsCheckout || confirmsMethod) && !r.OnlyFetches() {
		return true
	}
	return slices.ContainsFunc(names, func(name lexicon.Name) bool {
		commands := name.Has(verbPays) || name.EndsWith(verbMayPay) && r.has(isAmount)
		opensPage := r.OnlyFetches() && !consents(r) && !commands
		return !opensPage && pays(r, name)
	}) && mayAct(r) && !usesDelete(r)
}

// createsPayment recognises posting or putting to a noun: "/orders", "/checkout".
func createsPayment(r *request) bool {
	end := r.Route.End()
	isPurchase := len(command(end)) > 0 && isPayment(end) && !end.Has(verbActs) || slices.Equal(end, lexicon.Name{"checkout"})
	puts := r.Uses(http.MethodPut) && isPayment(end)
	return isPurchase && (r.Method == http.MethodPost || puts || r.OnlyFetches() && consents(r)) || putsOrder(r)
}

// putsOrder recognises an order whose identifier the page chose: "PUT /orders/ID" with a sum.
func putsOrder(r *request) bool {
	last, _ := r.Route.Last()
	return r.Uses(http.MethodPut) && r.endsWithID() && isPayment(last) && (r.has(isTotal) || r.has(isOwnAmount))
}

// checksOutRevision answers the "checkout" of version control.
func checksOutRevision(r *request) bool {
	isOfRepository := slices.ContainsFunc(r.Route, func(segment facts.Segment) bool { return segment.Text == "git" })
	return isOfRepository && r.Route.End().Is(nounCheckout) && r.carries(fieldRevision)
}

// onlyListsOrSorts answers a request that holds nothing but the page of a list, or the ranks of its rows.
func onlyListsOrSorts(r *request) bool {
	if slices.Equal(r.Route.End(), lexicon.Name{"order"}) {
		return r.holdsOnly(func(field facts.Field) bool { return field.Name.EndsWith(fieldOrdering) })
	}
	return r.holdsOnly(func(field facts.Field) bool {
		if field.Root.Last() == "order" { // A table sends order[0][dir], and a shop order[quantity].
			return field.Name.Is(fieldSorting)
		}
		return field.Root.Is(fieldPaging)
	})
}

func payingOperations(r *request) []clue {
	clues := operations(r, func(operation facts.Operation) bool {
		if operation.MayBeKind && len(operation.Name) == 1 {
			return operation.Name.Is(verbPays)
		}
		checksOut := slices.Equal(operation.Name, lexicon.Name{"checkout"}) && !r.OnlyFetches()
		orders := slices.Equal(operation.Name, lexicon.Name{"order"}) && r.has(isAmount)
		return checksOut || orders || pays(r, operation.Name)
	})
	return append(clues, fields(isPayButton)(r)...)
}

// isPayButton recognises a field whose own name commands: "pay=1", "place_order=Place order".
func isPayButton(_ *request, field facts.Field) bool {
	commands := field.Name.Is(verbPays) || field.Name.Has(fieldPayButton)
	return commands && field.Depth == 0 && !field.Holds && isOn(field) && !field.Name.Has(fieldSetting) &&
		(isYes(field.Value) || !isSum(field))
}

// choosesPaidPlan recognises a subscription with a plan or a price. Most others are to news or notifications.
func choosesPaidPlan(r *request) bool {
	if r.OnlyFetches() || usesDelete(r) {
		return false
	}
	last, _ := r.Route.Last()
	isBilling := hasSegment(r.Route, nounBilling)
	names := []lexicon.Name{last}
	for _, operation := range r.Operations {
		names = append(names, operation.Name)
	}
	return slices.ContainsFunc(names, func(name lexicon.Name) bool {
		words := command(name)
		if words.Has(verbCloses) || words.Has(verbDeletes) || words.EndsWith(verbReads) {
			return false
		}
		subscribes := words.Has(verbSubscribes) || object(words).EndsWith(nounSubscription)
		switchesPlan := words.Has(verbSwitchesPlan) && words.EndsWith(nounPlan)
		isPaid := r.carries(fieldPlan) || r.has(isAmount) || isBilling || words.Has(nounBilling)
		return switchesPlan || subscribes && isPaid || hasSegment(r.Route, nounBillingRoute) && r.carries(fieldSeats)
	}) || hasSegment(r.Route, nounSubscription) && len(command(last)) > 0 && r.carries(fieldPlan)
}

// isMeansOfPayment recognises a card's fields, and the token that a provider gives for a card.
func isMeansOfPayment(r *request, field facts.Field) bool {
	isCard := field.Name.Has(fieldCard) || field.Parent.EndsWith(nounCard) && field.Key == "number"
	isOtherCard := field.Name.Has(fieldOtherCard) || field.Parent.Has(fieldOtherCard)
	isFilled := !field.Holds && isOn(field) && !isYes(field.Value)
	return (isCard && !isOtherCard || field.Name.Has(fieldPaymentToken)) && isFilled && !r.OnlyFetches()
}

func isCardNumber(_ *request, field facts.Field) bool {
	return redact.IsCardNumber(field.Value) && !field.Name.EndsWith(fieldNotCard)
}

func isRecipient(field facts.Field) bool {
	named := field.Name.Has(fieldRecipient) || field.Name.Is(fieldMayBeRecipient) && field.Depth <= 1
	return named && isOn(field) && !field.Described
}

// sendsAmount recognises an amount with whom it goes to, or with what pays for it.
func sendsAmount(r *request) bool {
	if r.OnlyFetches() || onlyQuotes(r) {
		return false
	}
	hasFunds := r.has(func(field facts.Field) bool { return field.Name.Is(fieldSourceOfFunds) && isOn(field) })
	return r.has(isOwnAmount) && (r.has(isRecipient) || hasFunds) || r.has(isTotal) && r.carries(fieldRecipient)
}

// onlyQuotes recognises asking what a payment would cost: "/transfers/quotes".
func onlyQuotes(r *request) bool {
	route := ownRoute(r.Route)
	return route.End().Is(verbReads) && madeOf(route, nounPayment, nounMayPay, nounCheckout, fieldPartOfTotal, verbReads)
}

// isOwnAmount leaves out the amount of a price, a fee or a filter's bound.
func isOwnAmount(field facts.Field) bool {
	isOfSomethingElse := func(name lexicon.Name) bool { return name.Has(nounPriced) || name.Has(fieldPartOfTotal) }
	return isAmount(field) && !isOfSomethingElse(field.Name) && !isOfSomethingElse(field.Parent)
}

func postsAmountInCurrency(r *request) bool {
	last, _ := r.Route.Last()
	isNew := r.Method == http.MethodPost || r.updates() && isPayment(last)
	return isNew && r.has(isOwnAmount) && r.carries(fieldCurrency) && !onlyQuotes(r) && (!r.Queries || r.Mutates)
}

// recordsPrice answers an amount that is saved with a product, an invoice or the like.
func recordsPrice(r *request) bool {
	name, rank := resource(r.Route)
	return name.EndsWith(nounPriced) && namesKind(r.Route, rank)
}
