package redact

import "strings"

var (
	// namingCode matches code that ends by naming the string after it, in a way that is no plain setting.
	namingCode = pattern(
		`(\w+)\( ?$`,                           // setPassword(
		`(\w+)["'\])]* (?:\|\||\?\?|\?:|or) $`, // env.PASSWORD ||
		`(\w+)\??: ?[\w&'<>?\[\] ]{2,20} = $`,  // password: String =
		`"(\w+)";s:\d+:$`,                      // PHP's serialised form
		`:(\w+), $`,                            // set :password,
	)
	// loginCall matches a call or a pair that has been given a user, and takes the password next.
	loginCall = pattern(`(\w+)(?: ?[=:] ?)?[(\[] ?["'][\w.@+-]+["'], ?$`)
	// loginPair matches "Login: erin / " and its password.
	loginPair = pattern(`(\pL+): +[\w.@+-]+ / (\S*[^\s.,])`)
	cookies   = pattern(`(?i)\bcookie"?:([^\n]*)`)

	lookUps = list("look_up")
	logins  = list("login")
)

// findLiterals finds the strong strings that a program's text gives to a secret.
func findLiterals(text string) (spans []Span) {
	for at := 0; ; at++ {
		if at += lengthBefore(text[at:], `"'`); at == len(text) {
			return spans
		}
		if !endsWithAny(text[:at], " (:,") {
			continue
		}
		inside, closes := quotedStart(text[at:min(len(text), at+longestName)])
		value := text[at+inside.Start : at+inside.End]
		if closes && !hasSpace(value) && isStrong(value) && isNamedByCode(text[max(0, at-longestName):at], value) {
			spans = append(spans, Span{at + inside.Start, at + inside.End})
		}
	}
}

func isNamedByCode(before, value string) bool {
	if found := loginCall().FindStringSubmatch(before); found != nil {
		return logins().Ends(wordsOf(found[1])) && !isStandIn(value)
	}
	found := namingCode().FindStringSubmatch(before)
	if found == nil {
		return false
	}
	about := subjectOf(strings.Join(found[1:], ""))
	return about.direct && about.kind != anyKey && !lookUps().In(about.words) && about.takes(value, false)
}

// findLoginPairs finds the second half of "Login: erin / Plum7tree".
func findLoginPairs(text string) (spans []Span) {
	if !strings.Contains(text, " / ") {
		return nil
	}
	for _, found := range loginPair().FindAllStringSubmatchIndex(text, -1) {
		name, value := text[found[2]:found[3]], text[found[4]:found[5]]
		if logins().Is(wordsOf(name)) && isStrong(value) && !isStandIn(value) {
			spans = append(spans, Span{found[4], found[5]})
		}
	}
	return spans
}

// findCookies finds the generated values of a Cookie header, whatever they are called.
func findCookies(text string) (spans []Span) {
	if !strings.Contains(text, "ookie") {
		return nil
	}
	for _, found := range cookies().FindAllStringSubmatchIndex(text, -1) {
		for at := range occurrences(text[found[2]:found[3]], "=") {
			start := found[2] + at + 1
			end := start + lengthBefore(text[start:min(len(text), start+longestValue)], spacing+quotes+`;\`)
			if isKey(text[start:end]) {
				spans = append(spans, Span{start, end})
			}
		}
	}
	return spans
}
