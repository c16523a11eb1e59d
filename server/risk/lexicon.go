package risk

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"diwall/server/lexicon"
)

// concept is a set of meanings that words can have.
type concept uint64

const (
	cDelete concept = 1 << iota
	cDeleted
	cRemove
	cClear
	cClose
	cAccount
	cData
	cTransient
	cAttached
	cPay
	cPayment
	cCommit
	cSubscribe
	cPaid
	cRecord
	cNow
	cSecret
	cChange
	cRevoke
	cGenerate
	cCode
	cShow
	cTopic
	cAssent
	cProceed
	cDismiss
	cSignIn
	cAnd
	cFiller
	cPlain
	cCharged
	cSum
	cDrop
	cHere
	cMoves

	// What follows is read apart, by readCaption, so that it never changes what a label commands.
	cRun
	cSave
	cTotal
	cSubtotal
	cIncluding
	cRecipient
	cAdmin
	cRole
	cGrant
	cApprove
	cAll
	cSelected
	cFinal
	cCut
	cRevert
	cOwnership
	cHands
)

// labelConcepts are those that labels and dialogs are judged by. The others describe fields, sums and saving.
const labelConcepts = cRun - 1

func conceptNames() []string {
	return strings.Fields(`delete deleted remove clear close account data transient attached pay payment commit
		subscribe paid record now secret change revoke generate code show topic assent proceed dismiss signin and filler
		plain charged sum drop here moves run save total subtotal including recipient admin role grant approve all selected
		final cut revert ownership hands`)
}

func (c concept) has(anyOf concept) bool { return c&anyOf != 0 }

// sense is what one entry means, and the conditions under which it does.
type sense struct {
	concept  concept
	accented string // the entry's own accents, which the text must have too
	first    bool   // only at the start of a clause
	alone    bool   // only when the clause says nothing else
	openEnd  bool   // the word may go on
}

// trie holds every language's entries. The rune '*' stands for the rest of a word.
type trie struct {
	edges  map[edge]int32
	senses map[int32][]sense
}

type edge struct {
	from   int32
	letter rune
}

// The trie has two roots: entries that start a word, and entries that may lie inside a compound.
const (
	wordStart int32 = iota
	insideWord
)

var (
	labelWords   = loadLexicon(labelConcepts)
	captionWords = loadLexicon(^labelConcepts | cFiller)
)

func loadLexicon(wanted concept) func() *trie {
	return sync.OnceValue(func() *trie {
		words, err := parseLexicon(lexicon.Languages(), wanted)
		if err != nil {
			panic(err) // the files are embedded, and a test parses them
		}
		return words
	})
}

func parseLexicon(lists []lexicon.List, wanted concept) (*trie, error) {
	words := &trie{edges: map[edge]int32{}, senses: map[int32][]sense{}}
	concepts := conceptNames()
	for _, list := range lists {
		rank := slices.Index(concepts, list.Name)
		if rank < 0 {
			return nil, fmt.Errorf("%s: unknown concept %q", list.File, list.Name)
		}
		if !wanted.has(1 << rank) {
			continue
		}
		for _, entry := range list.Entries {
			if !words.insert(entry, 1<<rank) {
				return nil, fmt.Errorf("%s: an entry of %q has no letters", list.File, list.Name)
			}
		}
	}
	return words, nil
}

func (l *trie) insert(entry string, meaning concept) bool {
	s := sense{concept: meaning}
	entry, keepsAccents := strings.CutPrefix(entry, "!")
	entry, s.alone = strings.CutPrefix(entry, "=")
	entry, s.first = strings.CutPrefix(entry, "^")
	entry, s.openEnd = strings.CutSuffix(entry, "*")
	entry, inside := strings.CutPrefix(entry, "*")

	var letters []rune
	for i, piece := range strings.Split(entry, "* ") {
		f := fold(piece)
		if i > 0 {
			letters = append(letters, '*', ' ')
		} else if piece == entry && (keepsAccents || f.needsItsAccents()) {
			s.accented = string(f.accented)
		}
		letters = append(letters, f.letters...)
	}
	node := wordStart
	if inside {
		node = insideWord
	}
	for _, letter := range letters {
		next, known := l.edges[edge{node, letter}]
		if !known {
			next = int32(len(l.edges)) + insideWord + 1 //nolint:gosec // the lexicon has far fewer than 2^31 letters
			l.edges[edge{node, letter}] = next
		}
		node = next
	}
	if !slices.Contains(l.senses[node], s) {
		l.senses[node] = append(l.senses[node], s)
	}
	return len(letters) > 0
}

// needsItsAccents reports a Latin word so short that without them it would be another: "köp", "e".
func (f folded) needsItsAccents() bool {
	length := len(f.letters)
	return length > 0 && isLatin(f.letters[0]) && (length <= 2 || length <= 4 && !slices.Equal(f.letters, f.accented))
}

// match is an entry found in a text. Its span leaves out the open end of its last word.
type match struct {
	sense
	start, end int
}

// find returns the entries that the text holds, except those that lie inside a longer one.
func (l *trie) find(text folded) []match {
	var found []match
	word := 0
	for at, letter := range text.letters {
		if letter == ' ' {
			word = at + 1
			continue
		}
		if at == word || letter > utf8.RuneSelf && isClitic(text.letters[word:at]) {
			found = l.walk(found, text, wordStart, at, at)
		}
		found = l.walk(found, text, insideWord, at, at)
	}
	var kept []match
	for i, m := range found {
		const reach = 24 // matches are in the order of the text, and no entry spans this many others
		if !slices.ContainsFunc(found[max(0, i-reach):min(len(found), i+reach)], m.isHiddenBy) {
			kept = append(kept, m)
		}
	}
	return kept
}

// isHiddenBy reports a match inside a longer one. Another form of the same stem adds its meaning
// instead, unless it is there to correct the stem's: "confirmer" is still "confirm*", "borrador" is no "borrad*".
func (m match) isHiddenBy(other match) bool {
	isInside := other.start <= m.start && m.end <= other.end && other.end-other.start > m.end-m.start
	if !isInside || other.alone || other.first || other.concept.has(cAssent|cProceed) {
		return false
	}
	return !m.openEnd || other.concept.has(cPlain|cDeleted)
}

func (l *trie) walk(found []match, text folded, node int32, start, at int) []match {
	for ; at < len(text.letters); at++ {
		next, known := l.edges[edge{node, text.letters[at]}]
		if !known {
			break
		}
		node = next
		end := wordEnd(text.letters, at+1)
		for _, s := range l.senses[node] {
			if (s.openEnd || end == at+1) && (s.accented == "" || s.accented == string(text.accented[start:at+1])) {
				found = append(found, match{s, start, at + 1})
			}
		}
		if rest, known := l.edges[edge{node, '*'}]; known {
			found = l.walk(found, text, rest, start, end)
		}
	}
	return found
}

func wordEnd(letters []rune, at int) int {
	for at < len(letters) && letters[at] != ' ' {
		at++
	}
	return at
}

// isClitic reports the articles and prepositions that Arabic and Hebrew join to the next word.
func isClitic(prefix []rune) bool {
	if len(prefix) > 3 || prefix[0] < 0x5d0 || prefix[0] > 0x6ff {
		return false
	}
	switch string(prefix) {
	case "ال", "و", "ب", "ل", "وال", "بال", "لل", "ה", "ו", "ל", "ב", "מה", "וה":
		return true
	}
	return false
}
