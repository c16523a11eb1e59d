package outline

import (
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
		isOutOfUse := each.line.Role == "option" && slices.Contains(each.line.States, "disabled")
		if !isOutOfUse && !isWrapper(lines, at) && !repeatsItsText(each.line, above[at]) {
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
	line.Hint = ""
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
			return state != "collapsed" && state != "current" && (state != "selected" || !isInChosenList(lines, at))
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

// isInChosenList reports whether the line is an option of a list whose value tells which is selected.
func isInChosenList(lines []placed, at int) bool {
	for at > 0 && lines[at].line.Role == "option" {
		at--
	}
	return lines[at].line.Role == "combobox" && lines[at].line.Value != ""
}

// withLittleText keeps the start of each text, and the first few of the rows that offer the same.
func withLittleText(lines []placed) []placed {
	lines = slices.Clone(lines)
	above := ancestry(lines)
	isSurplus := make([]bool, len(lines))
	alike, last := 0, []string(nil)
	for at := range lines {
		line := &lines[at].line
		switch {
		case line.Role == "row":
			roles := rolesBeneath(lines, at)
			// A table may lay out a form, each of whose fields matters.
			if alike++; !slices.Equal(roles, last) || slices.ContainsFunc(roles, isEntryField) {
				alike = 1
			}
			last = roles
		case !hasRole(above[at], "row"):
			alike = 0
		}
		if line.Role == "text" && !hasRole(above[at], newsRoles...) {
			line.Name = Shorten(line.Name, longestOfferedText)
		}
		isSurplus[at] = alike > mostOfferedRows
	}
	return replaceRuns(lines, func(at int) bool { return isSurplus[at] }, func(run []placed) []placed {
		return []placed{standIn(run, "(more such rows: search with contains)")}
	})
}

func isEntryField(role string) bool {
	return role == "textbox" || role == "combobox" || role == "spinbutton" || role == "radio"
}

// rolesBeneath returns the kinds of line beneath one, sorted.
func rolesBeneath(lines []placed, at int) (roles []string) {
	for _, each := range lines[at+1:] {
		if each.line.Depth <= lines[at].line.Depth {
			break
		}
		roles = append(roles, each.line.Role)
	}
	slices.Sort(roles)
	return slices.Compact(roles)
}
