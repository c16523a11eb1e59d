package page

import (
	"cmp"
	"context"
	"slices"
)

// mostChangedLines is more than a result can hold.
const mostChangedLines = 1000

// Changes is how a page differs from what the model has been shown.
type Changes struct {
	Facts Facts
	// Moved says that the address or the title is not what it was at the last reading.
	Moved bool
	// Lines are in the page's order.
	Lines []Change
	Gone  []Line
	// Same are lines that say what others said before a re-render. They need no mention but count as shown.
	Same []Line
}

// Change is a line that is new or altered.
type Change struct {
	Line
	IsAltered bool
	// OnlyMark says that its words are as before: it has a new mark, or its mark now stands in another row.
	OnlyMark bool
}

// Changes reads what is in view and what the last gesture touched elsewhere, and compares it with what was shown.
func (d *Document) Changes(ctx context.Context, admits Admits) (*Changes, error) {
	changes, present := &Changes{}, map[lineKey]bool{}
	before := d.frames.memory.facts
	compare := func(line Line) {
		if !present[line.key()] {
			present[line.key()] = true
			changes.compare(line, &d.frames.memory)
		}
	}
	view, err := d.eachLine(ctx, "view", admits, compare)
	if err == nil && view.changedElsewhere {
		_, err = d.eachLine(ctx, "changed", admits, compare)
	}
	if err != nil {
		return nil, err
	}
	changes.Facts = d.frames.memory.facts
	changes.Moved = before.URL != changes.Facts.URL || before.Title != changes.Facts.Title
	changes.Gone = d.takeGone(ctx, present, admits)
	changes.cancelRerenders()
	return changes, nil
}

func (d *Document) eachLine(ctx context.Context, scope string, admits Admits, visit func(Line)) (*Reading, error) {
	reading, err := d.Read(ctx, Query{Scope: scope})
	for index := 0; err == nil && index < mostChangedLines; index++ {
		line, ok, err := reading.Line(ctx, index, admits)
		if !ok {
			return reading, err
		}
		if line.document != nil {
			visit(line)
		}
	}
	return reading, err
}

// notePassed takes the view that a gesture scrolled to as no news. After an earlier step of the same call it may be some.
func (e *Element) notePassed(ctx context.Context) {
	m, vetted := &e.document.frames.memory, e.document.Sites()
	if m.untoldSteps > 1 {
		return
	}
	facts := m.facts
	m.passed = map[lineKey]Line{}
	admits := func(site Site) bool { return slices.Contains(vetted, site) }
	// What is not read counts as new.
	_, _ = m.page.eachLine(ctx, "passed", admits, func(line Line) { m.passed[line.key()] = line })
	m.facts = facts
}

func (c *Changes) compare(line Line, m *memory) {
	before, wasShown := m.known[line.key()]
	for _, untold := range []map[lineKey]Line{m.passed, m.skipped} {
		if was, isThere := untold[line.key()]; !wasShown && isThere && saysTheSame(was, line) {
			return
		}
	}
	if isSame := wasShown && saysTheSame(before, line); !isSame || before.Identity != line.Identity {
		c.Lines = append(c.Lines, Change{line, wasShown, isSame})
	}
}

func saysTheSame(a, b Line) bool {
	return a.Role == b.Role && a.Name == b.Name && a.Value == b.Value && slices.Equal(a.States, b.States)
}

// takeGone forgets the shown lines that can no longer be seen, and returns those that may be mentioned.
func (d *Document) takeGone(ctx context.Context, present map[lineKey]bool, admits Admits) (gone []Line) {
	known := d.frames.memory.known
	missing := map[*Document][]int{}
	for key := range known {
		if !present[key] {
			missing[key.document] = append(missing[key.document], key.id)
		}
	}
	for document, ids := range missing {
		readable := document.admitted(admits)
		ctx, cancel := context.WithTimeout(ctx, FrameTimeout)
		if readable && document.call(ctx, "goneLines", map[string][]int{"ids": ids}, &ids) != nil {
			ids = nil
		}
		cancel()
		for _, id := range ids {
			if key := (lineKey{document, id}); readable {
				gone = append(gone, known[key])
			}
			delete(known, lineKey{document, id})
		}
	}
	slices.SortFunc(gone, func(a, b Line) int { return cmp.Compare(max(a.ID, -a.ID), max(b.ID, -b.ID)) })
	return gone
}

// cancelRerenders drops a gone line that a new one repeats. The new one is still told if it has a mark, which is new.
func (c *Changes) cancelRerenders() {
	type words struct{ role, name, value string }
	gone := map[words][]int{}
	for at, line := range c.Gone {
		key := words{line.Role, line.Name, line.Value}
		gone[key] = append(gone[key], at)
	}
	lines := c.Lines[:0]
	for at, line := range c.Lines {
		key := words{line.Role, line.Name, line.Value}
		if twins := gone[key]; !line.IsAltered && len(twins) > 0 {
			line.OnlyMark = slices.Equal(line.States, c.Gone[twins[0]].States)
			c.Gone[twins[0]], gone[key] = Line{}, twins[1:]
			// A row or heading stays where it introduces controls with new marks.
			if line.Mark == 0 && (at+1 == len(c.Lines) || c.Lines[at+1].Mark == 0) {
				c.Same = append(c.Same, line.Line)
				continue
			}
		}
		lines = append(lines, line)
	}
	c.Lines = lines
	c.Gone = slices.DeleteFunc(c.Gone, func(line Line) bool { return line.document == nil })
}
