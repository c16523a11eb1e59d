package disclosure

import (
	"strings"

	"diwall/server/origin"
)

// reading is the text of one result: its words in lower case, parted by spaces, and a line for each of its lines.
type reading struct {
	site origin.Origin
	text string
}

// memory keeps the latest readings, up to a number of bytes.
type memory struct {
	readings   []reading
	size, most int
}

func (m *memory) add(site origin.Origin, lines []string) {
	var text strings.Builder
	for _, line := range lines {
		for _, word := range wordsOf(strings.ReplaceAll(line, `\n`, " ")) {
			text.WriteString(word.text + " ")
		}
		text.WriteByte('\n')
	}
	m.readings, m.size = append(m.readings, reading{site, strings.Clone(text.String())}), m.size+text.Len()
	for m.size > m.most {
		m.size -= len(m.readings[0].text)
		m.readings[0], m.readings = reading{}, m.readings[1:]
	}
}

const (
	// keyBytes is the length of the start by which runs are looked up, and so of the shortest that is found.
	keyBytes = 5
	// mostAlike and longestRun, in words, bound the work on a text that repeats itself.
	mostAlike  = 16
	longestRun = 40
)

type key [keyBytes]byte

// keyOf returns the first bytes of a line, without its spaces.
func keyOf(text string) (k key, ok bool) {
	filled := 0
	for at := 0; at < len(text) && text[at] != '\n' && filled < keyBytes; at++ {
		if text[at] != ' ' {
			k[filled] = text[at]
			filled++
		}
	}
	return k, filled == keyBytes
}

// index finds the words of an outgoing text at which a run may start.
type index struct {
	words  []word
	starts map[key][]int
}

func indexOf(words []word) index {
	starts := map[key][]int{}
	for first := range words {
		var start string
		for _, word := range words[first:min(len(words), first+keyBytes)] {
			start += word.text
		}
		if k, ok := keyOf(start); ok && len(starts[k]) < mostAlike {
			starts[k] = append(starts[k], first)
		}
	}
	return index{words, starts}
}

// runs calls found with each run of the indexed words that a reading holds. Spacing and punctuation may differ.
func (r reading) runs(outgoing index, found func(first, end int)) {
	for at := 0; at < len(r.text); {
		if k, ok := keyOf(r.text[at:]); ok {
			for _, first := range outgoing.starts[k] {
				end := len(outgoing.words)
				if first > 0 { // Only an address's start needs its whole length.
					end = min(end, first+longestRun)
				}
				if count := commonWords(r.text[at:], outgoing.words[first:end]); count > 0 {
					found(first, first+count)
				}
			}
		}
		at += strings.IndexAny(r.text[at:], " \n") + 1
	}
}

// commonWords counts the words that a text starts with. A short word that is only the start of the text's is not one.
func commonWords(text string, words []word) (count int) {
	const longWord = 8
	for n, word := range words {
		for i := range len(word.text) {
			if text = strings.TrimPrefix(text, " "); text == "" || text[0] != word.text[i] {
				return count
			}
			text = text[1:]
		}
		if strings.HasPrefix(text, " ") || len(word.text) >= longWord {
			count = n + 1
		}
	}
	return count
}
