package redact

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	copulas    = list("copula")
	announcers = list("private_key", "any_key", "shown_once", "second_factor")
	directives = list("password")
	codeLists  = list("recovery_code", "given_code")
)

// fields yields the ranges between blanks and line ends.
func fields(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		start := 0
		for at, r := range text {
			if endsValue(r) {
				if at > start && !yield(Span{start, at}) {
					return
				}
				start = at + len(string(r))
			}
		}
		if start < len(text) {
			yield(Span{start, len(text)})
		}
	}
}

// findInSentences finds a secret that only blanks or a verb tie to its name: "Your password is …", "--token …",
// "482913 is your code".
func findInSentences(text string) (spans []Span) {
	previous := ""
	for field := range fields(text) {
		word := text[field.Start:field.End]
		if previous == "is" || strings.HasPrefix(previous, "--") || isDirective(previous) || mayBeValue(word) {
			if secret, found := secretInSentence(text, field.Start); found {
				spans = append(spans, secret)
			}
		}
		previous = word
	}
	return spans
}

// isDirective reports the name of a password's setting in a file of lines such as "requirepass word".
func isDirective(word string) bool {
	isLikely := len(word) > 4 && strings.Contains(word[1:], "p") &&
		strings.Trim(word, "abcdefghijklmnopqrstuvwxyz_-") == ""
	return isLikely && directives().Ends(wordsOf(word)) && !bareNouns().Is(strings.TrimSuffix(word, "s"))
}

// mayBeValue passes over the plain words, which most are.
func mayBeValue(word string) bool {
	word = strings.TrimRight(word, ".,;:!?)")
	first, _ := utf8.DecodeRuneInString(word)
	return len(word) >= 3 && (!unicode.IsLetter(first) ||
		strings.ContainsFunc(word[1:], func(r rune) bool { return r < unicode.MaxASCII && !unicode.IsLower(r) }))
}

