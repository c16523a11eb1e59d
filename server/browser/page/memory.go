package page

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"diwall/server/fault"
)

const (
	keptReadings     = 8
	highestFirstMark = 800
	// keptSightings bounds a mark's history, which grows only when the element changes.
	keptSightings = 64
	// mostKnownLines bounds what is remembered of a long-lived page; past it, lines in view are reported as new once more.
	mostKnownLines = 20_000
)

// memory is what the model has been shown of a tab's present page.
type memory struct {
	page  *Document
	facts Facts
	// Snapshots are numbered through the tab's life; those from firstSnapshot on are of this page.
	firstSnapshot, snapshot int
	nextMark, walks         int
	marks                   map[int]*markHistory
	// known lines were shown. Passed ones only came into view as a gesture scrolled to its target.
	known, passed map[lineKey]Line
	// knownBefore are the known lines of the page before this one.
	knownBefore map[lineKey]Line
	// skipped lines were in view when a search left them out. wasViewTold says that the view was shown or skipped.
	skipped     map[lineKey]Line
	wasViewTold bool
	earlier     earlierPages
	// latest are the lines of the latest snapshot.
	latest []Line
	// untoldSteps counts the steps begun since the last snapshot.
	untoldSteps  int
	readings     map[int]*Reading
	readingCount int
}

type lineKey struct {
	document *Document
	id       int
}

type markHistory struct {
	document  *Document
	sightings []sighting
}

// sighting is what a marked element was, from a snapshot on.
type sighting struct {
	snapshot int
	identity uint32
}

// enter numbers a new page's marks on from the last one's, so that a mark which comes without its snapshot does not
// name something on the next page. They start again before they grow long.
func (m *memory) enter(page *Document) {
	if m.page == page {
		return
	}
	if m.nextMark == 0 || m.nextMark > highestFirstMark {
		m.nextMark = 1
	}
	m.earlier.add(m.facts.URL, m.known)
	*m = memory{
		page: page, firstSnapshot: m.snapshot + 1, snapshot: m.snapshot, earlier: m.earlier,
		nextMark: m.nextMark, walks: m.walks, readingCount: m.readingCount, knownBefore: m.known,
		marks: map[int]*markHistory{}, known: map[lineKey]Line{}, readings: map[int]*Reading{},
	}
}

// BeginStep counts a step that may change the page.
func (fs *Frames) BeginStep() { fs.memory.untoldSteps++ }

// Seen reports whether the model has had a snapshot of this document.
func (d *Document) Seen() bool {
	m := &d.frames.memory
	return m.page == d && m.snapshot >= m.firstSnapshot
}

// Snapshot records that the model is shown these lines, and returns the id under which it may act on their marks.
func (d *Document) Snapshot(shown []Line) string {
	m := &d.frames.memory
	m.enter(d)
	m.snapshot++
	m.untoldSteps, m.latest = 0, shown
	if len(m.known) > mostKnownLines {
		clear(m.known)
	}
	for _, line := range shown {
		m.known[line.key()] = line
		if line.Mark != 0 {
			m.sight(line)
		}
	}
	return d.latestSnapshot()
}

func (d *Document) latestSnapshot() string {
	return fmt.Sprintf("%ss%d", d.frames.setting.TabID, d.frames.memory.snapshot)
}

// Holds reports whether the line was read in this top document or one of its frames, and that one is still there.
func (d *Document) Holds(line Line) bool { return d.frames.memory.page == d && !line.document.Gone() }

// HasJustShown reports whether the latest snapshot holds the line.
func (d *Document) HasJustShown(line Line) bool {
	return slices.ContainsFunc(d.frames.memory.latest, func(shown Line) bool { return shown.key() == line.key() })
}

// hasShown reports whether the model was shown the line, with these words, on this page or the one before.
func (m *memory) hasShown(line Line) bool {
	return m.known[line.key()].Name == line.Name || m.knownBefore[line.key()].Name == line.Name
}

func (l Line) key() lineKey { return lineKey{l.document, l.ID} }

func (m *memory) sight(line Line) {
	history := m.marks[line.Mark]
	if history == nil {
		history = &markHistory{document: line.document}
		m.marks[line.Mark] = history
	}
	if count := len(history.sightings); count == 0 || history.sightings[count-1].identity != line.Identity {
		history.sightings = append(history.sightings[max(0, count-keptSightings+1):], sighting{m.snapshot, line.Identity})
	}
}

// Locate returns the element that a mark named in a snapshot, or without one in the latest. It does not touch the page.
func (d *Document) Locate(snapshotID string, mark int) (*Element, error) {
	m := &d.frames.memory
	snapshotID = cmp.Or(snapshotID, d.latestSnapshot())
	number, isOurs := strings.CutPrefix(snapshotID, d.frames.setting.TabID+"s")
	snapshot, err := strconv.Atoi(number)
	if !isOurs || err != nil || m.page != d || snapshot < m.firstSnapshot || snapshot > m.snapshot {
		return nil, fault.New(fault.SnapshotStale, "That snapshot is not of the page that this tab shows now. Observe the tab again.")
	}
	history := m.marks[mark]
	if history == nil || history.document.Gone() {
		return nil, fault.New(fault.ElementStale, "No element of this page has mark %d. Observe the tab again and use a fresh mark.", mark)
	}
	seen := history.sightings[0]
	for _, later := range history.sightings {
		if later.snapshot <= snapshot {
			seen = later
		}
	}
	return &Element{document: history.document, aim: aim{Mark: mark, Identity: seen.identity}}, nil
}

// Position is a place in a reading: a line, and a piece of it where it is too long for one result.
type Position struct{ Line, Piece int }

// Cursor keeps the reading and names a place in it.
func (r *Reading) Cursor(at Position) string {
	m := &r.Page.frames.memory
	number := m.readingCount + 1
	for kept, reading := range m.readings {
		if reading == r {
			number = kept
		}
	}
	m.readings[number], m.readingCount = r, max(number, m.readingCount)
	delete(m.readings, m.readingCount-keptReadings)
	return fmt.Sprintf("c%d.%d.%d", number, at.Line, at.Piece)
}

// Resume returns the reading and the place that a cursor names.
func (d *Document) Resume(cursor string) (*Reading, Position, error) {
	var number int
	var at Position
	if _, err := fmt.Sscanf(cursor, "c%d.%d.%d", &number, &at.Line, &at.Piece); err != nil || slices.Min([]int{at.Line, at.Piece}) < 0 {
		return nil, at, fault.New(fault.InvalidArguments, "cursor must be a server.next_cursor of this tab.")
	}
	m := &d.frames.memory
	if reading := m.readings[number]; m.page == d && reading != nil && at.Line <= len(reading.lines) {
		return reading, at, nil
	}
	return nil, at, fault.New(fault.SnapshotStale, "That cursor is too old, or of a page that the tab has left. Read the tab again without it.")
}
