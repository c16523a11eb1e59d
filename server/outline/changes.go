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
func Changes(changes *page.Changes, mask Mask, room int) (texts []string, shown []page.Line, cut bool) {
	gone := goneLines(changes.Gone, mask)
	room -= cost(gone)
	texts, shown = []string{}, changes.Same
	for at, line := range changes.Lines {
		sign := "+ "
		if changes.Altered[at] {
			sign = "~ "
		}
		for _, text := range treeLines(mask.line(line)) {
			if room -= cost(sign + text); room < 0 {
				return append(texts, gone...), shown, true
			}
			texts = append(texts, sign+text)
		}
		shown = append(shown, line)
	}
	return append(texts, gone...), shown, false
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
