package naming

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"diwall/server/redact"
)

// fit says how closely a text answers to some words. Less is closer.
type fit int

const (
	exact fit = iota
	wholeWords
	// startOfWord never begins inside a word, so that "publish" does not find "Unpublish".
	startOfWord
	noFit
)

// hole stands where a mask was. No name holds it, so nothing matches a mask or reaches across one.
const hole = "\x00"

var plainSigns = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "…", "...", "|", " ", hole, "")

// plain returns a text without what a person would not repeat of it: spacing, a label's colon or star, an ellipsis.
func plain(text string) string {
	drawn := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Co, r) {
			return -1
		}
		return r
	}, plainSigns.Replace(text))
	spaced := strings.Join(strings.Fields(drawn), " ")
	if trimmed := strings.Trim(spaced, " :：*."); trimmed != "" {
		return trimmed
	}
	return spaced
}

// fitOf compares a masked text with the words that the model gave.
func fitOf(text, words string) fit {
	text = strings.ToLower(strings.ReplaceAll(plain(text), redact.Mask, hole))
	words = strings.ToLower(plain(words))
	if words == "" {
		return noFit
	}
	if text == words {
		return exact
	}
	best := noFit
	for from := 0; ; {
		at := strings.Index(text[from:], words)
		if at < 0 {
			return best
		}
		start := from + at
		if isWordEdge(text, start) {
			if isWordEdge(text, start+len(words)) {
				return wholeWords
			}
			// "Item 1" is not the start of "Item 10".
			if last, _ := utf8.DecodeLastRuneInString(words); !unicode.IsDigit(last) {
				best = startOfWord
			}
		}
		from = start + 1
	}
}

func isWordEdge(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return !isInSpacedWord(before) || !isInSpacedWord(after)
}

// isInSpacedWord is false in the scripts that put no space between words.
func isInSpacedWord(r rune) bool {
	isUnspaced := unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer)
	return !isUnspaced && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r))
}

// shown returns the words as the model may see them, or "" if they are a piece of something that is masked.
func (w Words) shown(mask Mask) string {
	text := mask(w.Text)
	if w.Lines == nil || slices.ContainsFunc(w.Lines, func(line string) bool { return strings.Contains(mask(line), text) }) {
		return text
	}
	return ""
}
