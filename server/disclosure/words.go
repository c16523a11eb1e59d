package disclosure

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// How telling a run of words is. Five digits, six short words, or four long ones reach tellingWeight; the two or three
// words of a search do not.
const (
	wordWeight   = 9
	letterWeight = 2
	digitWeight  = 18

	tellingWeight = 90
	// encodedWeight is enough for what was encoded, since nobody encodes a search.
	encodedWeight = 30
)

// word is a run of letters or of digits, in lower case, with its place in the text.
type word struct {
	text       string
	start, end int
}

type class int

const (
	separator class = iota
	letter
	digit
	// ideograph is a character of a script that has no spaces, and counts as a word.
	ideograph
)

func classOf(r rune) class {
	switch {
	case unicode.IsDigit(r):
		return digit
	case !unicode.IsLetter(r):
		return separator
	case r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
		return ideograph
	}
	return letter
}

func wordsOf(text string) (words []word) {
	start, current := 0, separator
	for at, r := range text + " " {
		next := classOf(r)
		if next == current && next != ideograph {
			continue
		}
		if current != separator {
			words = append(words, word{strings.ToLower(text[start:at]), start, at})
		}
		start, current = at, next
	}
	return words
}

func (w word) isNumber() bool {
	first, _ := utf8.DecodeRuneInString(w.text)
	return unicode.IsDigit(first)
}

// weight counts a year as a word, and a day or a small number for less than the digits of an identifier.
func (w word) weight() int {
	length := utf8.RuneCountInString(w.text)
	isYear := length == 4 && (strings.HasPrefix(w.text, "19") || strings.HasPrefix(w.text, "20"))
	switch {
	case !w.isNumber(), isYear:
		return wordWeight + length*letterWeight
	case length <= 2:
		return wordWeight + length*digitWeight/2
	}
	return wordWeight + length*digitWeight
}

// isTelling reports whether some consecutive words of a text are unlikely to be there by chance.
func isTelling(text string, words []word, enough int) bool {
	weight := 0
	for _, word := range words {
		weight += word.weight()
	}
	return weight >= enough || isIdentifier(text[words[0].start:words[len(words)-1].end], words)
}

// isIdentifier recognises an e-mail address, and a code such as "A7X9Q2" or "violet-otter-42".
func isIdentifier(written string, words []word) bool {
	const parts, shortestCode, shortestName = 3, 6, 12
	if len(words) < parts || strings.ContainsAny(written, " +/&=?") {
		return false
	}
	isOnePiece := !strings.ContainsFunc(written, func(r rune) bool { return classOf(r) != letter && classOf(r) != digit })
	hasDigit := strings.ContainsFunc(written, unicode.IsDigit) && strings.ContainsFunc(written, unicode.IsLetter)
	return strings.Contains(written, "@") || isOnePiece && len(written) >= shortestCode ||
		hasDigit && len(written) >= shortestName
}
