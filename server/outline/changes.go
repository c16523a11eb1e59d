package outline

import (
	"fmt"
	"slices"

	"diwall/server/browser/page"
)

const (
	// mostGoneLines are named; a model needs little of what is no longer there.
	mostGoneLines = 8
	longestGone   = 80
)

// Changes words what a gesture changed within room bytes: "+" new, "~" altered, "-" gone. It returns the lines that
// thereby count as shown, and whether some did not fit.
func Changes(changes *page.Changes, isByName bool, mask Mask, room int) (texts []string, shown []page.Line, cut bool) {
	gone := goneLines(changes.Gone, mask)
	room -= cost(gone)
	texts, shown = []string{}, changes.Same
	var lines []placed
	for at, change := range changes.Lines {
		if isByName && change.OnlyMark {
			change.Mark = 0 // The model is not told what the mark stands for now, so it cannot use it.
			shown = append(shown, change.Line)
		} else {
			lines = append(lines, placed{at, mask.line(change.Line), change.Line})
		}
	}
	worded, end := lines, len(changes.Lines)
	if isByName {
		worded = byName(lines)
	}
	for _, each := range worded {
		sign := "+ "
		if changes.Lines[each.index].IsAltered {
			sign = "~ "
		}
		for _, text := range treeLines(each.line) {
			if room -= cost(sign + text); room < 0 {
				end = min(end, each.index)
				break
			}
			texts = append(texts, sign+text)
		}
	}
	for _, each := range lines {
		if each.index < end {
			shown = append(shown, each.original)
		}
	}
	return append(texts, gone...), shown, end < len(changes.Lines)
}

func goneLines(gone []page.Line, mask Mask) (texts []string) {
	gone = slices.DeleteFunc(gone, func(line page.Line) bool { return line.Role == "listitem" || line.Role == "note" })
	for _, line := range gone[:min(len(gone), mostGoneLines)] {
		line = mask.line(line)
		line.Name, line.Value, line.States, line.Depth = Shorten(line.Name, longestGone), "", nil, 0
		texts = append(texts, "- "+treeLines(line)[0])
	}
	if more := len(gone) - mostGoneLines; more > 0 {
		texts = append(texts, fmt.Sprintf("- (%d more lines)", more))
	}
	return texts
}
