package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// notation is how a text ties a value to its name. It decides whether an unquoted word is a value or a variable.
type notation int

const (
	// environment is NAME=value, a connection string's part or an XML element: whatever follows is a literal.
	environment notation = iota
	// assignment is name = value, in a program or an INI file.
	assignment
	// caption is name: value, in YAML, a program or prose.
	caption
)

// setting is a name and its value.
type setting struct {
	name     string
	value    Span
	notation notation
	quoted   bool
	// alone says that the value ends its line, and that no declaration precedes the name.
	alone bool
}

const (
	blanks  = " \t\u00a0"
	spacing = blanks + "\r\n"
	quotes  = "\"'`"
	// longestName and longestValue bound how far a name and a value are looked for.
	longestName  = 80
	longestValue = 4096
)

var (
	settingNames  = list("setting_name")
	settingValues = list("setting_value")

	// expression matches code that computes a value: a call, an index, a member.
	expression = pattern(`^[$@&*!]?[A-Za-z_]+\d*(?:(?:\??\.|->|::)[A-Za-z_]+\d*)*(?:[(\[<].*[)\]>]|[(\[]$|[(\[]["'$]|\([a-z_.]+$)`,
		`^[$@*&]?[a-z_][A-Za-z_]*\d*(?:(?:\??\.|->|::)[A-Za-z_]+)+[!:]?$`, `^[(\[{][A-Za-z_"'$({\[)]*$`)
	// blockStart matches how YAML says that a value stands on the next lines.
	blockStart = pattern(`^[|>][-+]?$`)
	variable   = pattern(`^_*[a-z]+(?:_[a-z]+\d?|[A-Z][a-z]+\d?)+$`, `^[A-Z]+(?:_[A-Z]+)+$`)
)

// findSettings finds the secret values of name=value, name: value, f("name", "value") and <name>value</name>.
func findSettings(text string) (spans []Span) {
	var previous setting
	for at := 0; at < len(text); at++ {
		s, found := settingAt(text, at)
		if !found {
			continue
		}
		// A pair may be spelled as two settings: name: DB_PASSWORD, then value: its value.
		isSecondHalf := s.value.Start-previous.value.End < longestName &&
			settingNames().Ends(wordsOf(previous.name)) && settingValues().Ends(wordsOf(s.name))
		if isSecondHalf {
			s.name = text[previous.value.Start:previous.value.End]
		}
		if secret, found := s.secret(text); found {
			spans, at = append(spans, secret), secret.End-1
		}
		previous = s
	}
	return spans
}

// settingAt reads the setting whose separator starts at an offset.
func settingAt(text string, at int) (s setting, found bool) {
	before, rest := text[:at], text[at:]
	switch rest[0] {
	case '>':
		return elementAt(text, at)
	case ',':
		return argumentAt(text, at)
	case '=', ':', "："[0]:
	default:
		return s, false
	}
	separator := separatorOf(rest)
	if separator == "" {
		return s, false
	}
	name, lead := nameBefore(before)
	if name == "" || separator == "=" && (endsWithAny(lead, "?&#") || strings.HasSuffix(lead, "&amp;")) {
		return s, false // The parameters of addresses have rules of their own.
	}
	s = valueAt(text, at+len(separator))
	s.name, s.notation = name, assignment
	isTight := separator == "=" && !endsWithAny(before, blanks) && s.value.Start <= at+2 &&
		!startsWithAny(rest[1:], blanks)
	switch {
	case separator == ":" || separator == "：":
		s.notation = caption
		if blockStart().MatchString(text[s.value.Start:s.value.End]) && s.alone {
			s.value = wordOnNextLine(text, s.value.End)
		} else if s.value.End == s.value.Start {
			s.value, s.alone = wordOnNextLine(text, s.value.End), false
		}
	case strings.HasPrefix(separator, "=="):
		return s, s.quoted
	case isTight && !endsWithAny(strings.TrimRight(lead, blanks), "(,"):
		s.notation = environment
		s.name = name[strings.LastIndexByte(name, ' ')+1:]
	default:
		isDeclared := strings.Contains(name, " ") || strings.HasPrefix(name, "self.") || endsWithAny(lead, "$>(")
		s.alone = s.alone && !isDeclared
	}
	return s, s.value.End > s.value.Start
}

func separatorOf(text string) string {
	if strings.HasPrefix(text, "://") || strings.HasPrefix(text, "::") {
		return ""
	}
	for _, separator := range []string{"===", "==", "=>", ":=", "=", ":", "："} {
		if strings.HasPrefix(text, separator) {
			return separator
		}
	}
	return ""
}

