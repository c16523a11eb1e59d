package outline

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diwall/server/browser/page"
)

// sketch reads lines such as " link Home", separated by commas. Controls get marks in their order.
func sketch(text string) (lines []placed) {
	mark := 0
	for at, each := range strings.Split(text, ",") {
		words := strings.TrimLeft(each, " ")
		line := page.Line{Depth: len(each) - len(words)}
		line.Role, line.Name, _ = strings.Cut(words, " ")
		if slices.Contains(strings.Fields("link button textbox generic option combobox"), line.Role) {
			mark++
			line.Mark = mark
		}
		lines = append(lines, placed{at, line, line})
	}
	return lines
}

func TestWhatABriefPageLeavesOut(t *testing.T) {
	elsewhere := page.Familiarity{Before: true, Elsewhere: true}
	reloaded := page.Familiarity{Before: true, BeforeReload: true}
	for _, row := range []struct {
		about string
		brief Brief
		// known holds for every line but those called New.
		known       page.Familiarity
		lines, want string
	}{
		{"a menu without a landmark", Brief{}, elsewhere,
			"link A,link B,link C,text Saved", `(as before: "A" to "C"),text "Saved"`},
		{"the same page's own links", Brief{}, reloaded, "link A,link B,link C", `[1] link "A",[2] link "B",[3] link "C"`},
		{"a landmark on the same page", Brief{}, reloaded, "navigation, link A, text B, link C, link D", `(as before: "A" to "D")`},
		{"a new entry keeps its parent", Brief{}, elsewhere,
			"link A,link B,link C,link D, link New", `(as before: "A" to "C"),[4] link "D", [5] link "New"`},
		{"a dialog", Brief{}, elsewhere, "dialog, button A, button B, button C", `dialog, [1] button "A", [2] button "B", [3] button "C"`},
		{"a new row's buttons", Brief{AfterGesture: true}, reloaded,
			"row New, link A, link B, link C", `row "New", [1] link "A", [2] link "B", [3] link "C"`},
		{"a reloaded form", Brief{AfterGesture: true}, reloaded,
			"text Saved,form, textbox A, textbox B, textbox C, textbox New", `text "Saved",(as before: "A" to "C"), [4] textbox "New"`},
		{"what a search has left", Brief{AfterGesture: true},
			page.Familiarity{Before: true, Elsewhere: true, BeforeReload: true, WithOtherQuery: true},
			"navigation, link A, link B, link C,link D,link E,link F", `(as before: "A" to "C"),[4] link "D",[5] link "E",[6] link "F"`},
		{"nameless lines", Brief{}, page.Familiarity{}, "group, generic, generic, generic", ` [1] [2] [3] generic`},
		{"by name", Brief{ByName: true}, page.Familiarity{},
			`link A,listitem, link B"],row C D, link C, button E`, `links "A | B\"]",row "C D", [4] button "E"`},
		{"offers", Brief{ByName: true, Offers: true}, page.Familiarity{}, "row 1,row 2,row 3,row 4,row 5,row 6,row 7, textbox A",
			`row "1",row "2",row "3",row "4",(more such rows: search with contains),row "7", [1] textbox "A"`},
	} {
		familiarity := func(line page.Line) page.Familiarity {
			if line.Name == "New" {
				return page.Familiarity{}
			}
			return row.known
		}
		var got []string
		for _, each := range row.brief.condense(sketch(row.lines), familiarity) {
			got = append(got, treeLines(each.line)...)
		}
		if diff := cmp.Diff(strings.Split(row.want, ","), got); diff != "" {
			t.Errorf("%s: %s", row.about, diff)
		}
	}
}
