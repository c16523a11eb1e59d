package outline

import (
	"fmt"
	"slices"
	"strings"

	"diwall/server/browser/page"
)

const (
	// fewestFolded is how many controls or rows make a run worth its note.
	fewestFolded = 3
	// longestMessage is the length up to which a text may be the page's answer to a gesture, such as "Saved".
	longestMessage    = 120
	longestFoldedName = 30
)

var (
	// barRoles hold what a site puts around each of its pages.
	barRoles = strings.Fields("banner navigation complementary contentinfo menubar toolbar search")
	// entryRoles are what such a bar is made of where no landmark tells.
	entryRoles = strings.Fields("link button menu menuitem tab treeitem tablist tree listitem group generic img searchbox")
	// newsRoles hold what matters each time that it is said.
	newsRoles = strings.Fields("alert status dialog alertdialog log")
)

// fold makes one line of each menu, toolbar, side bar or footer that the tab has shown before. Where a gesture has
// loaded a page again, it does the same to fields that are as they were.
func fold(lines []placed, familiarity func(page.Line) page.Familiarity, afterGesture bool) []placed {
	above := ancestry(lines)
	folds := make([]bool, len(lines))
	for at, each := range lines {
		known, path := familiarity(each.original), append(slices.Clip(above[at]), each.line)
		// A row's buttons are the same in every row, and go only with their row.
		isInNewRow := hasRole(above[at], "row", "article") && !folds[at-1]
		// A list that is made of plain boxes shows what a search found by its links alone.
		mayBeFound := known.WithOtherQuery && hasRole(path, "link") && !hasRole(path, barRoles...) && !hasRole(path, "menu")
		folds[at] = !hasRole(path, newsRoles...) && !isInNewRow && !mayBeFound &&
			(isRepeatedBar(path, known) || afterGesture && isUnchanged(path, known))
	}
	// A line stays if the next one beneath it does, and a row if any does, as it tells where that is.
	for at := len(lines) - 2; at >= 0; at-- {
		for inner := at + 1; inner < len(lines) && lines[inner].line.Depth > lines[at].line.Depth; inner++ {
			if folds[at] = folds[at] && folds[inner]; lines[at].line.Role != "row" {
				break
			}
		}
	}
	return replaceRuns(lines, func(at int) bool { return folds[at] }, noteOfRun)
}

// isRepeatedBar judges the last line of a path.
func isRepeatedBar(path []page.Line, known page.Familiarity) bool {
	if hasRole(path, barRoles...) {
		return known.Before
	}
	line := path[len(path)-1]
	isPartOfControl := line.Role == "text" && hasRole(path, "link", "button", "menu")
	return known.Elsewhere && !hasRole(path, "form", "row", "article") && (isPartOfControl || slices.Contains(entryRoles, line.Role))
}

func isUnchanged(path []page.Line, known page.Familiarity) bool {
	line := path[len(path)-1]
	mayBeMessage := line.Role == "text" && len(line.Name) <= longestMessage && !hasRole(path, "form")
	// After a search or a filter, which items remain is the answer, though each was there before.
	isItem := hasRole(path, "row", "article", "listitem")
	return known.BeforeReload && !mayBeMessage && !isItem && line.Role != "heading"
}

// noteOfRun names the run's first and last control or row, so that the model knows which it is.
func noteOfRun(run []placed) []placed {
	var names []string
	for _, each := range run {
		if line := each.line; line.Name != "" && (line.Mark != 0 || line.Role == "row") {
			names = append(names, quote(Shorten(line.Name, longestFoldedName)))
		}
	}
	if len(names) < fewestFolded {
		return run
	}
	return []placed{standIn(run, fmt.Sprintf("(as before: %s to %s)", names[0], names[len(names)-1]))}
}
