package redact

import (
	"slices"
	"strings"
	"sync"

	"diwall/server/lexicon"
)

// list returns lists of the lexicon's secrets.txt, read when first needed.
func list(names ...string) func() *lexicon.Phrases {
	return sync.OnceValue(func() *lexicon.Phrases { return lexicon.SecretPhrases(names...) })
}

var (
	notSecret   = list("not_secret")
	aboutSecret = list("about_secret")
	otherCode   = list("other_code")
	edits       = list("edit")
	phraseNames = list("phrase")
	postalPIN   = list("postal_pin")
	qualifiers  = list("qualifier")
	storedForms = list("stored_form")
)

// kind is the sort of secret that a name announces. It decides which values are believed.
type kind int

const (
	ordinary kind = iota
	password
	privateKey
	recoveryCode
	cardCheck
	oneTimeCode
	anyKey
	secretAddress
)

// nouns are in order of precedence, for two that end at the same word.
var nouns = []struct {
	kind    kind
	phrases func() *lexicon.Phrases
}{
	{password, list("password")},
	{privateKey, list("private_key")},
	{recoveryCode, list("recovery_code")},
	{cardCheck, list("card_check")},
	{oneTimeCode, list("one_time_code", "given_code")},
	{anyKey, list("any_key")},
	{secretAddress, list("secret_address")},
}

// anyNoun holds them all, and spares most names a look into each.
var anyNoun = list("password", "private_key", "recovery_code", "card_check", "one_time_code", "given_code", "any_key",
	"secret_address")

// subject is what a name says of the value that it stands before. The in-page script's subjects.js is its twin,
// for names that only a page's layout ties to their values.
type subject struct {
	kind kind
	// direct says that the name ends with the word for the secret, as "db password" does and "password for bob"
	// does not.
	direct bool
	words  string
}

func wordsOf(name string) string { return strings.Join(lexicon.Split(name), " ") }

func subjectOf(name string) subject {
	s, end := subject{words: wordsOf(name)}, 0
	if !anyNoun().In(s.words) {
		return subject{}
	}
	for _, noun := range nouns {
		if at := noun.phrases().End(s.words); at > end {
			s.kind, end = noun.kind, at
		}
	}
	rest := s.words[end:]
	if notSecret().In(s.words) || isAboutSecret(rest) || s.kind == oneTimeCode && otherCode().In(s.words) {
		return subject{}
	}
	s.direct = strings.Trim(rest, " 0123456789") == "" || postalPIN().In(s.words)
	return s
}

// isAboutSecret reports words after a secret's that make it a fact, as "format" does and "in iCal format" does not.
func isAboutSecret(rest string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	return aboutSecret().In(rest) && !qualifiers().Is(first)
}

// NamesSecret reports a name under which any literal is masked, such as a column's.
func NamesSecret(name string) bool {
	words := wordsOf(name)
	if last := strings.LastIndexByte(words, ' '); storedForms().Is(words[last+1:]) {
		words = words[:max(last, 0)]
	}
	s := subjectOf(words)
	return s.direct && slices.Contains([]kind{password, privateKey, recoveryCode, cardCheck}, s.kind)
}

// takes reports whether the value is the secret that the subject announces. takesWords says that the value's place
// leaves no doubt that it is a literal, so that even a plain word counts.
func (s subject) takes(value string, takesWords bool) bool {
	if s.kind == secretAddress {
		return isSecretAddress(value)
	}
	if s.kind == ordinary || isStandIn(value) || s.isCommit(value) {
		return false
	}
	switch s.kind {
	case password:
		return s.takesPassword(value, takesWords)
	case privateKey:
		isLiteral := s.direct && len(value) >= shortestKey && !hasSpace(value) && (takesWords || !isWord(value))
		return isLiteral || isKey(value)
	case cardCheck:
		return s.direct && isNumber(value, 3, 4)
	case recoveryCode, oneTimeCode:
		return isCode(value) || s.direct && isNumber(value, 4, 10)
	default:
		return isKey(value) || s.direct && isLogin(value)
	}
}

func (s subject) takesPassword(value string, takesWords bool) bool {
	const postalDigits = 6
	switch {
	case hasSpace(value):
		return isKey(value) || s.direct && takesWords && isPassphrase(value)
	case isNumber(value, 0, 3), postalPIN().In(s.words) && isNumber(value, postalDigits, postalDigits):
		return false
	case !s.direct:
		return isStrong(value)
	}
	return takesWords || !isWord(value)
}

// wordsWithNumber matches "Tango Foxtrot 99", and no command that follows a variable.
var wordsWithNumber = pattern(`^(?:\pL+ ){1,4}\d+(?: \pL+){0,3}[!?]?$`)

// takesPhrase reports a passphrase, for a place where a value of several words is no prose.
func (s subject) takesPhrase(value string) bool {
	if !s.direct || s.kind != password && s.kind != privateKey || !hasSpace(value) || isStandIn(value) {
		return false
	}
	return isPassphrase(value) || wordsWithNumber().MatchString(value) && subjectOf(value).kind == ordinary
}

// titleWithNumber matches "My Secret 42", as no description of a password is written.
var titleWithNumber = pattern(`^\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+){1,4} ?\d{1,4}[!?]?$`)

// takesTitle reports a passphrase that stands out even where prose may follow the name.
func (s subject) takesTitle(value string) bool {
	if !s.direct || s.kind != password || !titleWithNumber().MatchString(value) {
		return false
	}
	first, _, _ := strings.Cut(wordsOf(value), " ")
	return !aboutSecret().In(wordsOf(value)) && !noValues().Is(first) && !adjectives().Ends(first)
}

// isCommit tells "Update token 9fceb02" from a token.
func (s subject) isCommit(value string) bool {
	isHash := (len(value) >= 7 && len(value) <= 12 || len(value) == 40) && strings.Trim(value, "0123456789abcdef") == ""
	return isHash && edits().In(s.words)
}
