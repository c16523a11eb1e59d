package risk

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// target is where a request goes and what it carries.
type target struct {
	path       []name // the segments that name something, without identifiers
	endsWithID bool
	nested     bool // an identifier comes just before the last named segment
	parameters []parameter
}

// parseTarget reads an absolute or relative address. It accepts whatever a browser would send,
// such as a stray percent sign, which net/url refuses.
func parseTarget(address string) target {
	address, _, _ = strings.Cut(address, "#")
	path, query, _ := strings.Cut(address, "?")
	if _, afterScheme, absolute := strings.Cut(path, "://"); absolute {
		_, path, _ = strings.Cut(afterScheme, "/")
	}
	t := target{parameters: appendQuery(nil, query, 0)}
	for segment := range strings.SplitSeq(path, "/") {
		segment, _, _ = strings.Cut(unescape(segment), ";")
		if t.fromEnd(0).is("trpc") { // Its segment is a list of operations.
			for operation := range strings.SplitSeq(segment, ",") {
				t.parameters = append(t.parameters, parameter{name: name{"method"}, value: operation})
			}
		}
		words := splitName(segment)
		if len(words) > 1 && words.endsWith("php asp aspx jsp cgi html htm json xml do action") {
			words = words[:len(words)-1]
		}
		switch {
		case len(words) == 0:
		case isIdentifier(segment, words):
			t.endsWithID = true
		default:
			t.path, t.nested, t.endsWithID = append(t.path, words), t.endsWithID, false
		}
	}
	return t
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}

// isIdentifier reports a segment that says which thing, and neither what kind nor what to do.
func isIdentifier(segment string, words name) bool {
	const longestExtension = 4
	if last := words[len(words)-1:]; len(last[0]) <= longestExtension && strings.HasSuffix(segment, "."+last[0]) && last.act() == 0 {
		return true // a person's file, such as "delete.go"
	}
	return strings.ContainsFunc(segment, unicode.IsDigit) && !words.has(factorWords) && !words.has("oauth") && words.act() == 0
}

// fromEnd returns the named segment that is rank places before the last, or nil.
func (t target) fromEnd(rank int) name {
	if rank >= len(t.path) {
		return nil
	}
	return t.path[len(t.path)-1-rank]
}

func (t target) pathHas(list string) bool {
	return slices.ContainsFunc(t.path, func(segment name) bool { return segment.has(list) })
}

func (t target) carries(list string) bool {
	return slices.ContainsFunc(t.parameters, func(p parameter) bool { return p.name.has(list) })
}

// resource is the last segment that names a thing rather than an act.
func (t target) resource() name {
	if last := t.fromEnd(0); !last.is("delete remove destroy clear current " + finishingWords) {
		return last
	}
	return t.fromEnd(1)
}

// isTransient reports a target whose removal destroys no stored data: a cart line, a star, the session.
func (t target) isTransient() bool {
	resource := t.resource()
	return t.pathHas("cart carts basket baskets minicart wishlist") && !resource.has("account user users") ||
		resource.has(transientWords) && !resource.has("history") || resource.is("session sessions login auth") && !t.endsWithID ||
		resource.is("read unread flag bookmark mute snooze coupon") && !t.endsWithID || resource.is("lineitems") && !t.nested ||
		t.nested && resource.is(attachedWords) && t.pathHas("issues pulls tickets posts cards tasks threads")
}

// holdsSecret reports a target that is a password, a key or a second factor.
func (t target) holdsSecret() bool {
	resource := t.resource()
	return resource.has(keyWords+" "+factorWords+" password token key secret") || resource.has("codes") && resource.has("recovery backup")
}

// handlesSignIn reports a target whose passwords and tokens only open or end a session.
func (t target) handlesSignIn() bool {
	last := t.fromEnd(0)
	return !last.has(rekeyingWords) && (t.pathHas(signInWords+" push") || t.pathHas("auth") && (last.endsWith("token") || t.pathHas("callback")))
}

// pathAct judges the verbs of a path. Earlier segments are often names that people chose, such as a
// repository's, so one of those counts only if it is nothing but a verb of deletion.
func (t target) pathAct() verdict {
	last, previous := t.fromEnd(0), t.fromEnd(1)
	v := last.act()
	if pair := slices.Concat(previous, last); len(last) > 0 {
		switch {
		case last.is(finishingWords + " empty clear capture"):
			v |= pair.act()
		case previous.endsWith(keyWords + " " + factorWords + " password token key secret codes"):
			v |= pair.act()&rekeys | when(t.nested && last.is("refresh"), rekeys)
		case len(last) == 1 && len(previous) == 1:
			v |= pair.act() &^ previous.act() // "/account/close"
		}
	}
	if slices.ContainsFunc(t.path, func(segment name) bool { return segment.is("delete destroy remove purge") }) && !last.has("preview check cancel") {
		v |= deletes
	}
	if t.isTransient() {
		v &^= deletes
	}
	return asOneAct(v &^ when(t.handlesSignIn(), rekeys))
}

// asOneAct counts removing a secret as a change of secret only, so that the answer given for
// "Revoke token" covers its request.
func asOneAct(v verdict) verdict {
	if v&rekeys != 0 {
		return v &^ deletes
	}
	return v
}

// creation judges posting to a noun: "/orders", "/user/keys", "/account/password".
func (t target) creation(method string) verdict {
	last := t.fromEnd(0)
	if last.has(readingWords) {
		return 0
	}
	if last.endsWith("password passwd") {
		asksForLink := last.has("forgot forgotten lost request") || t.carries("email username") && !t.carries(passwordWords)
		provesIt := last.is("confirmpassword") || t.pathHas("auth") && last.is("password") && t.carries("email username") && !t.carries("token code")
		return when(!asksForLink && !provesIt && !t.handlesSignIn(), rekeys)
	}
	if method == http.MethodPut && t.fromEnd(1).is("secrets") {
		return rekeys
	}
	if method != http.MethodPost || t.endsWithID {
		return 0
	}
	switch {
	case last.is("order"):
		return when(!t.carries("position positions sort ids index order"), pays)
	case last.is("subscribe subscription subscriptions upgrade renew"):
		isFree := t.pathHas("newsletter newsletters push notifications issues topics") || t.carries("email endpoint topic channel")
		return when(last.is("subscriptions") && !isFree || t.pathHas("billing plan plans premium pro") || t.carries("plan price tier amount billing payment"), pays)
	case last.is(paymentWords):
		return when(!t.asksForPage(), pays)
	case last.is("twofactorauthentication factors"):
		return when(!t.carries("code otp passcode token"), rekeys)
	case last.endsWith(keyWords), last.has("codes") && last.has("recovery backup"), last.endsWith("key token") && (last.has("api ssh gpg deploy") || t.carries("name")):
		return when(!t.handlesSignIn() && !t.pathHas("device devices") && !t.carries("grant refresh password"), rekeys)
	}
	return 0
}

// asksForPage reports the parameters of a list that is read by POST, with none of an order's.
func (t target) asksForPage() bool {
	pages := t.carries("cursor offset draw") || t.carries("page") && t.carries("size per limit")
	return pages && !t.carries("amount quantity qty items product cart payment")
}

// completesPurchase reports the last step of a cart, and a change to what is billed.
func (t target) completesPurchase() bool {
	last := t.fromEnd(0)
	return t.pathHas("cart carts") && last.is("complete order paymentinformation") ||
		!last.has(readingWords) && (t.pathHas("subscription") && t.carries("plan price tier") || t.pathHas("billing") && t.carries("amount quantity seats"))
}

// Address judges opening an address: it is locked when its query commits the act, and not when it
// only leads to a page that asks.
func Address(address string) []Finding {
	var found findings
	found.add(parseTarget(address).committedByQuery(), ReasonAddress)
	return found
}

const (
	consentWords = "confirm confirmed confirmation sure yes force commit execute approve"
	proofWords   = "nonce wpnonce token csrf xsrf csrfmiddlewaretoken sesskey sig signature"
)

func (t target) committedByQuery() verdict {
	if len(t.parameters) == 0 {
		return 0
	}
	consents := slices.ContainsFunc(t.parameters, func(p parameter) bool { return p.name.has(consentWords) && p.isOn() })
	v := t.flags() | when(t.overriddenMethod() == http.MethodDelete, t.removal())
	switch act := t.pathAct() | t.operation(); {
	case consents:
		v |= act | t.creation(http.MethodPost)
	case t.pathHas("reset recover recovery") && act == rekeys: // the link in a message, which leads to a form
	case t.carries(proofWords + " id ids amount"):
		v |= act
	}
	return v | when(t.setsPassword(http.MethodGet), rekeys) | when(t.carriesCardNumber(), pays)
}

// namesOneThing reports a link that carries all that is needed to act at once: "/files/delete/7", "?file=7".
// With words that command, it is asked about; a bare "/files/7/delete" leads to a confirmation page.
func (t target) namesOneThing() bool {
	return t.endsWithID && t.fromEnd(0).act() != 0 || t.operation() != 0 || t.carries(proofWords+" "+consentWords) ||
		t.pathAct() != 0 && slices.ContainsFunc(t.parameters, func(p parameter) bool {
			return !p.name.has("next return redirect back ref from utm lang locale filters popup field")
		})
}

// The evidence that an address or a form can give.
const (
	ReasonNewPassword Rule = "new_password"
	ReasonAddress     Rule = "address"
)
