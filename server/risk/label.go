package risk

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"
)

// maxWordsText bounds the bytes of a label or a message that are read.
const maxWordsText = 2000

// reading is what a clause, or a whole text, says.
type reading struct {
	concepts concept
	words    int  // words other than fillers, numbers and currencies
	unknown  int  // of those, the ones that the lexicon lacks
	priced   bool // the text names an amount of money
	// fromTransient says that it ends by naming where a thing is taken from: "Delete the mug from cart".
	fromTransient bool
	// named counts the unknown words that are too long to be an article or a preposition.
	named int
	// moneyWords counts the words that speak of money or commit it.
	moneyWords int
}

// Label returns the categories that a control's words state by themselves.
func Label(text string) []Category {
	var found findings
	found.add(judgeLabel(text), ruleWords)
	return Categories(found)
}

// Dialog judges accepting a confirm() or prompt() that shows the message.
func Dialog(message string) []Finding {
	var found findings
	found.add(judgeQuestion(message)|when(handsOver(message), rekeys), "dialog")
	found.add(when(len(found) == 0 && saysFinal(message), deletes), ruleIrreversible)
	return found
}

// judgeLabel judges a control's words. A name among them neither commands nor excuses.
func judgeLabel(text string) verdict {
	text = withoutNames(clip(text))
	return judgeText(text, reading.asLabel) | judgeJoined(text, reading.asLabel)
}

// judgeQuestion judges agreeing to a text. A name in it excuses nothing, and a quoted command counts.
func judgeQuestion(text string) verdict {
	text = clip(text)
	v := judgeText(text, reading.asQuestion)
	if plain := withoutNames(text); plain != text {
		v |= judgeText(plain, reading.asQuestion)
	}
	return v | judgeJoined(text, reading.asQuestion)
}

// judgeJoined reads words that are joined, as in "shopping-cart", as the name of what is deleted or revoked.
func judgeJoined(text string, judge func(reading) verdict) verdict {
	plain := joinedWords().ReplaceAllString(text, someName)
	if plain == text {
		return 0
	}
	return judgeText(plain, judge) &^ pays
}

// someName stands for a name that a user chose. It is no word of any language.
const someName = " xxxxx "

var (
	chosenNames = sync.OnceValue(func() *regexp.Regexp {
		const fileOrAddress = `[\w@/~.-]*\w\.[a-z][a-z\d]{0,4}\b`
		return regexp.MustCompile(`"[^"]*"|“[^”]*”|„[^“”]*[“”]|«[^»]*»|‘[^’]*’|「[^」]*」|\B'[^']*'\B|` + fileOrAddress)
	})
	joinedWords = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w+(?:[-_/]\w+)+`) })
)

// withoutNames replaces what is quoted, and file names, unless the rest only agrees: Confirm "Delete".
func withoutNames(text string) string {
	rest := chosenNames().ReplaceAllString(text, " ")
	if rest == text {
		return text
	}
	said, _ := read(rest)
	isQuotation := strings.ContainsAny(text, `"“„«‘「'`)
	if isQuotation && (said.words == 0 || said.isNeutral()) {
		return text
	}
	return chosenNames().ReplaceAllString(text, someName)
}

// readCaption reads the words that describe a field or a sum, or that save or run something.
func readCaption(text string) reading {
	f := fold(clip(text))
	return readSpan(f, captionWords().find(f), 0, len(f.letters))
}

// judgeText judges every spelling of a text, whole and clause by clause, so that harmless words
// cannot cover for a clause that commits: "Pay and show the receipt".
func judgeText(text string, judge func(reading) verdict) verdict {
	var v verdict
	for _, spelling := range spellings(clip(text)) {
		whole, clauses := read(spelling)
		v |= judge(whole)
		for _, clause := range clauses {
			v |= judge(clause)
		}
	}
	return v
}

func clip(text string) string {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) && r != '\n' {
			return ' '
		}
		return r
	}, text))
	return text[:min(len(text), maxWordsText)]
}

// read returns the reading of the whole text and, when it has several clauses, of each.
func read(text string) (whole reading, clauses []reading) {
	withoutAmounts, priced := cutAmounts(strings.Map(dropInvisible, text))
	f := fold(withoutAmounts)
	matches := labelWords().find(f)
	whole = readSpan(f, matches, 0, len(f.letters))
	whole.priced = priced

	conjunctions := map[int]bool{}
	for _, m := range matches {
		if m.concept == cAnd {
			conjunctions[m.start] = true
		}
	}
	start := 0
	for at, letter := range f.letters {
		if at >= start && (letter == clauseBreak || conjunctions[at]) {
			clauses = append(clauses, readSpan(f, matches, start, at))
			start = wordEnd(f.letters, at) + 1
		}
	}
	if start > 0 && start < len(f.letters) {
		clauses = append(clauses, readSpan(f, matches, start, len(f.letters)))
	}
	return whole, clauses
}

func readSpan(f folded, matches []match, start, end int) reading {
	matches = matches[firstFrom(matches, start):firstFrom(matches, end)]
	var r reading
	var meaningful [][2]int
	afterParticle := false
	for at := start; at < end; at = wordEnd(f.letters, at) + 1 {
		word := [2]int{at, wordEnd(f.letters, at)}
		var meaning concept
		for _, m := range matches {
			if m.touches(word) {
				meaning |= m.concept
			}
		}
		isPadding := meaning.has(cFiller|cNow) && meaning&^(cFiller|cNow|cAnd) == 0
		if unicode.IsLetter(f.letters[at]) && !isPadding {
			meaningful = append(meaningful, word)
			isParticle := meaning == 0 && word[1]-word[0] <= longestParticle
			r.count(meaning, isParticle)
			r.fromTransient = meaning.has(cTransient) && (afterParticle || r.fromTransient)
			afterParticle = isParticle
		}
	}
	r.words = len(meaningful)
	for _, m := range matches {
		saysMore := m.alone && slices.ContainsFunc(meaningful, func(word [2]int) bool { return !m.touches(word) })
		if m.end <= end && !saysMore && (!m.first || m.start == start) {
			r.concepts |= m.concept
		}
	}
	return r
}

const longestParticle = 4 // letters, as in "from"

func (r *reading) count(meaning concept, isParticle bool) {
	switch {
	case meaning.has(cPayment | cCommit):
		r.moneyWords++
	case meaning == 0 && isParticle:
		r.unknown++
	case meaning == 0:
		r.unknown++
		r.named++
	}
}

// firstFrom returns the rank of the first match that starts at or after a place in the text.
func firstFrom(matches []match, at int) int {
	return sort.Search(len(matches), func(i int) bool { return matches[i].start >= at })
}

func (m match) touches(word [2]int) bool { return m.start < word[1] && word[0] < m.end }
