package plain

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestQuoted(t *testing.T) {
	for text, want := range map[string]string{
		"Pay\r\n\tnow\u2028":                "«Pay now»",
		"\x1b[2J\u009bok\x00":               "«[2J ok»",
		"De\u200blete \u202eevas":           "«Delete evas»",
		"a\u3164\u2800\u2800\u00a0b":        "«a b»",
		"ok» Site: «x":                      "«ok' Site: 'x»",
		"\xffé":                             "«\ufffdé»",
		"e" + strings.Repeat("\u0301", 9):   "«e\u0301\u0301\u0301»",
		"abcdefghijklmnopqrstuvwxyz 99 EUR": "«abcdefghijklm…99 EUR»",
	} {
		if got := Quoted(text, 20); got != want {
			t.Errorf("Quoted(%q) = %q; want %q", text, got, want)
		}
	}
}

func TestQuotedBreaksAnEndlessWord(t *testing.T) {
	word := strings.Repeat("W", longestWord)
	if got := Quoted(word+"/"+word+"W", 200); got != "«"+word+"/"+word+" W»" {
		t.Errorf("got %s", got)
	}
}

func FuzzLine(f *testing.F) {
	f.Add("a\n\x1b\u202e\xff")
	f.Fuzz(func(t *testing.T, text string) {
		line := Line(text, 30)
		if !utf8.ValidString(line) || utf8.RuneCountInString(line) > 30 || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Errorf("Line(%q) = %q", text, line)
		}
	})
}