// nameBefore returns the name that a text ends with, without its quotes, and what stands before it.
func nameBefore(text string) (name, lead string) { return wordsBefore(text, 7) }

func wordsBefore(text string, mostWords int) (name, lead string) {
	end := len(strings.TrimRight(text, blanks+quotes+`]*\`))
	start, words := end, 1
	for start > 0 && end-start < longestName {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		if r == ' ' || r == '\u00a0' {
			if words++; words > mostWords || strings.ContainsAny(text[start:end], "_.") ||
				endsWithAny(text[:start-size], ".! ") {
				break
			}
		} else if !isInName(r) && !isInRemark(r, text[start:end]) {
			break
		}
		start -= size
	}
	return strings.Trim(text[start:end], blanks), text[:start]
}

func isInName(r rune) bool {
	return isLetterOrDigit(r) || unicode.IsMark(r) || r == '_' || r == '-' || r == '.' || r == '’' || r == '@'
}

// isInRemark reports the brackets of "API key (live)".
func isInRemark(r rune, after string) bool {
	return r == ')' && after == "" || r == '(' && strings.HasSuffix(after, ")")
}

// valueAt reads the value that starts at an offset or after blanks: to its closing quote, or else to the next blank.
func valueAt(text string, at int) setting {
	at = len(text) - len(strings.TrimLeft(text[at:], blanks))
	if strings.HasPrefix(text[at:], "** ") {
		at += len("** ") // The end of a caption in bold.
	}
	line := text[at:min(len(text), at+longestValue)]
	if inside, quoted := quotedStart(line); quoted {
		return setting{value: Span{at + inside.Start, at + inside.End}, quoted: true}
	}
	end := strings.IndexFunc(line, endsValue)
	if end < 0 {
		end = len(line)
	}
	return setting{value: Span{at, at + end}, alone: endsLine(line[end:])}
}

// wordOnNextLine returns what the next line holds, if that is one word and no setting of its own.
func wordOnNextLine(text string, at int) Span {
	line := restOfLine(text, len(text)-len(strings.TrimLeft(text[at:], blanks+"\r\n")))
	if word := text[line.Start:line.End]; hasSpace(word) || strings.ContainsAny(strings.TrimRight(word, "="), ":=") {
		return Span{}
	}
	return line
}

func endsValue(r rune) bool { return unicode.IsSpace(r) || r == '。' || r == '，' || r == '、' }

var quotePairs = [][2]string{
	{`\"`, `\"`}, {`"`, `"`}, {`'`, `'`}, {"`", "`"}, {"“", "”"}, {"‘", "’"}, {"«", "»"}, {"„", "“"}, {"「", "」"},
	{`b'`, `'`}, {`b"`, `"`}, {`r'`, `'`}, {`r"`, `"`}, {`u'`, `'`},
}

// quotedStart returns what is inside the quotes that a text starts with, if they close on the same line.
func quotedStart(text string) (inside Span, found bool) {
	for _, pair := range quotePairs {
		if !strings.HasPrefix(text, pair[0]) {
			continue
		}
		for at := len(pair[0]); at < len(text) && text[at] != '\n'; at++ {
			if strings.HasPrefix(text[at:], pair[1]) {
				return Span{len(pair[0]), at}, true
			}
			if text[at] == '\\' {
				at++
			}
		}
	}
	return inside, false
}

// endsLine reports whether nothing but a comment, or the next cell of a row, follows.
func endsLine(rest string) bool {
	rest = strings.TrimLeft(rest, blanks)
	return rest == "" || startsWithAny(rest, "\r\n#|") || strings.HasPrefix(rest, "//")
}

// restOfLine returns the range from an offset to the end of its line or cell.
func restOfLine(text string, at int) Span {
	line := text[at:min(len(text), at+longestValue)]
	line, _, _ = strings.Cut(line[:lengthBefore(line, "\r\n")], " | ")
	return Span{at, at + len(strings.TrimRight(line, blanks))}
}

// elementAt reads <name>value</name>, or <entry key="name">value</entry>, from the end of its first tag.
func elementAt(text string, at int) (setting, bool) {
	name, lead := nameBefore(text[:at])
	rest := text[at+1 : min(len(text), at+longestValue)]
	attribute, _ := nameBefore(strings.TrimSuffix(strings.TrimRight(lead, quotes), "="))
	isAttribute := endsWithAny(lead, quotes) && settingNames().Ends(wordsOf(attribute))
	if name == "" || !strings.HasSuffix(lead, "<") && !isAttribute {
		return setting{}, false
	}
	length := lengthBefore(rest, "<\n")
	return setting{name: name, value: Span{at + 1, at + 1 + length}, quoted: true}, strings.HasPrefix(rest[length:],
		"</")
}

// argumentAt reads define('name', 'value') from its comma.
func argumentAt(text string, at int) (setting, bool) {
	if !endsWithAny(text[:at], quotes) {
		return setting{}, false
	}
	name, lead := nameBefore(text[:at])
	call, opens := strings.CutSuffix(strings.TrimRight(lead, spacing+quotes), "(")
	if !opens || call == "" || !isAlphanumeric(call[len(call)-1]) {
		return setting{}, false
	}
	s := valueAt(text, len(text)-len(strings.TrimLeft(text[at+1:], spacing)))
	s.name, s.notation = name, assignment
	return s, s.quoted && strings.HasPrefix(strings.TrimLeft(text[s.value.End:], spacing+quotes), ")")
}

// secret returns the range of the setting's value, if that is a secret.
func (s setting) secret(text string) (Span, bool) {
	about := subjectOf(s.name)
	if about.kind == ordinary {
		return Span{}, false
	}
	isConstant := s.name == strings.ToUpper(s.name) && s.name != strings.ToLower(s.name)
	about.direct = about.direct || isConstant && s.notation == environment
	phrase := s.wholeValue(text)
	if whole := text[phrase.Start:phrase.End]; about.takesTitle(whole) ||
		isConstant && (s.quoted || s.notation != caption) && about.takesPhrase(whole) {
		return phrase, true
	}
	if s.quoted {
		value := text[s.value.Start:s.value.End]
		return s.value, about.takes(value, isConstant || !isLabel(value))
	}
	isCall := endsWithAny(text[s.value.Start:s.value.End], "(")
	if rest := text[phrase.Start:phrase.End]; hasSpace(rest) && !isCall &&
		about.takes(rest, phraseNames().In(about.words)) {
		return phrase, true
	}
	value := s.unquoted(text)
	found := Span{s.value.Start, s.value.Start + len(value)}
	s.alone = s.alone && found == s.value
	isComputed := expression().MatchString(value) || s.notation == assignment && strings.ContainsAny(value, "([{")
	if isComputed && !isSymbolSoup(value) {
		return found, false
	}
	if s.notation == environment {
		return found, about.takes(value, isConstant || !isLabel(value))
	}
	if variable().MatchString(value) && !looksRandom(value) &&
		(isLabel(value) || !s.alone || s.notation == assignment) {
		return found, false
	}
	return found, about.takes(value, s.alone && (isConstant || !isLabel(value) && !adjectives().Ends(wordsOf(value))))
}

// wholeValue returns what the quotes hold, or else the rest of the line.
func (s setting) wholeValue(text string) Span {
	if s.quoted {
		return s.value
	}
	return restOfLine(text, s.value.Start)
}

// unquoted returns the value without the punctuation of the sentence, list or connection string around it.
func (s setting) unquoted(text string) string {
	value := text[s.value.Start:s.value.End]
	if next := nextPart().FindStringIndex(value); next != nil {
		return value[:next[0]]
	}
	if s.notation == environment && s.alone {
		return strings.TrimRight(value, quotes+";,")
	}
	value = strings.TrimRight(value, quotes+".,;")
	for _, brackets := range []string{"()", "[]", "{}"} {
		if !strings.Contains(value, brackets[:1]) {
			value = strings.TrimRight(value, quotes+brackets[1:])
		}
	}
	return value
}

var nextPart = pattern(`[;&,][A-Za-z_]{3,}=`)

// isLabel reports a value that only names a secret again, as in password=new_password or "password": "Passwort".
func isLabel(value string) bool {
	if len(value) > longestName || strings.ContainsFunc(value, unicode.IsDigit) {
		return false
	}
	isOneWord := !strings.ContainsAny(value, "_- ") && value == strings.ToLower(value)
	if isOneWord {
		return bareNouns().Is(value)
	}
	return subjectOf(value).kind != ordinary &&
		(!strings.Contains(value, "-") || strings.Count(value, "-") == 1 && isWord(value))
}

var bareNouns = list("bare_secret")

func startsWithAny(text, characters string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size > 0 && strings.ContainsRune(characters, r)
}

func endsWithAny(text, characters string) bool {
	r, size := utf8.DecodeLastRuneInString(text)
	return size > 0 && strings.ContainsRune(characters, r)
}

func lengthBefore(text, stops string) int {
	if at := strings.IndexAny(text, stops); at >= 0 {
		return at
	}
	return len(text)
}
