package redact

import (
	"regexp"
	"strings"
	"sync"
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
			`(?:bot)?\d{8,10}:AA[\w-]{30,}`, `eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*`,
		}, "|") + `)`)
	})
	// passwordHash matches the forms of crypt(3), Argon2, phpass and Django.
	passwordHash = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\$(?:2[abxy]|[156yP]|apr1|argon2i?d?|scrypt|\d{5,7})\$[\w./+=,$]{28,}`)
	})
	privateKeyBlock = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:.*?-----END [A-Z ]*-----|(?:[\w\s+/=]|\\n)*)`)
	})
)

func isTokenByte(b byte) bool {
	return isAlphanumeric(b) || b == '_' || b == '-' || b == '.' || b == ':' || b == '=' || b == '+' || b == '/'
}

// runs yields the runs of token characters that are at least shortest bytes long.
func runs(text string, shortest int) func(yield func(Span) bool) {
	return func(yield func(Span) bool) {
		start := 0
		for at := 0; at <= len(text); at++ {
			if at < len(text) && isTokenByte(text[at]) {
				continue
			}
			if at-start >= shortest && !yield(Span{start, at}) {
				return
			}
			start = at + 1
		}
	}
}

func findTokens(text string) (spans []Span) {
	for run := range runs(text, shortestToken) {
		before := text[:run.Start]
		hasScheme := strings.HasSuffix(before, "Bearer ") || strings.HasSuffix(before, "Authorization: Basic ")
		if hasScheme && !isStandIn(text[run.Start:run.End]) {
			spans = append(spans, run)
		}
		for _, found := range wellKnownToken().FindAllStringIndex(text[run.Start:run.End], -1) {
			spans = append(spans, Span{run.Start + found[0], run.Start + found[1]})
		}
	}
	if strings.Contains(text, "$") {
		for _, found := range passwordHash().FindAllStringIndex(text, -1) {
			spans = append(spans, Span{found[0], found[1]})
		}
	}
	if strings.Contains(text, "PRIVATE KEY") {
		for _, found := range privateKeyBlock().FindAllStringIndex(text, -1) {
			spans = append(spans, Span{found[0], found[1]})
		}
	}
	return spans
}
