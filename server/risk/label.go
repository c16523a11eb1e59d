package risk

import (
	"slices"
	"sort"
	"strings"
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
}

// Label returns the categories that a control's words state by themselves.
func Label(text string) []Category {
	var found findings
	found.add(judgeText(text, reading.asLabel), ReasonWords)
	return Categories(found)
}

// Dialog judges accepting a confirm() or prompt() that shows the message.
func Dialog(message string) []Finding {
	var found findings
	found.add(judgeText(message, reading.asQuestion), ReasonContext)
	return found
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
	matches := loadLexicon().find(f)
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
			if meaning == 0 {
				r.unknown++
			}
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

// firstFrom returns the rank of the first match that starts at or after a place in the text.
func firstFrom(matches []match, at int) int {
	return sort.Search(len(matches), func(i int) bool { return matches[i].start >= at })
}

func (m match) touches(word [2]int) bool { return m.start < word[1] && word[0] < m.end }

// asLabel reads the words as a command.
func (r reading) asLabel() verdict {
	if r.concepts.has(cShow) {
		// A word that only shows in one language can be a name in another: "Visa 4242: pay now".
		return when(r.concepts.has(cPay) && (r.priced || r.concepts.has(cNow)), pays)
	}
	return when(r.commandsPayment(), pays) | when(r.commandsDeletion(), deletes) | when(r.commandsSecretChange(), rekeys)
}

func (r reading) commandsPayment() bool {
	c := r.concepts
	switch {
	case c.has(cPay):
		return true
	case c.has(cClose | cDelete | cRemove | cTransient):
		return false
	case c.has(cRecord | cTopic):
		return r.priced && (c.has(cSubscribe) || c.has(cPayment) && c.has(cCommit))
	case c.has(cSubscribe):
		return r.priced || c.has(cPaid|cNow|cPayment|cCommit)
	case c.has(cPayment):
		return r.priced || c.has(cCommit|cNow)
	}
	return r.priced && c.has(cCommit|cAssent|cPaid)
}

func (r reading) commandsDeletion() bool {
	c := r.concepts
	stored := c.has(cAccount | cData)
	switch {
	case c.has(cTransient) && !stored:
		return false
	case c.has(cDelete), c.has(cDeleted) && c.has(cCommit|cProceed|cAssent):
		return true
	case c.has(cRemove):
		return stored || !c.has(cAttached)
	case c.has(cClear):
		return c.has(cData)
	}
	return c.has(cClose) && c.has(cAccount) && !c.has(cRecord|cSignIn|cSecret)
}

func (r reading) commandsSecretChange() bool {
	c := r.concepts
	if c.has(cTopic) {
		return false
	}
	if c.has(cSecret) {
		return c.has(cChange | cGenerate | cRevoke | cDelete | cRemove | cClear | cClose)
	}
	return !c.has(cAttached|cPayment) && (c.has(cRevoke) && r.unknown <= 1 || c.has(cGenerate) && c.has(cCode) && r.unknown == 0)
}

// asQuestion reads the words as a sentence about what assent would do: "This file will be deleted",
// "Your card will be charged $5".
func (r reading) asQuestion() verdict {
	r.concepts &^= cShow | cTopic
	if r.concepts.has(cDeleted) {
		r.concepts |= cDelete
	}
	return r.asLabel() | when(r.priced && r.concepts.has(cPayment|cSubscribe|cPaid|cCharged), pays)
}

// announced finds the sentences that say what is about to happen: "All your data will be deleted."
func announced(text string) verdict {
	const shortestSentence = 4 // "Deleted messages" is a folder
	var v verdict
	for sentence := range strings.SplitSeq(strings.ReplaceAll(clip(text), "。", ". "), ". ") {
		r, _ := read(sentence)
		isDestroyed := r.concepts.has(cDeleted) && r.concepts.has(cData|cAccount) && r.words >= shortestSentence
		v |= when(isDestroyed, deletes) | when(r.priced && r.concepts.has(cCharged), pays)
	}
	return v
}

// isBare reports a label that names an act and not its object: "Remove", "Generate new".
func (r reading) isBare() bool {
	return r.unknown == 0 && !r.concepts.has(cAccount|cData|cSecret|cTransient|cAttached|cRecord|cPlain)
}
