package redact

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lengths from which a secret is unlikely to be a word by chance, and to be part of one.
const (
	distinctAsWord   = 4
	distinctAnywhere = 8
)

var hashSeed = maphash.MakeSeed()

// index finds spellings in a text at a cost that does not grow with their number. The zero value is empty.
type index struct {
	// lengths holds the lengths of the spellings that begin with the same four bytes.
	lengths map[[distinctAsWord]byte][]int32
	hashes  map[uint64]struct{}
	// tiny holds the spellings of under four bytes.
	tiny []string
}

func (x *index) add(spellings []string) {
	if x.hashes == nil {
		x.lengths, x.hashes = map[[distinctAsWord]byte][]int32{}, map[uint64]struct{}{}
	}
	for _, spelling := range spellings {
		if x.has(spelling) {
			continue
		}
		x.hashes[maphash.String(hashSeed, spelling)] = struct{}{}
		if len(spelling) < distinctAsWord {
			x.tiny = append(x.tiny, spelling)
		} else if start, length := startOf(spelling), int32(len(spelling)); !slices.Contains(x.lengths[start], length) {
			x.lengths[start] = append(x.lengths[start], length)
		}
	}
}

func startOf(text string) [distinctAsWord]byte { return [...]byte{text[0], text[1], text[2], text[3]} }

func (x *index) has(spelling string) bool {
	_, found := x.hashes[maphash.String(hashSeed, spelling)]
	return found
}

func (x *index) find(text string) (spans []Span) {
	if len(x.hashes) == 0 {
		return nil
	}
	try := func(start, end int) {
		if end <= len(text) && x.has(text[start:end]) && standsApart(text[:start], text[start:end], text[end:]) {
			spans = append(spans, Span{start, end})
		}
	}
	for _, spelling := range x.tiny {
		for at := range occurrences(text, spelling) {
			try(at, at+len(spelling))
		}
	}
	for at := 0; at+distinctAsWord <= len(text); at++ {
		for _, length := range x.lengths[startOf(text[at:])] {
			try(at, at+int(length))
		}
	}
	return spans
}

// generations is an index that forgets its older half when it is full.
type generations struct{ current, previous index }

func (g *generations) add(spellings []string) {
	if len(g.current.hashes) >= spellingsPerGeneration {
		g.current, g.previous = index{}, g.current
	}
	g.current.add(spellings)
}

func (g *generations) has(spelling string) bool {
	return g.current.has(spelling) || g.previous.has(spelling)
}

func (g *generations) find(text string) []Span {
	return append(g.current.find(text), g.previous.find(text)...)
}

// standsApart reports whether a spelling is the secret at this place, rather than a part of a word or a mark.
func standsApart(before, spelling, after string) bool {
	switch length := utf8.RuneCountInString(spelling); {
	case length >= distinctAnywhere:
		return true
	case length < distinctAsWord:
		return before == "" && after == "" || strings.HasSuffix(before, `= "`) && strings.HasPrefix(after, `"`)
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	isMark := previous == '[' && next == ']' && strings.Trim(before, " +-~") == "["
	return !isMark && !continuesWord(previous) && !continuesWord(next)
}

// continuesWord is false in scripts that put no space between words.
func continuesWord(r rune) bool { return r < 0xe00 && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
