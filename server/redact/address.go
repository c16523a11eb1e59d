package redact

import (
	"net/url"
	"slices"
	"strings"
)

// addressEnd holds the characters that end an address inside a text.
const addressEnd = " \t\r\n\"<>\\"

var (
	secretParameters = list("parameter", "password", "private_key", "card_check", "factor")
	maybeParameters  = list("maybe_parameter", "one_time_code")
	secretPaths      = list("secret_path")
	secretPrefixes   = list("secret_prefix")
	identifiers      = list("identifier")
	forgeryNames     = list("forgery_token")

	fileName = pattern(`\.[a-z][a-z\d]{1,4}$`)
)

// CarriesForgeryToken reports whether an address holds a token by which a site tells its own links from forged ones:
// one that a page showed, whatever its parameter is called, or one that is called so.
func (r *Redactor) CarriesForgeryToken(address string) bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.ContainsFunc(parametersOf(address), func(p parameter) bool {
		return r.isForgeryToken(address[p.value.Start:p.value.End]) || forgeryNames().In(wordsOf(p.name))
	})
}

func (r *Redactor) isForgeryToken(escaped string) bool {
	value, err := url.QueryUnescape(escaped)
	return r.forgeryTokens.has(escaped) || err == nil && r.forgeryTokens.has(value)
}

// findInAddresses finds credentials before a host, tokens in paths, and secret parameters in queries and fragments.
func (r *Redactor) findInAddresses(text string, nesting int) []Span {
	spans := append(findUserInfo(text), findInPaths(text)...)
	for _, p := range parametersOf(text) {
		value := text[p.value.Start:p.value.End]
		if isSecretParameter(p.name, value) || r.isForgeryToken(value) ||
			p.outermost && r.escapesSecret(value, nesting) {
			spans = append(spans, p.value)
		}
	}
	return spans
}

// driverLogin matches the credentials of connection strings without a scheme: Go's for MySQL, and Oracle's.
var driverLogin = pattern(`[\w.-]+:([^\s:@"']+)@(?:tcp|unix)\(`, `:thin:\w+/([^\s@]+)@`)

func findUserInfo(text string) (spans []Span) {
	if !strings.Contains(text, "@") {
		return nil
	}
	for at := range occurrences(text, "://") {
		start := at + len("://")
		authority := text[start : start+lengthBefore(text[start:], addressEnd+"/")]
		userInfo := authority[:max(0, strings.LastIndexByte(authority, '@'))]
		user, secret, hasSecret := strings.Cut(userInfo, ":")
		if strings.ContainsAny(user, "?#") {
			continue
		}
		if hasSecret && !reference().MatchString(secret) || !hasSecret && len(user) >= shortestKey && !isWord(user) {
			spans = append(spans, Span{start, start + len(userInfo)})
		}
	}
	if strings.Contains(text, "@tcp(") || strings.Contains(text, "@unix(") || strings.Contains(text, ":thin:") {
		for _, found := range driverLogin().FindAllStringSubmatchIndex(text, -1) {
			spans = append(spans, Span{max(found[2], found[4]), max(found[3], found[5])})
		}
	}
	return spans
}

// findInPaths finds a generated segment that follows one such as "reset" or "webhooks".
func findInPaths(text string) (spans []Span) {
	const reach = 5 // segments
	for run := range runs(text, shortestToken) {
		path := text[run.Start:run.End]
		if !strings.Contains(path, "/") {
			continue
		}
		segments, at := strings.Split(path, "/"), run.Start
		for i, segment := range segments {
			token := strings.TrimRight(segment, ".:")
			if isKey(token) && !fileName().MatchString(token) &&
				(leadsToSecret(segments[max(0, i-reach):i]) || callsItselfSecret(token)) {
				spans = append(spans, Span{at, at + len(token)})
			}
			at += len(segment) + 1
		}
	}
	return spans
}

// callsItselfSecret reports a segment such as "private-5be1c07d93a4f602".
func callsItselfSecret(segment string) bool {
	end := lengthBefore(segment, "-_")
	return end < len(segment) && secretPrefixes().Is(segment[:end]) && isKey(segment[end+1:])
}

func leadsToSecret(segments []string) bool {
	for _, segment := range slices.Backward(segments) {
		words := wordsOf(segment)
		if secretPaths().In(words) && strings.Count(words, " ") < 5 {
			return true
		}
		if identifiers().Is(words) {
			return false
		}
	}
	return false
}

// parameter is a name and its value in a query or a fragment. One that is not outermost lies in another's value.
type parameter struct {
	name      string
	value     Span
	outermost bool
}

func parametersOf(text string) (all []parameter) {
	valueEnd := 0
	for at := range occurrences(text, "=") {
		name := parameterName(text[:at])
		if name == "" {
			continue
		}
		outermost := at >= valueEnd
		if outermost {
			valueEnd = at + lengthBefore(text[at:], addressEnd+"&#)'`")
		}
		end := valueEnd
		if next := strings.IndexByte(text[at:valueEnd], ';'); next >= 0 && text[at-len(name)-1] == ';' {
			end = at + next
		}
		if end > at+1 {
			all = append(all, parameter{name, Span{at + 1, end}, outermost})
		}
	}
	return all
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
	return text[start:]
}

func isSecretParameter(name, value string) bool {
	if plain, err := url.QueryUnescape(name); err == nil {
		name = plain
	}
	words := wordsOf(name)
	if end := secretParameters().End(words); end > 0 {
		isBlank := isNumber(value, 1, 1) || reference().MatchString(value) || noValues().Is(strings.ToLower(value))
		return !isBlank && !notSecret().In(words) && !aboutSecret().In(words[end:])
	}
	if !maybeParameters().In(words) || otherCode().In(words) || notSecret().In(words) {
		return false
	}
	return isNumber(value, 4, longestValue) || looksRandom(value) || len(value) >= 12 && !plainWord().MatchString(value)
}

// escapesSecret looks into a value that is itself an escaped address, such as a return address.
func (r *Redactor) escapesSecret(value string, nesting int) bool {
	const maxNesting = 4
	inner, err := url.PathUnescape(value)
	return err == nil && inner != value && (nesting == maxNesting || len(r.findInAddresses(inner, nesting+1)) > 0)
}
