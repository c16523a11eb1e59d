package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Name is a programmer's identifier as lower-case words: a path segment, a field, an operation, a class.
type Name []string

// maxNameBytes bounds what is split into words: anything longer is data, not a name.
const maxNameBytes = 200

// Split finds the words of "new_password", "newPassword2", "rotateAPIKey" or "disable2FA".
// "sign-in" and "logOut" are one word each.
func Split(identifier string) Name {
	identifier = identifier[:min(len(identifier), maxNameBytes)]
	var words Name
	start := -1
	var previous rune
	for at, r := range identifier {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		if start >= 0 && (!inWord || startsWord(previous, r, identifier[at+utf8.RuneLen(r):])) {
			words, start = words.with(identifier[start:at]), -1
		}
		if inWord && start < 0 {
			start = at
		}
		previous = r
	}
	if start >= 0 {
		words = words.with(identifier[start:])
	}
	return words
}

func (n Name) with(word string) Name {
	word = strings.ToLower(word)
	isParticle := word == "in" || word == "out" || word == "on" || word == "off"
	if last := n.Last(); isParticle && (last == "sign" || last == "log") {
		n[len(n)-1] += word
		return n
	}
	return append(n, word)
}

func startsWord(previous, r rune, rest string) bool {
	if unicode.IsDigit(r) {
		return unicode.IsLetter(previous)
	}
	next, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsLower(next))
}

// Last returns the last word, or "".
func (n Name) Last() string {
	if len(n) == 0 {
		return ""
	}
	return n[len(n)-1]
}

// Has reports whether any word of the name, or two neighbours run together, is in the set.
func (n Name) Has(set Set) bool {
	for i, word := range n {
		if set[word] || i > 0 && set[n[i-1]+word] {
			return true
		}
	}
	return false
}

// StartsWith reports whether the first word, or the first two run together, is in the set.
func (n Name) StartsWith(set Set) bool {
	return len(n) > 0 && set[n[0]] || len(n) > 1 && set[n[0]+n[1]]
}

// EndsWith reports whether the last word, or the last two run together, is in the set.
func (n Name) EndsWith(set Set) bool {
	return set[n.Last()] || len(n) > 1 && set[n[len(n)-2]+n.Last()]
}

// Is reports whether the name's words, run together, are in the set.
func (n Name) Is(set Set) bool { return set[strings.Join(n, "")] }

// Without returns the words that are not in the set.
func (n Name) Without(set Set) Name {
	return slices.DeleteFunc(slices.Clone(n), func(word string) bool { return set[word] })
}
