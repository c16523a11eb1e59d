package redact

import (
	"net/url"
	"regexp"
	"strings"
	"sync"
)

// addressEnd holds the characters that end an address inside a text.
const addressEnd = " \t\r\n\"<>\\"

var secretParameter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)token|secret|passw|passphrase|passcode|credential|signature|api.?key|access.?key|private.?key|sess(?:ion)?.?(?:id|key)|nonce|csrf|xsrf|assertion|saml|` +
		`verifier|card.?n|(?:^|[^a-z])(?:key|pass|pwd|pw|pin|sig|sid|session|auth|authorization|code|otp|totp|jwt|bearer|ticket|hmac|cvv|cvc|pan|magic)\]?$|(?:auth|reset|verification|confirmation|otp)code$`)
})

// findInAddresses finds user info, and the values of secret-looking parameters in queries and fragments.
func findInAddresses(spans []span, text string, nesting int) []span {
	for at := range occurrences(text, "://") {
		start := at + len("://")
		authority := text[start : start+lengthBefore(text[start:], addressEnd+"/?#")]
		if userInfo := strings.LastIndexByte(authority, '@'); userInfo > 0 {
			spans = append(spans, span{start, start + userInfo})
		}
	}
	valueEnd := 0
	for at := range occurrences(text, "=") {
		name := parameterName(text[:at])
		if name == "" {
			continue
		}
		isOutermost := at >= valueEnd
		if isOutermost {
			valueEnd = at + lengthBefore(text[at:], addressEnd+"&#)")
		}
		value := text[at+1 : valueEnd]
		if value != "" && (secretParameter().MatchString(name) || isOutermost && escapesSecret(value, nesting)) {
			spans = append(spans, span{at + 1, valueEnd})
		}
	}
	return spans
}

// parameterName returns the name of the parameter that the text ends with, or "".
func parameterName(text string) string {
	start := len(text)
	for start > 0 && (isAlphanumeric(text[start-1]) || strings.IndexByte("_-.%[]", text[start-1]) >= 0) {
		start--
	}
	if start == 0 || strings.IndexByte("?&#;", text[start-1]) < 0 {
		return ""
	}
	if plain, err := url.QueryUnescape(text[start:]); err == nil {
		return plain
	}
	return text[start:]
}

// escapesSecret looks into a value that is itself an escaped address, such as a return address.
func escapesSecret(value string, nesting int) bool {
	const maxNesting = 4
	inner, err := url.PathUnescape(value)
	return err == nil && inner != value && (nesting == maxNesting || len(findInAddresses(nil, inner, nesting+1)) > 0)
}

func lengthBefore(text, stops string) int {
	if at := strings.IndexAny(text, stops); at >= 0 {
		return at
	}
	return len(text)
}
