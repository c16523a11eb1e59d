// Package outline words a page's lines for a model, and cuts them to fit a result.
package outline

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"diwall/server/browser/page"
)

const (
	// pieceBytes is the most text in one line; longer text continues on the next.
	pieceBytes = 1500
	// longestName bounds a control's name, and longestValue what a field shows of its value.
	longestName  = 300
	longestValue = 3000
	longestHint  = 60
	deepestLevel = 16
	// summaryRole is that of a line which is worded already. No page can give it, as a role has no space.
	summaryRole = "in short"
)

// Mask hides secrets. It runs on whole texts, before any is searched or cut.
type Mask func(string) string

func (mask Mask) line(line page.Line) page.Line {
	for _, text := range []*string{&line.Name, &line.Value, &line.Hint} {
		if *text != "" {
			*text = mask(printable(*text))
		}
	}
	return line
}

// printable drops what a person cannot see, such as tag characters and direction overrides, and keeps joiners and line ends.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && r != '\u200c' && r != '\u200d' && (unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)) {
			return -1
		}
		return r
	}, text)
}

// Shorten cuts a masked text at a character and says so.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return text[:boundary(text, limit)] + "…"
}

func boundary(text string, at int) int {
	for at > 0 && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// pieces splits a long text, at a line end or a space where it can.
func pieces(text string) (all []string) {
	for len(text) > pieceBytes {
		end := strings.LastIndexByte(text[:pieceBytes], '\n') + 1
		if end < pieceBytes/2 {
			end = strings.LastIndexByte(text[:pieceBytes], ' ') + 1
		}
		if end < pieceBytes/2 {
			end = boundary(text, pieceBytes)
		}
		all, text = append(all, text[:end]), text[end:]
	}
	return append(all, text)
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)

// quote keeps a page's words from passing for a mark or a state.
func quote(text string) string { return `"` + escaper.Replace(text) + `"` }

// treeLines words a line: `[12] textbox "Email" = "a@b.invalid" required`. Only a long text gives more than one.
func treeLines(line page.Line) []string {
	indent := strings.Repeat(" ", min(line.Depth, deepestLevel))
	if line.Role == summaryRole {
		return []string{indent + line.Name}
	}
	if line.Role == "note" {
		return []string{indent + "(" + line.Name + ")"}
	}
	if line.Role == "text" {
		texts := pieces(line.Name)
		for i, text := range texts {
			texts[i] = indent + "text " + quote(text)
		}
		return texts
	}
	var words []string
	if line.Mark != 0 {
		words = append(words, "["+strconv.Itoa(line.Mark)+"]")
	}
	words = append(words, line.Role)
	if line.Name != "" {
		words = append(words, quote(shownName(line)))
	}
	if line.Value != "" {
		words = append(words, "=", quote(Shorten(line.Value, longestValue)))
	}
	if line.Hint != "" {
		words = append(words, "hint="+quote(Shorten(line.Hint, longestHint)))
	}
	return []string{indent + strings.Join(append(words, line.States...), " ")}
}

func shownName(line page.Line) string {
	if line.Role == "row" || line.Role == "heading" {
		return Shorten(line.Name, longestValue)
	}
	return Shorten(line.Name, longestName)
}

// Element is a marked line as data.
type Element struct {
	Mark       int    `json:"mark"`
	Role       string `json:"role"`
	Name       string `json:"name"`
	Value      string `json:"value"`
	State      string `json:"state,omitempty"`
	InViewport bool   `json:"in_viewport"`
}

func elementOf(line page.Line) Element {
	return Element{line.Mark, line.Role, shownName(line), Shorten(line.Value, longestValue), strings.Join(line.States, " "), line.InView}
}

// cost is at least the bytes that a value takes in a result, with its comma.
func cost(value any) int {
	encoded, _ := json.Marshal(value)
	return len(encoded) + 1
}

// Matches reports whether a masked line holds the text, whatever the case and spacing.
func Matches(line page.Line, text string) bool {
	return strings.Contains(Fold(line.Name+" "+line.Value+" "+line.Hint), Fold(text))
}

// Fold returns text in the form in which it is compared.
func Fold(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }
