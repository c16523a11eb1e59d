package risk

import (
	"slices"
	"strings"
	"unicode"
)

// name is a programmer's identifier as lower-case words: a path segment, a parameter, an operation.
type name []string

// Vocabulary of identifiers. Words that a person would read are in the lexicon.
const (
	readingWords = `get list search find fetch query view show load read count preview check validate verify calculate
		estimate quote quotes can is has`
	transientWords = `cart carts basket baskets bag minicart filter filters sort wishlist favorite favorites favourite favourites
		star stars starred like likes reaction reactions vote votes follow follows following watch watchers compare
		presence typing lock cache logout signout`
	attachedWords  = "label labels tag tags assignee assignees reviewer reviewers pin pins coupon coupons subscription subscriptions"
	signInWords    = "login signin logon session sessions oauth oauth2 oidc saml sso authenticate challenge csrf xsrf captcha"
	passwordWords  = "password passwords passwd pwd pass pw passphrase passcode pin"
	factorWords    = "2fa mfa totp otp twofactor factor authenticator webauthn passkey passkeys"
	keyWords       = "tokens keys apikey apikeys credentials secrets passkeys pat pats"
	rekeyingWords  = "change rotate regenerate disable"
	finishingWords = "confirm complete submit create new place process execute finalize finalise finish commit make send do now authorize approve"
	paymentWords   = `orders checkout payment payments paymentintents charges purchase purchases transfer transfers donation
		donations payout payouts refund refunds withdrawal withdrawals transactions capture topup bookings bid bids paiement commande`
	analyticsWords = "analytics collect track tracking telemetry metrics log logs stats rum pixel"
)

// maxNameBytes bounds what is split into words: anything longer is data, not a name.
const maxNameBytes = 200

func splitName(identifier string) name {
	var words name
	var word []rune
	flush := func() {
		switch next := strings.ToLower(string(word)); {
		case len(word) == 0:
		case words.endsWith("sign log") && isListed(next, "in out on off"):
			words[len(words)-1] += next
		default:
			words = append(words, next)
		}
		word = word[:0]
	}
	letters := []rune(identifier[:min(len(identifier), maxNameBytes)])
	for i, r := range letters {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			flush()
			continue
		}
		if i > 0 && startsWord(letters, i) {
			flush()
		}
		word = append(word, r)
	}
	flush()
	return words
}

// startsWord finds the boundaries in "newPassword2", "rotateAPIKey" and "disable2FA".
func startsWord(letters []rune, at int) bool {
	r, previous := letters[at], letters[at-1]
	if unicode.IsDigit(r) {
		return unicode.IsLetter(previous)
	}
	beforeLower := at+1 < len(letters) && unicode.IsLower(letters[at+1])
	return unicode.IsUpper(r) && (unicode.IsLower(previous) || beforeLower)
}

// has reports whether any word of the name is in the list, which is separated by white space.
func (n name) has(list string) bool {
	return slices.ContainsFunc(n, func(word string) bool { return isListed(word, list) })
}

func (n name) startsWith(list string) bool { return len(n) > 0 && isListed(n[0], list) }

func (n name) endsWith(list string) bool { return len(n) > 0 && isListed(n[len(n)-1], list) }

// is reports whether the name's words, run together, are in the list.
func (n name) is(list string) bool { return len(n) > 0 && isListed(strings.Join(n, ""), list) }

func isListed(word, list string) bool {
	for from := 0; ; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
		from = start + 1
	}
}

// unglued splits a verb from the object that it was run together with: "deleteaccount".
func (n name) unglued() name {
	const shortestObject = 3
	for _, verb := range []string{"delete", "remove", "destroy", "purge", "change", "reset", "revoke", "place", "update", "disable", "close", "make"} {
		if object, glued := strings.CutPrefix(n[0], verb); glued && len(object) >= shortestObject {
			return slices.Concat(name{verb, object}, n[1:])
		}
	}
	return n
}

// onlyReads reports a name such as "getOrder", "payment_status" or "delete_clicked".
func (n name) onlyReads() bool {
	return n.startsWith(readingWords) || n.endsWith("preview clicked viewed opened") ||
		n.endsWith(readingWords+" status history") && !n.startsWith("delete destroy remove clear purge")
}

// act judges a name that says what to do: "deleteAccount", "place_order", "supprimer".
func (n name) act() verdict {
	const longestCommand = 8
	if len(n) == 0 || len(n) > longestCommand || n.onlyReads() {
		return 0
	}
	n = n.unglued()
	r, _ := read(strings.Join(n, " "))
	if n.has("del rm trash") {
		r.concepts |= cDelete
	}
	if n.has("payments orders charges transfers intents") {
		r.concepts |= cPayment
	}
	if n.has("create new") && !r.concepts.has(cSubscribe) { // most subscriptions that a program creates are free
		r.concepts |= cCommit
	}
	if n.has(transientWords) && !n.has("history") || n.has("checkout") && n.has("line lines") {
		r.concepts, r.named = r.concepts|cTransient, 0
	}
	if n.has(factorWords+" "+keyWords) || n.has("passwd pwd") {
		r.concepts |= cSecret
	}
	v := r.asLabel() | when(n.has("charge") && !n.has("station") || n.endsWith("plan") && n.startsWith("change switch swap billing"), pays)
	if v&rekeys != 0 {
		return when(n.has(rekeyingWords) || !n.has(signInWords+" refresh forgot request push device upload"), rekeys)
	}
	return v
}
