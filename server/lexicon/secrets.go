package lexicon

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Phrases are lists of secrets.txt. They are matched against lower-case words with one space between them.
type Phrases struct {
	// The phrases by their first byte: those that start a word, and those that may start anywhere.
	atWord, anywhere [256][]phrase
}

type phrase struct {
	// words may hold "*" for the rest of a word. A space in it may be missing from the text.
	words string
	// openStart and openEnd let the phrase begin and end inside a word.
	openStart, openEnd bool
	// first and last tie it to the start and to the end of the text.
	first, last bool
}

// SecretPhrases returns the lists of those names in secrets.txt as one. It panics if one is missing.
func SecretPhrases(lists ...string) *Phrases {
	all := new(Phrases)
	for _, list := range lists {
		if secrets()[list] == nil {
			panic("lexicon: secrets.txt has no list named " + list)
		}
		for _, p := range secrets()[list] {
			index := &all.atWord
			if p.openStart {
				index = &all.anywhere
			}
			index[p.words[0]] = append(index[p.words[0]], p)
		}
	}
	return all
}

var secrets = sync.OnceValue(func() map[string][]phrase {
	byName := map[string][]phrase{}
	for _, list := range readLists("secrets.txt", splitPhrases) {
		for _, entry := range list.Entries {
			for _, choice := range expandChoices(entry) {
				byName[list.Name] = append(byName[list.Name], parsePhrase(choice))
			}
		}
	}
	return byName
})

// expandChoices turns "(a/b) c" into "a c" and "b c".
func expandChoices(entry string) (expanded []string) {
	before, rest, hasChoices := strings.Cut(entry, "(")
	if !hasChoices {
		return []string{entry}
	}
	choices, after, _ := strings.Cut(rest, ")")
	for choice := range strings.SplitSeq(choices, "/") {
		expanded = append(expanded, expandChoices(before+choice+after)...)
	}
	return expanded
}

func parsePhrase(entry string) (p phrase) {
	entry, p.first = strings.CutPrefix(entry, "=")
	entry, p.last = strings.CutSuffix(entry, "$")
	p.words, p.openStart = strings.CutPrefix(entry, "*")
	p.last = p.last || p.first
	p.openEnd = strings.ContainsFunc(entry, isWrittenWithoutSpaces)
	p.openStart = p.openStart || p.openEnd
	return p
}

func isWrittenWithoutSpaces(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai)
}

// In reports whether any phrase stands in the words.
func (list *Phrases) In(words string) bool { return list.End(words) > 0 }

// End returns the offset at which the phrase that reaches furthest into the words ends, or 0 if none stands in them.
func (list *Phrases) End(words string) (end int) {
	for at := range len(words) {
		end = max(end, furthest(list.anywhere[words[at]], words, at))
		if at == 0 || words[at-1] == ' ' {
			end = max(end, furthest(list.atWord[words[at]], words, at))
		}
	}
	return end
}

// Ends reports whether the words end with a phrase.
func (list *Phrases) Ends(words string) bool { return words != "" && list.End(words) == len(words) }

// Is reports whether one phrase takes up all the words.
func (list *Phrases) Is(words string) bool {
	return words != "" && furthest(list.atWord[words[0]], words, 0) == len(words)
}

func furthest(phrases []phrase, text string, at int) (end int) {
	for _, p := range phrases {
		end = max(end, p.endFrom(text, at))
	}
	return end
}

// endFrom returns where the phrase ends if it starts at that offset of the text, or 0.
func (p phrase) endFrom(text string, at int) int {
	if at > 0 && p.first {
		return 0
	}
	for _, wanted := range []byte(p.words) {
		switch {
		case wanted == '*':
			rest, _, _ := strings.Cut(text[at:], " ")
			at += len(rest)
		case at < len(text) && text[at] == wanted:
			at++
		case wanted != ' ':
			return 0
		}
	}
	endsWord := at == len(text) || p.openEnd || text[at] == ' '
	if !endsWord || p.last && strings.Trim(text[at:], " 0123456789") != "" {
		return 0
	}
	return at
}

// SecretPatterns returns each list of secrets.txt as a JavaScript regular expression that matches what In does.
func SecretPatterns() map[string]string {
	patterns := map[string]string{}
	for name, list := range secrets() {
		// Phrases with the same edges share them, which spares the engine a test for each.
		byEdges := map[[2]string][]string{}
		for _, p := range list {
			byEdges[p.edges()] = append(byEdges[p.edges()], wildcards.Replace(regexp.QuoteMeta(p.words)))
		}
		var groups []string
		for edges, phrases := range byEdges {
			groups = append(groups, edges[0]+"(?:"+strings.Join(phrases, "|")+")"+edges[1])
		}
		slices.Sort(groups)
		patterns[name] = strings.Join(groups, "|")
	}
	return patterns
}

var wildcards = strings.NewReplacer(" ", " ?", `\*`, "[^ ]*")

func (p phrase) edges() [2]string {
	start, end := "(?:^| )", "(?= |$)"
	if p.first {
		start = "^"
	} else if p.openStart {
		start = ""
	}
	if p.last {
		end = "(?=[ 0-9]*$)"
	} else if p.openEnd {
		end = ""
	}
	return [2]string{start, end}
}
