package naming

import (
	"slices"
	"strings"
	"testing"

	"diwall/server/redact"
)

func mask(text string) string { return strings.ReplaceAll(text, "tiger-4417", redact.Mask) }

func TestHowATextFitsAName(t *testing.T) {
	for _, row := range []struct {
		text, name string
		want       fit
	}{
		{"E-mail address: *", "e-mail  address", exact},
		{"Save as…", "Save as...", exact},
		{"Edit “Menu”", `Edit "Menu"`, exact},
		{"P-1042 | Lyon", "P-1042 Lyon", exact},
		{"×", "×", exact},
		{"…", "...", exact},
		{"Save draft", "draft", wholeWords},
		{"Credit or edit", "edit", wholeWords},
		{"保存草稿", "草稿", wholeWords},
		{"Payments", "Pay", startOfWord},
		{"Unpublish", "publish", noFit},
		{"Item 10", "Item 1", noFit},
		{"Key [masked]", "masked", noFit},
		{"Key [masked]", "Key [masked]", noFit},
		{"Key [masked]", "Key", wholeWords},
		{"Save", " ", noFit},
	} {
		if got := fitOf(row.text, row.name); got != row.want {
			t.Errorf("%q for the name %q fits as %d, want %d", row.text, row.name, got, row.want)
		}
	}
}

// control returns a candidate, changed by each of the options.
func control(name string, options ...func(*Candidate)) Candidate {
	candidate := Candidate{Interactive: true, Names: []Words{{Text: name, Source: "name"}}}
	for _, option := range options {
		option(&candidate)
	}
	return candidate
}

func TestWhichCandidatesANameStandsFor(t *testing.T) {
	text := func(c *Candidate) { c.Interactive = false }
	heading := func(c *Candidate) { c.Interactive, c.Prose = false, true }
	hidden := func(c *Candidate) { c.Host = 99 }
	disabled := func(c *Candidate) { c.Disabled = true }
	behind := func(c *Candidate) { c.Behind = true }
	inRow := func(c *Candidate) { c.List = 50 }
	hovered := func(c *Candidate) { c.UnderPointer = true }
	toHome := func(c *Candidate) { c.Effect = "/home" }
	beside := func(words string, path ...int) func(*Candidate) {
		return func(c *Candidate) { c.Scopes = []Scope{{Words: []Words{{Text: words}}, Path: path}} }
	}
	pieceOf := func(line string) func(*Candidate) { return func(c *Candidate) { c.Names[0].Lines = []string{line} } }
	for _, row := range []struct {
		about, name, within string
		candidates          []Candidate
		want                []int
	}{
		{"exact beats partial", "Save", "", []Candidate{control("Save draft"), control("Save")}, []int{1}},
		{"exact text beats a partial control", "a.txt", "", []Candidate{control("Close a.txt"), control("a.txt", text)}, []int{1}},
		{"a control beats a heading", "Search", "", []Candidate{control("Search", heading), control("Search")}, []int{1}},
		{"a heading hides no control", "Search", "", []Candidate{control("Search", heading), control("Search now")}, []int{0, 1}},
		{"namesakes", "Open", "", []Candidate{control("Open"), control("Open")}, []int{0, 1}},
		{"links to one address", "Home", "", []Candidate{control("Home", toHome), control("Home", toHome)}, []int{0}},
		{"a dialog's own button", "OK", "", []Candidate{control("OK", behind), control("OK")}, []int{1}},
		{"shown beats hidden", "Edit", "", []Candidate{control("Edit", hidden, inRow), control("Edit", inRow)}, []int{1}},
		{"the hovered row", "Edit", "", []Candidate{control("Edit", hidden, inRow), control("Edit", inRow, hovered)}, []int{0, 1}},
		{"enabled beats disabled", "Next", "", []Candidate{control("Next", disabled), control("Next")}, []int{1}},
		{"the one enabled row", "Stop", "", []Candidate{control("Stop", disabled, inRow), control("Stop", inRow)}, []int{0, 1}},
		{"the exact row", "Open", "Plan", []Candidate{control("Open", beside("Plan B", 7)), control("Open", beside("Plan", 8))}, []int{1}},
		{"the nearest box", "Open", "Plan", []Candidate{control("Open", beside("Plan", 7)), control("Open", beside("Plan", 8, 7))}, []int{1}},
		{"outside the box", "Open", "Plan", []Candidate{control("Open")}, nil},
		{"a secret", "tiger", "", []Candidate{control("Copy tiger-4417")}, nil},
		{"a piece of a secret", "tiger", "", []Candidate{control("tiger", pieceOf("Key tiger-4417"))}, nil},
		{"a piece beside a secret", "Key", "", []Candidate{control("Key", pieceOf("Key tiger-4417"))}, []int{0}},
		{"a secret in the row", "Copy", "tiger", []Candidate{control("Copy", beside("tiger-4417", 7))}, nil},
	} {
		for at := range row.candidates {
			row.candidates[at].Path = []int{at}
		}
		var got []int
		for _, match := range Choose(Wanted{Name: row.name, Within: row.within, Purpose: ToPress}, row.candidates, mask) {
			got = append(got, match.Path[0])
		}
		if !slices.Equal(got, row.want) {
			t.Errorf("%s: got %v, want %v", row.about, got, row.want)
		}
	}
}

func TestTheRoleAskedForBeatsAKindredOne(t *testing.T) {
	candidates := []Candidate{control("Search"), control("Search pages")}
	for at, role := range []string{"textbox", "searchbox"} {
		candidates[at].Path, candidates[at].Role = []int{at}, role
	}
	if got := Choose(Wanted{Name: "Search", Role: "searchbox"}, candidates, mask); len(got) != 1 || got[0].Role != "searchbox" {
		t.Errorf("got %v", got)
	}
}

func TestAClickableCaptionStandsForTheControlBesideIt(t *testing.T) {
	for parent, want := range map[int]int{7: 1, 8: 2} {
		radio, caption := control("Express"), control("Express")
		radio.Path, radio.Role = []int{1, 7}, "radio"
		caption.Path, caption.Role = []int{2, parent}, "generic"
		if got := Choose(Wanted{Name: "Express"}, []Candidate{radio, caption}, mask); len(got) != want || got[0].Role != "radio" {
			t.Errorf("with the caption in box %d: got %v", parent, got)
		}
	}
}
