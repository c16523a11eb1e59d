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
func findInAddresses(spans []span, text string) []span {
	for at := range occurrences(text, "://") {
		start := at + len("://")
		authority := text[start : start+lengthBefore(text[start:], addressEnd+"/?#")]
		if userInfo := strings.LastIndexByte(authority, '@'); userInfo > 0 {
			spans = append(spans, span{start, start + userInfo})
		}
	}
	for at := range occurrences(text, "=") {
		start := at
		for start > 0 && (isAlphanumeric(text[start-1]) || strings.IndexByte("_-.%[]", text[start-1]) >= 0) {
			start--
		}
		if start == 0 || start == at || strings.IndexByte("?&#;", text[start-1]) < 0 {
			continue
		}
		value := text[at+1 : at+1+lengthBefore(text[at+1:], addressEnd+"&#)")]
		if value != "" && isSecretParameter(text[start:at], value) {
			spans = append(spans, span{at + 1, at + 1 + len(value)})
		}
	}
	return spans
}

// isSecretParameter also looks into a value that is itself an escaped address, such as a return address.
func isSecretParameter(name, value string) bool {
	if plain, err := url.QueryUnescape(name); err == nil {
		name = plain
	}
	if secretParameter().MatchString(name) {
		return true
	}
	inner, err := url.PathUnescape(value)
	return err == nil && inner != value && len(findInAddresses(nil, inner)) > 0
}

func lengthBefore(text, stops string) int {
	if at := strings.IndexAny(text, stops); at >= 0 {
		return at
	}
	return len(text)
}
