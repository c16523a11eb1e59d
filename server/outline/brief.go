package outline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"diwall/server/browser/page"
)

// Brief says how a new page is shortened. It stops at the end of the view, unless the whole page is short, and what the
// tab's earlier pages showed is folded.
type Brief struct {
	// AfterGesture lets a page that has loaded again say only what differs.
	AfterGesture bool
	// ByName is for a model that gives names: links and options go without their marks.
	ByName bool
	// Offers is for a name that was not found: the controls of the whole page, and little of its text.
	Offers bool
}

// What a brief page reads beyond the view, in bytes of lines before any is folded.
const (
	shortPageBytes   = 6000
	shortByNameBytes = 3000
	offersBytes      = 24_000
	// mostOfferedBytes is what the result then holds of them.
	mostOfferedBytes = 4000
)

// Reach returns how many bytes of lines are worth reading, unless the view has more.
func (b Brief) Reach() int {
	switch {
	case b.Offers:
		return offersBytes
	case b.ByName:
		return shortByNameBytes
	}
	return shortPageBytes
}

// BriefPage fills at most room bytes with the start of a reading.
func (s Source) BriefPage(ctx context.Context, brief Brief, room int) (Page, error) {
	lines, next, err := s.gather(ctx, brief, room)
	if err != nil {
		return Page{}, err
	}
	if brief.Offers {
		room = min(room, mostOfferedBytes)
	}
	writer := newPageWriter(Shape{Tree: true}, page.Position{}, room)
	writer.Next = next
	for _, line := range brief.condense(lines, s.Reading.Familiarity()) {
		if !writer.add(line) {
			break
		}
	}
	// What was folded or joined counts as shown too. Offers drop lines, and those out of view may still be news.
	for _, line := range lines {
		if (writer.Next == nil || line.index < writer.Next.Line) && (!brief.Offers || line.line.Band == "") {
			writer.Shown = append(writer.Shown, line.original)
		}
	}
	return writer.Page, nil
}

// gather returns the lines that a brief page is made of, and where the rest starts.
func (s Source) gather(ctx context.Context, brief Brief, room int) (lines []placed, next *page.Position, err error) {
	size, viewEnd := 0, 0
	err = s.each(ctx, 0, func(line placed) bool {
		if viewEnd == 0 && line.line.Band != "" {
			viewEnd = len(lines)
		}
		if viewEnd > 0 || brief.Offers {
			room = brief.Reach()
		}
		if size > room {
			next = &page.Position{Line: line.index}
			return false
		}
		size += cost(treeLines(line.line)) - len("[]")
		lines = append(lines, line)
		return true
	})
	if viewEnd > 0 && viewEnd < len(lines) && size > room && !brief.Offers {
		return lines[:viewEnd], &page.Position{Line: lines[viewEnd].index}, err
	}
	return lines, next, err
}

func (b Brief) condense(lines []placed, familiarity func(page.Line) page.Familiarity) []placed {
	lines = fold(lines, familiarity, b.AfterGesture)
	if b.Offers {
		lines = withLittleText(lines)
	}
	if b.ByName {
		return byName(lines)
	}
	return joinNameless(slices.DeleteFunc(lines, func(each placed) bool {
		return each.line.Role == "group" && isNameless(each.line) && each.line.Mark == 0
	}))
}

func isNameless(line page.Line) bool {
	return line.Name+line.Value+line.Hint == "" && len(line.States) == 0
}

// joinNameless puts a run of things that have nothing but a mark on one line.
func joinNameless(lines []placed) []placed {
	const fewest = 3
	isBlank := func(at int) bool {
		return lines[at].line.Role == "generic" && isNameless(lines[at].line) && !hasChildren(lines, at)
	}
	return replaceRuns(lines, isBlank, func(run []placed) []placed {
		if len(run) < fewest {
			return run
		}
		var marks strings.Builder
		for _, each := range run {
			fmt.Fprintf(&marks, "[%d] ", each.line.Mark)
		}
		return []placed{standIn(run, marks.String()+"generic")}
	})
}

func hasChildren(lines []placed, at int) bool {
	return at+1 < len(lines) && lines[at+1].line.Depth > lines[at].line.Depth
}

// replaceRuns hands each run of lines that belong, within one band of the page, to replace.
func replaceRuns(lines []placed, belongs func(at int) bool, replace func(run []placed) []placed) (all []placed) {
	for at := 0; at < len(lines); {
		end := at
		for end < len(lines) && belongs(end) && lines[end].line.Band == lines[at].line.Band {
			end++
		}
		if end == at {
			all, at = append(all, lines[at]), at+1
		} else {
			all, at = append(all, replace(lines[at:end:end])...), end
		}
	}
	return all
}

// standIn returns one line that takes the place of a run. Whatever a page wrote must be quoted in the text.
func standIn(run []placed, text string) placed {
	line := page.Line{Role: summaryRole, Name: text, Depth: run[0].line.Depth, Band: run[0].line.Band}
	for _, each := range run {
		line.Depth = min(line.Depth, each.line.Depth)
	}
	return placed{index: run[0].index, line: line}
}

// ancestry returns, for each line, the lines that it stands beneath.
func ancestry(lines []placed) [][]page.Line {
	all := make([][]page.Line, len(lines))
	var open []page.Line
	for at, each := range lines {
		for len(open) > 0 && open[len(open)-1].Depth >= each.line.Depth {
			open = open[:len(open)-1]
		}
		all[at] = open
		open = append(slices.Clip(open), each.line)
	}
	return all
}

func hasRole(lines []page.Line, roles ...string) bool {
	return slices.ContainsFunc(lines, func(line page.Line) bool { return slices.Contains(roles, line.Role) })
}
