// Package plain makes text from a page or a model harmless to show to a person.
package plain

import (
	"strings"
	"unicode"
)

const (
	brailleBlank    = '\u2800'
	maxStackedMarks = 3
	longestWord     = 64
)

// Line returns text as one line of at most limit characters; a longer one loses its middle to an ellipsis.
// The result has no control character, direction override or invisible character, and no run of spaces.
func Line(text string, limit int) string {
	stacked := 0
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), unicode.IsControl(r), r == brailleBlank:
			return ' '
		case unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector):
			return -1
		case unicode.IsMark(r):
			if stacked++; stacked > maxStackedMarks {
				return -1
			}
			return r
		case !unicode.IsGraphic(r):
			r = unicode.ReplacementChar
		}
		stacked = 0
		return r
	}, text)
	line := []rune(strings.Join(strings.Fields(visible), " "))
	if len(line) <= limit {
		return string(line)
	}
	tail := (limit - 1) / 3
	return string(line[:limit-1-tail]) + "…" + string(line[len(line)-tail:])
}

var withoutQuotes = strings.NewReplacer("«", "'", "»", "'", "≪", "'", "≫", "'", "《", "'", "》", "'", "⟪", "'", "⟫", "'")

// Quoted is Line between « and », which the text cannot close. A word that is too long for a window
// to wrap gets spaces, or it would push the buttons off the screen.
func Quoted(text string, limit int) string {
	var quoted strings.Builder
	unbroken := 0
	for _, r := range withoutQuotes.Replace(Line(text, limit)) {
		if unbroken++; r == ' ' || r == '/' {
			unbroken = 0
		} else if unbroken > longestWord {
			quoted.WriteByte(' ')
			unbroken = 1
		}
		quoted.WriteRune(r)
	}
	return "«" + quoted.String() + "»"
}
