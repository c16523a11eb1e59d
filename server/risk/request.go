package risk

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"diwall/server/redact"
)

// HTTPRequest is a request that has not left the browser yet.
type HTTPRequest struct {
	Method, URL string
	Headers     map[string]string
	Body        []byte
	// BodyUnread says that the request has a body of which the browser could not give all.
	BodyUnread bool
	Entered    Entered
}

// Request judges what a request does, by its method, path, parameter names, operation, and the card
// numbers and new passwords that it carries. What its free text mentions does not count.
func Request(request HTTPRequest) []Finding {
	method := strings.ToUpper(request.Method)
	if method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions {
		return Address(request.URL)
	}
	t := parseTarget(request.URL)
	t.parameters = request.parameters()
	var found findings
	for _, e := range t.evidence(method) {
		found.add(e.verdict, e.reason)
	}
	if len(found) == 0 && request.hidesItsMeaning() {
		found.add(pays|deletes|rekeys, ReasonUnreadBody)
	}
	return found
}

func (r HTTPRequest) header(wanted string) string {
	for key, value := range r.Headers {
		if strings.EqualFold(key, wanted) {
			return value
		}
	}
	return ""
}

// parameters returns those of the query, of the headers that stand in for one, and of the body.
func (r HTTPRequest) parameters() []parameter {
	parameters := parseTarget(r.URL).parameters
	for _, key := range []string{"X-HTTP-Method-Override", "X-HTTP-Method", "X-Method-Override", "X-Action", "SOAPAction", "X-Amz-Target"} {
		if value := strings.Trim(r.header(key), `"`); value != "" {
			parameters = append(parameters, parameter{name: name{"method"}, value: value[strings.LastIndexAny(value, "/#")+1:]})
		}
	}
	return appendBody(parameters, r.header("Content-Type"), r.header("Content-Encoding"), r.Body)
}

// hidesItsMeaning reports a body that could hold an operation and was not seen at all. A file does not.
func (r HTTPRequest) hidesItsMeaning() bool {
	contentType := splitName(r.header("Content-Type"))
	return r.BodyUnread && len(r.Body) == 0 && (len(contentType) == 0 || contentType.has("json urlencoded graphql xml plain"))
}

type evidence struct {
	verdict verdict
	reason  Rule
}

func (t target) evidence(method string) []evidence {
	if overridden := t.overriddenMethod(); overridden != "" && method != http.MethodDelete {
		method = overridden
	}
	found := []evidence{
		{when(t.carriesCardNumber(), pays), ReasonCardNumber},
		{when(t.setsPassword(method), rekeys), ReasonNewPassword},
	}
	if method == http.MethodDelete {
		return append(found, evidence{t.removal(), ReasonMethod})
	}
	found = append(found, evidence{t.pathAct() | t.creation(method) | when(t.completesPurchase(), pays), ReasonPath})
	if t.onlyReports() {
		return found
	}
	byParameter := t.flags() | when(t.movesMoney(method), pays) | when(method != http.MethodPost, t.newState())
	return append(found, evidence{t.operation(), ReasonOperation}, evidence{byParameter, ReasonParameter})
}

// newState judges the fields that an update sets: {"deleted": true}, {"mfa_enabled": false}.
func (t target) newState() verdict {
	var v verdict
	for _, p := range t.parameters {
		isDeleted := p.name.is("deleted isdeleted trashed deletedat") && p.isOn() || p.name.is("status state") && splitName(p.value).is("deleted trashed trash")
		v |= when(isDeleted, deletes) | when(p.name.has(factorWords) && (p.value == "false" || p.value == "true"), rekeys)
	}
	return t.withoutTransient(v)
}

func (t target) overriddenMethod() string {
	overridden := ""
	for _, p := range t.parameters {
		method := strings.ToUpper(p.value)
		if p.name.is("method httpmethod methodoverride") && isListed(method+".", "DELETE. PUT. PATCH.") && overridden != http.MethodDelete {
			overridden = method
		}
	}
	return overridden
}

// removal judges the DELETE method on the target.
func (t target) removal() verdict {
	if t.holdsSecret() {
		return when(!t.handlesSignIn(), rekeys)
	}
	return when(!t.isTransient(), deletes)
}

// onlyReports recognises analytics, which describe acts without doing them, and GraphQL queries.
func (t target) onlyReports() bool {
	if slices.ContainsFunc(t.parameters, func(p parameter) bool { return p.mutation }) {
		return false
	}
	return t.fromEnd(0).is(analyticsWords) || t.pathHas("analytics telemetry") || slices.ContainsFunc(t.parameters, func(p parameter) bool {
		return p.graphQuery || p.name.is("event eventname") && len(p.parent) == 0 && t.fromEnd(0).is("event events beacon batch ping e t")
	})
}

