package outline

import "diwall/server/browser/page"

const longestSurrounding = 100

// Candidate words one of several things with the same name: `[12] button "Open" in "Invoice 7 | paid"`.
func Candidate(line page.Line, surroundings []string, mask Mask) string {
	text := treeLines(mask.line(line))[0]
	for _, words := range surroundings {
		text += " in " + quote(Shorten(mask(printable(words)), longestSurrounding))
	}
	return text
}
