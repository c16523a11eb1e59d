package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// shortestToken is the length under which no well-known token is looked for.
const shortestToken = 20

var (
	wellKnownToken = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:` + strings.Join([]string{
			`gh[pousr]_[A-Za-z0-9]{20,}`, `github_pat_\w{20,}`, `gl(?:pat|ptt|rt|dt|oas|cbt)-[\w.-]{16,}`, `gt[ao]_[a-z0-9]{30,}`,
			`[sr]k_(?:live|test)_\w{12,}`, `whsec_\w{16,}`, `sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}`, `sk-[A-Za-z0-9]{20,}`,
			`xox[abeoprs]-[\w-]{12,}`, `xapp-\d-[\w-]{12,}`, `(?:AKIA|ASIA)[A-Z0-9]{16}`, `AIza[\w-]{30,}`, `ya29\.[\w.-]{20,}`, `GOCSPX-[\w-]{20,}`,
			`(?:npm|hf|gsk|r8|sbp|glsa|dckr_pat|lin_api|shp(?:at|ss|ca|pa)|do[opr]_v1)_[A-Za-z0-9][\w-]{26,}`, `pypi-[\w-]{40,}`,
			`SG\.[\w-]{16,}\.[\w-]{16,}`, `hv[sb]\.[\w-]{20,}`, `ATATT[\w=-]{20,}`, `sq0(?:atp|csp)-[\w-]{20,}`, `AGE-SECRET-KEY-1[A-Z0-9]{20,}`,
			`\d{8,10}:AA[\w-]{30,}`, `eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*`,
		}, "|") + `)`)
	})
	privateKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:.*?-----END [A-Z ]*-----|(?:[\w\s+/=]|\\n)*)`)
	})
)

func isTokenByte(b byte) bool {
	return isAlphanumeric(b) || b == '_' || b == '-' || b == '.' || b == ':' || b == '=' || b == '+' || b == '/'
}

// runs yields the runs of token characters that are at least shortest bytes long.
func runs(text string, shortest int) func(yield func(span) bool) {
	return func(yield func(span) bool) {
		start := 0
		for at := 0; at <= len(text); at++ {
			if at < len(text) && isTokenByte(text[at]) {
				continue
			}
			if at-start >= shortest && !yield(span{start, at}) {
				return
			}
			start = at + 1
		}
	}
}

func findTokens(spans []span, text string) []span {
	for run := range runs(text, shortestToken) {
		if strings.HasSuffix(text[:run.start], "Bearer ") || strings.HasSuffix(text[:run.start], "Authorization: Basic ") {
			spans = append(spans, run)
		}
		for _, found := range wellKnownToken().FindAllStringIndex(text[run.start:run.end], -1) {
			spans = append(spans, span{run.start + found[0], run.start + found[1]})
		}
	}
	if strings.Contains(text, "PRIVATE KEY") {
		for _, found := range privateKey().FindAllStringIndex(text, -1) {
			spans = append(spans, span{found[0], found[1]})
		}
	}
	return spans
}

var groupedCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:[A-Z2-7]{4}(?: [A-Z2-7]{4}){3,}|[a-z2-7]{4}(?: [a-z2-7]{4}){3,}|\d{4} \d{4}|\d{8,12})\b`)
})

// SecretLooking returns the strings of a text that look like a key, a token or a recovery code.
// Commit hashes and order numbers look the same, so it is for text that a change of secret revealed.
func SecretLooking(text string) []string {
	const shortestCode = 8
	var found []string
	for run := range runs(text, shortestCode) {
		word := strings.Trim(text[run.start:run.end], ".:")
		if strings.Contains(word, "://") || strings.HasPrefix(word, "/") {
			continue
		}
		word = word[strings.LastIndex(strings.TrimRight(word, "="), "=")+1:]
		if len(word) >= shortestCode && looksRandom(word) {
			found = append(found, word)
		}
	}
	for _, code := range groupedCode().FindAllString(text, -1) {
		if strings.ContainsAny(code, "0123456789") || code == strings.ToUpper(code) {
			found = append(found, code)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

var dateOrVersion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\d{4}-\d\d-\d\d|\d\d?[-/.:]\d\d?[-/.:]\d|v?\d+\.\d+)`)
})

// looksRandom tells generated strings from words and names by how often the kind of character changes.
func looksRandom(word string) bool {
	if dateOrVersion().MatchString(word) {
		return false
	}
	changes, digits, letters := 0, 0, 0
	var previous rune
	for _, r := range word {
		switch {
		case unicode.IsDigit(r):
			digits++
		case unicode.IsLetter(r):
			letters++
		default:
			continue
		}
		if previous != 0 && (unicode.IsDigit(r) != unicode.IsDigit(previous) || unicode.IsUpper(r) && unicode.IsLower(previous)) {
			changes++
		}
		previous = r
	}
	groups := strings.Split(word, "-")
	evenGroups := len(groups) > 1 && !slices.ContainsFunc(groups, func(group string) bool { return len(group) != len(groups[0]) })
	return digits > 0 && (changes >= 3 || evenGroups || digits+letters >= shortestToken) || changes >= 5 ||
		letters >= 16 && word == strings.ToUpper(word) && !strings.Contains(word, "_")
}