// operation judges the values of the parameters that say what to do.
func (t target) operation() verdict {
	var v verdict
	for _, p := range t.parameters {
		if !p.mutation && !p.namesOperation() {
			continue
		}
		operation := splitName(p.value)
		if operation.is("transfer order") && !slices.ContainsFunc(t.parameters, parameter.isAmount) || p.name.is("op") && t.carries("path") && operation.is("remove") {
			continue // the transfer of a repository, the order of a list, a field in a JSON patch
		}
		if operation.has("token") && !operation.has("access api") && slices.ContainsFunc(t.parameters, parameter.isPassword) {
			continue // signing in
		}
		subscribes := operation.has("subscription subscribe") && operation.has("create start upgrade subscribe") && t.carries("plan price tier")
		v |= operation.act() | when(subscribes || operation.is("checkout order") && !p.name.is("type"), pays)
		if len(operation) == 1 && t.holdsSecret() {
			v |= append(operation, "password").act() & rekeys
		}
	}
	return t.withoutTransient(v)
}

// flags judges the parameters whose own name is a command: "delete=7", "items-0-DELETE=on".
func (t target) flags() verdict {
	var v verdict
	for _, p := range t.parameters {
		if p.name.has("delete destroy remove purge erase pay buy place revoke regenerate rotate disable") && p.isOn() &&
			!p.name.has("allow allowed can default auto after on enable enabled show url label text date at period rate") &&
			!p.parent.has("permissions settings options") {
			v |= p.name.act()
		}
		v |= when(p.name.has("add destination target") && splitName(p.value).is("trash deleteditems"), deletes)
	}
	return t.withoutTransient(v)
}

func (t target) withoutTransient(v verdict) verdict {
	if t.isTransient() {
		v &^= deletes
	}
	return asOneAct(v)
}

// movesMoney reports a means of payment, or an amount with its currency or recipient.
func (t target) movesMoney(method string) bool {
	if t.isTransient() || t.fromEnd(0).has(readingWords) {
		return false
	}
	if slices.ContainsFunc(t.parameters, parameter.isMeansOfPayment) {
		return true
	}
	hasTotal := slices.ContainsFunc(t.parameters, func(p parameter) bool { return p.name.is("sum total") && isSum(p.value) })
	editsPrice := method != http.MethodPost && t.endsWithID && !t.pathHas(paymentWords)
	return hasTotal && t.carries("iban payee beneficiary payment") || slices.ContainsFunc(t.parameters, parameter.isAmount) &&
		(t.carries("iban recipient payee beneficiary to destination card payment source") || t.carries("currency") && !editsPrice)
}

func (t target) carriesCardNumber() bool {
	return slices.ContainsFunc(t.parameters, func(p parameter) bool {
		return redact.IsCardNumber(p.value) && !p.name.endsWith("id ids q query search sku ean isbn imei tracking ts timestamp")
	})
}

// setsPassword tells a new password from the one that signing in sends.
func (t target) setsPassword(method string) bool {
	passwords := 0
	for _, p := range t.parameters {
		if p.parent.is("password") && p.name.is("new") && p.isOn() {
			return true
		}
		if !p.isPassword() {
			continue
		}
		if p.name.has("new newpassword newpass newpwd") || p.parent.is("new") {
			return true
		}
		if !p.name.has("otp totp one 2fa mfa passcode pin") {
			passwords++
		}
	}
	repeated := slices.ContainsFunc(t.parameters, func(p parameter) bool {
		return p.isPassword() && p.name.has("confirm confirmation repeat again verify retype 2 old current") || p.name.is("retype") && p.value != ""
	})
	if t.handlesSignIn() && !t.pathHas("reset") {
		return false
	}
	return repeated && (passwords > 1 || passwords == 1 && t.carries("retype")) ||
		passwords == 1 && !repeated && (method == http.MethodPut || method == http.MethodPatch)
}

// RequestAmounts returns the sums that a request's parameters name, each with its currency if there is one.
// They are as sent: some sites count in cents.
func RequestAmounts(request HTTPRequest) []string {
	parameters := request.parameters()
	currency := ""
	if at := slices.IndexFunc(parameters, func(p parameter) bool { return p.name.has("currency") && len(p.value) == 3 }); at >= 0 {
		currency = " " + strings.ToUpper(parameters[at].value)
	}
	var amounts []string
	for _, p := range parameters {
		if p.isAmount() || p.name.has("total price") && isSum(p.value) {
			amounts = appendAmount(amounts, p.value+currency)
		}
	}
	return amounts
}

func isSum(value string) bool {
	rest, priced := cutAmounts(value[:min(len(value), 32)])
	return len(value) <= 24 && strings.Trim(rest, "0123456789., ") == "" && (priced || strings.ContainsAny(rest, "0123456789"))
}

// judgeForm judges submitting a form, of which only some values are known.
func judgeForm(method, action string, fields map[string]string) Decision {
	target := parseTarget(action)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		target.parameters = appendParameter(target.parameters, nil, name, fields[name], 0)
	}
	var found findings
	if !strings.EqualFold(method, http.MethodPost) {
		found.add(target.committedByQuery(), ReasonAddress)
		return Decision{Findings: found}
	}
	for _, e := range target.evidence(http.MethodPost) {
		found.add(e.verdict, e.reason)
	}
	return Decision{Findings: found}
}

func namesOneThing(address string) bool { return parseTarget(address).namesOneThing() }

// The evidence that a request can give.
const (
	ReasonMethod     Rule = "method"
	ReasonPath       Rule = "path"
	ReasonParameter  Rule = "parameter"
	ReasonOperation  Rule = "operation"
	ReasonCardNumber Rule = "card_number"
	ReasonUnreadBody Rule = "unread_body"
)
