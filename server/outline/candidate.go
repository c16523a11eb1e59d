package outline

import "diwall/server/browser/page"

const longestSurrounding = 100

// Candidate words one of several things with the same name: `[12] button "Open" in "Invoice 7 | paid"`.
func Candidate(line page.Line, surroundings []string, mask Mask) string {
	text := Alone(line, mask)
	for _, words := range surroundings {
		text += " in " + quote(Shorten(mask(printable(words)), longestSurrounding))
	}
	return text
}

// Alone words a line outside its tree, and the start only of a long text.
func Alone(line page.Line, mask Mask) string {
	line.Depth = 0
	return treeLines(mask.line(line))[0]
}