func secretInSentence(text string, at int) (Span, bool) {
	s := valueAt(text, at)
	if !s.quoted {
		s.value.End = at + len(strings.TrimRight(text[at:s.value.End], quotes+".,;)"))
		if isWord(strings.TrimSuffix(text[at:s.value.End], "!")) && text[s.value.End-1] == '!' {
			return s.value, false // "The password is empty!"
		}
		if group := secondGroup().FindString(text[at:min(len(text), at+12)]); group != "" {
			s.value.End = at + len(group)
		}
	}
	value, after := text[s.value.Start:s.value.End], text[s.value.End:]
	digits := strings.Replace(value[strings.IndexByte(value[:min(len(value), 2)], '-')+1:], " ", "", 1) // "G-482 913"
	if isNumber(digits, 6, 8) && isUsedAsCode(text[:at], after) ||
		(isNumber(value, 4, 8) || isNumber(digits, 6, 8)) && isCalledCode(after) {
		return s.value, true
	}
	if above := lineAbove(text, at); above != "" && endsLine(after) && !strings.ContainsAny(value, "=:") {
		about := subjectOf(above)
		isPlain := about.kind == password && !isStrong(value) && !isNumber(value, 4, 8)
		return s.value, about.direct && !isPlain && !expression().MatchString(value) && isBeside(about, value, s)
	}
	if !endsWithAny(text[:at], blanks) || endsWithAny(strings.TrimRight(text[:at], blanks), quotes+"]") {
		return s.value, false
	}
	name, _ := nameBefore(text[:at])
	if option := name[strings.LastIndexByte(name, ' ')+1:]; strings.HasPrefix(option, "--") {
		isArgument := !strings.HasPrefix(value, "-") && !isLabel(value) && value != strings.ToUpper(value) ||
			!isWord(value)
		endsCommand := s.quoted || s.alone || strings.HasPrefix(after, " -") || strings.HasPrefix(after, ` \`)
		about := subjectOf(option)
		return s.value, isArgument && value != "" && value[0] != '-' && about.direct && about.takes(value, endsCommand)
	}
	about := subjectOf(name)
	if about.kind == ordinary && isStrong(value) && copulas().Ends(wordsOf(name)) {
		const longestSubject = 14 // "The password for the guest network has been set to"
		name, _ = wordsBefore(text[:at], longestSubject)
		about = subjectOf(name)
	}
	if about.kind == ordinary || strings.HasSuffix(name, ".") || !s.quoted && expression().MatchString(value) {
		return s.value, false
	}
	if isDirective(name) && s.alone && about.direct {
		return s.value, about.takes(value, !isLabel(value))
	}
	if copulas().Ends(about.words) {
		return s.value, isStated(about, value, s.quoted, after)
	}
	return s.value, about.direct && isBeside(about, value, s)
}

// lineAbove returns the last line before an offset, if the offset starts a line and that one may be a caption.
func lineAbove(text string, at int) string {
	above := strings.TrimRight(text[max(0, at-longestName):at], spacing)
	if !strings.Contains(text[max(0, at-longestName)+len(above):at], "\n") {
		return ""
	}
	line := strings.TrimSpace(above[strings.LastIndexByte(above, '\n')+1:])
	if !shortCaption().MatchString(line) {
		return ""
	}
	return line
}

var shortCaption = pattern(`^\pL[\pL\d-]*(?: [\pL-]+){0,3}$`)

var secondGroup = pattern(`^\d{3,4} \d{3,4}\b`)

// isCalledCode matches what follows the number in "482913 is your Acme code".
func isCalledCode(after string) bool {
	verb, rest, _ := strings.Cut(strings.TrimLeft(after[:min(len(after), longestName)], blanks), " ")
	if !copulas().Is(verb) {
		return false
	}
	kind := subjectOf(rest[:lengthBefore(rest, ".,\n")]).kind
	return kind == oneTimeCode || kind == password
}

var codeVerbs, codePurposes = list("code_verb"), list("code_purpose")

// isUsedAsCode matches what surrounds the number in "Enter 482913 to sign in".
func isUsedAsCode(before, after string) bool {
	verb, _ := wordsBefore(before, 1)
	return codeVerbs().Is(strings.ToLower(verb)) && codePurposes().In(wordsOf(after[:min(len(after), longestName/2)]))
}

// isStated judges the value of "The password is …", where most words describe the secret instead of giving it.
func isStated(about subject, value string, quoted bool, after string) bool {
	words := strings.Fields(about.words)
	for len(words) > 1 && !subjectOf(strings.Join(words, " ")).direct && copulaParts().Is(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	about.direct = subjectOf(strings.Join(words, " ")).direct
	if quoted {
		return about.takes(value, true)
	}
	if adjectives().Ends(wordsOf(value)) && !isStrong(value) || about.kind == privateKey && !looksRandom(value) {
		return false
	}
	endsSentence := endsLine(after) || after[0] == '.'
	isEnglishWord := strings.HasSuffix(about.words, " is") && len(value) >= shortestKey &&
		value == strings.ToLower(value)
	if !endsSentence && about.kind == password && isWord(strings.TrimRight(value, "-0123456789")) &&
		value == strings.ToUpper(value) {
		return false // "The password is UTF-8 text".
	}
	return about.takes(value, endsSentence && isEnglishWord)
}

var copulaParts = list("copula_part")

// isBeside judges a value that stands straight after the word for a secret, as in a line of a form or a .netrc file.
func isBeside(about subject, value string, s setting) bool {
	switch {
	case about.kind == password && s.quoted:
		return about.takes(value, !isLabel(value))
	case about.kind == password:
		isPIN := isNumber(value, 4, 8) && (s.alone || len(value) > 4)
		isMixed := s.alone && strings.ContainsFunc(value, unicode.IsDigit) &&
			strings.ContainsFunc(value, unicode.IsLetter)
		return (isPIN || isMixed || isStrong(value)) && about.takes(value, false)
	case about.kind == privateKey || about.kind == anyKey:
		return isKey(value) && about.takes(value, false)
	}
	return (about.kind == cardCheck || isCode(value) && strings.ContainsFunc(value, unicode.IsDigit)) &&
		about.takes(value, false)
}

// findAnnounced finds keys and codes that stand by themselves, on lines of their own or after a colon, when the
// sentences before them speak of such a thing.
func findAnnounced(text string) (spans []Span) {
	const reach = 240 // bytes before the first code
	announcement, start := "", 0
	for line := range strings.Lines(text) {
		from := start
		start += len(line)
		if colon := strings.LastIndex(line, ": "); colon >= 0 && strings.Count(line[:colon], " ") >= 1 {
			from, announcement = from+colon+len(": "), ""
		}
		codes := onlyCodes(text, from, start)
		if len(codes) == 0 {
			if strings.TrimSpace(line) != "" {
				announcement = ""
			}
			continue
		}
		if announcement == "" {
			announcement = proseBefore(text[max(0, from-reach):from])
		}
		for _, code := range codes {
			if isAnnounced(announcement, text[code.Start:code.End]) {
				spans = append(spans, code)
			}
		}
	}
	return spans
}

var listMarker = pattern(`^(?:[-*•]|\d\d?[.)])$`)

// onlyCodes returns the codes between two offsets, if nothing else stands there.
func onlyCodes(text string, start, end int) (codes []Span) {
	whole := strings.TrimSpace(text[start:end])
	if whole == "" || len(whole) > longestValue {
		return nil
	}
	const groupLength = 4
	first, _, _ := strings.Cut(whole, " ")
	if len(first) > 2 && len(first) != groupLength && !mayBeValue(first) {
		return nil
	}
	if len(first) <= groupLength+1 && groupedCode().MatchString(whole) {
		start += strings.Index(text[start:end], whole)
		return []Span{{start, start + len(whole)}}
	}
	for field := range fields(text[start:end]) {
		word := strings.TrimRight(text[start+field.Start:start+field.End], ".,")
		if isCode(word) && !strings.ContainsAny(strings.TrimRight(word, "="), `=,;:"'()<>[]{}`) && !isStandIn(word) {
			codes = append(codes, Span{start + field.Start, start + field.Start + len(word)})
		} else if !listMarker().MatchString(text[start+field.Start : start+field.End]) {
			return nil
		}
	}
	return codes
}

// proseBefore returns the words that end a text, back to the last setting or piece of code. It is never empty.
func proseBefore(text string) string {
	text = strings.TrimRight(text, blanks+"\r\n:")
	if at := strings.LastIndexAny(text, `=:{}";|`); at >= 0 {
		text = text[at+lengthBefore(text[at:], "\n."):]
	}
	var words []string
	for word := range strings.FieldsSeq(text) {
		words = append(words, wordsOf(word))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ") + " "
}

func isAnnounced(announcement, code string) bool {
	if codeLists().In(announcement) && !otherCode().In(announcement[codeLists().End(announcement):]) {
		return true
	}
	end := announcers().End(announcement)
	if end == 0 || !isKey(code) || notSecret().In(announcement) || (subject{words: announcement}).isCommit(code) {
		return false
	}
	lastWord := announcement[strings.LastIndexByte(strings.TrimSpace(announcement), ' ')+1:]
	return !identifiers().In(lastWord) && (len(announcement)-len(lastWord) < end || !aboutSecret().In(lastWord))
}
