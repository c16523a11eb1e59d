package rules

import (
	"net/http"
	"slices"
	"strings"

	"diwall/server/lexicon"
	"diwall/server/risk/facts"
)

// Amounts returns the sums that a request names, as sent and with their currency: totals, then amounts, then
// prices and parts of a total.
func Amounts(sent *facts.Request) (sums []string, onlyParts bool) {
	const most, codeLength = 8, 3
	currency := ""
	var totals, amounts, others []string
	for _, field := range sent.Fields {
		isPart := field.Name.Has(fieldPartOfTotal) || field.Parent.Has(fieldPartOfTotal) || field.Parent.Is(nounCartLine)
		switch {
		case field.Name.Has(fieldCurrency) && len(field.Value) == codeLength && currency == "":
			currency = " " + strings.ToUpper(field.Value)
		case isTotal(field) && !isPart:
			totals = append(totals, field.Value)
		case isAmount(field) && !isPart:
			amounts = append(amounts, field.Value)
		case isTotal(field) || isAmount(field) || field.Name.EndsWith(fieldPrice) && isSum(field):
			others = append(others, field.Value)
		}
	}
	for _, sum := range slices.Concat(totals, amounts, others) {
		if strings.Trim(sum, "0123456789.,' ") == "" {
			sum += currency
		}
		if len(sums) < most && !slices.Contains(sums, sum) {
			sums = append(sums, sum)
		}
	}
	return sums, len(others) > 0 && len(totals)+len(amounts) == 0
}

// Recipient returns whom a request pays, or "".
func Recipient(sent *facts.Request) string {
	for _, field := range sent.Fields {
		if !field.Holds && (isRecipient(field) || field.Parent.Has(fieldRecipient) && field.Value != "") {
			return field.Value
		}
	}
	return ""
}

// Items returns what a request acts on: the rows that it lists, or else the one thing that it names.
func Items(sent *facts.Request) []string {
	var listed, named []string
	for i := range sent.Parts {
		listed = append(listed, Items(&sent.Parts[i])...)
	}
	for _, field := range sent.Fields {
		if field.Holds || field.Described || field.Value == "" || field.Name.Has(fieldNotItem) || len(sent.Parts) > 0 {
			continue
		}
		switch {
		case field.InList && (field.Name.Has(fieldItem) || isNumber(field.Value)):
			listed = append(listed, field.Value)
		case field.Name.EndsWith(fieldPluralID):
			listed = append(listed, strings.Split(field.Value, ",")...)
		case field.Name.EndsWith(fieldItem):
			named = append(named, field.Value)
		}
	}
	if len(listed) > 0 {
		return listed
	}
	if item := routeItem(sent); item != "" {
		return []string{item}
	}
	return named[:min(len(named), 1)]
}

// Count returns the length of a request's longest list of things: {"ids": [1, 2]}, "ids=1,2", [{"id": 1}, {"id": 2}].
func Count(sent *facts.Request) int {
	lists, longest := map[string]map[string]bool{}, 0
	for _, field := range sent.Fields {
		isListed := field.Name.Has(fieldItem) || field.InList && field.Key != "" && isNumber(field.Value) &&
			!field.Name.Is(fieldArguments)
		if !isListed || field.Holds || field.Described || field.Value == "" || field.Name.Has(fieldNotItem) {
			continue
		}
		key := strings.Join(field.Parent, " ") + "/" + field.Key
		if lists[key] == nil {
			lists[key] = map[string]bool{}
		}
		values := []string{field.Value}
		if field.Name.EndsWith(fieldPluralID) {
			values = strings.Split(field.Value, ",")
		}
		for _, value := range values {
			lists[key][value] = true
		}
		longest = max(longest, len(lists[key]))
	}
	return longest
}

// routeItem returns the "7" of "/files/7/delete", or the last segment of what is sent DELETE.
func routeItem(sent *facts.Request) string {
	for _, segment := range slices.Backward(sent.Route) {
		if len(segment.Name) == 0 || sent.Uses(http.MethodDelete) {
			return segment.Text
		}
		if !segment.Name.Has(verbActs) {
			break
		}
	}
	return ""
}

// SaysNothing reports a request that could change something, and has no verb that is known to be harmless.
func SaysNothing(sent *facts.Request) bool {
	if sent.Method != http.MethodPost && !updatesInCode(sent) || len(sent.Overrides) > 0 || sent.Queries && !sent.Mutates {
		return false
	}
	last, _ := sent.Route.Last()
	isEveryday := func(name lexicon.Name) bool { return name.Has(verbEveryday) }
	return !isEveryday(last) && !isTelemetry(&request{Request: sent}) &&
		!slices.ContainsFunc(sent.Operations, func(operation facts.Operation) bool { return isEveryday(operation.Name) })
}

// updatesInCode recognises an update whose few fields have no words: PUT {"s": 4}.
func updatesInCode(sent *facts.Request) bool {
	const mostFields, longestCode = 4, 2
	hasWord := func(field facts.Field) bool { return len(field.Key) > longestCode }
	return sent.Uses(http.MethodPut, http.MethodPatch) && len(sent.Fields) > 0 && len(sent.Fields) <= mostFields &&
		!slices.ContainsFunc(sent.Fields, hasWord)
}

// NamesOneThing reports an address that carries all that is needed to act at once: "/files/delete/7",
// "/remove?file=7". A bare "/files/7/delete" leads to a page that asks.
func NamesOneThing(address *facts.Request) bool {
	r := &request{Request: address}
	acts := func(name lexicon.Name) bool { return saysDelete(name) || saysPay(name) || saysChangeSecret(name) }
	last, rank := r.Route.Last()
	hasArgument := r.has(func(field facts.Field) bool { return !field.Name.Has(fieldLeadsBack) })
	return acts(last) && rank < len(r.Route)-1 || carriesProof(r) || consents(r) ||
		hasArgument && slices.ContainsFunc(routeCommands(r.Route), acts) ||
		slices.ContainsFunc(r.Operations, func(operation facts.Operation) bool { return acts(operation.Name) })
}
