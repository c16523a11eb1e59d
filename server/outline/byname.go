package outline

import (
	"fmt"
	"slices"
	"strings"

	"diwall/server/browser/page"
)

const (
	mostListedNames    = 40
	longestListedName  = 80
	longestOfferedText = 60
	mostOfferedRows    = 4
)

// byName words lines for a model that gives names. Fields keep their lines; what only wraps or repeats is left out.
func byName(lines []placed) []placed {
	above := ancestry(lines)
	var kept []placed
	for at, each := range lines {
		if !isWrapper(lines, at) && !repeatsItsText(each.line, above[at]) {
			kept = append(kept, each)
		}
	}
	for _, role := range []string{"link", "button", "option", "menuitem", "tab"} {
		kept = joinNames(kept, role)
	}
	return kept
}

func isWrapper(lines []placed, at int) bool {
	line := lines[at].line
	isPlain := slices.Contains([]string{"listitem", "group", "generic", "form", "table"}, line.Role)
	return isPlain && isNameless(line) && hasChildren(lines, at)
}

// repeatsItsText reports whether a link's words are already in its row or sentence.
func repeatsItsText(line page.Line, above []page.Line) bool {
	if line.Role != "link" || line.Name == "" || len(line.States) > 0 || len(above) == 0 {
		return false
	}
	parent := above[len(above)-1]
	return (parent.Role == "row" || parent.Role == "text") && strings.Contains(parent.Name, line.Name)
}

// joinNames makes one line of neighbours with a role: `links "Home | Posts | Media"`.
func joinNames(lines []placed, role string) []placed {
	isListed := func(at int) bool {
		line := lines[at].line
		tellsMore := slices.ContainsFunc(line.States, func(state string) bool {
			return state != "collapsed" && state != "current" && (state != "selected" || role != "option")
		})
		isHead := hasChildren(lines, at) && lines[at+1].line.Role != role
		return line.Role == role && line.Name != "" && line.Value == "" && !tellsMore && !isHead
	}
	return replaceRuns(lines, isListed, func(run []placed) []placed {
		if len(run) == 1 {
			return run
		}
		var joined []placed
		for part := range slices.Chunk(run, mostListedNames) {
			var names []string
			for _, each := range part {
				if name := Shorten(each.line.Name, longestListedName); !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
			joined = append(joined, standIn(part, role+"s "+quote(strings.Join(names, " | "))))
		}
		return joined
	})
}

// withLittleText keeps the start of each text, and the first rows of each table.
func withLittleText(lines []placed) []placed {
	lines = slices.Clone(lines)
	above, rows := ancestry(lines), 0
	isSurplus := make([]bool, len(lines))
	for at := range lines {
		line := &lines[at].line
		switch {
		case line.Role == "row":
			rows++
		case !hasRole(above[at], "row"):
			rows = 0
		}
		if line.Role == "text" && !hasRole(above[at], newsRoles...) {
			line.Name = Shorten(line.Name, longestOfferedText)
		}
		isSurplus[at] = rows > mostOfferedRows && isLikeEarlierRow(lines, at)
	}
	return replaceRuns(lines, func(at int) bool { return isSurplus[at] }, func(run []placed) []placed {
		return []placed{standIn(run, fmt.Sprintf("(%d lines of more rows: search with contains)", len(run)))}
	})
}

// isLikeEarlierRow is false for a field and its row, since a table may lay out a form.
func isLikeEarlierRow(lines []placed, at int) bool {
	for lines[at].line.Role != "row" {
		at--
	}
	for _, each := range lines[at+1:] {
		if each.line.Depth <= lines[at].line.Depth {
			break
		}
		if slices.Contains([]string{"textbox", "combobox", "spinbutton", "radio"}, each.line.Role) {
			return false
		}
	}
	return true
}
