package page

import (
	"cmp"
	"context"
	"slices"
	"time"

	"diwall/server/fault"
)

const (
	// batchBytes is about what one default result holds.
	batchBytes = 12_000
	// MaxFrames bounds the frames that one reading enters.
	MaxFrames = 100
	// FrameTimeout is how long a frame that hangs may delay work on the rest of the page.
	FrameTimeout = 2 * time.Second
)

// Line is one line of a page. Its texts are the page's own, not yet masked by the host.
type Line struct {
	ID, Depth, Mark, Level int
	Role, Name, Value      string
	// Hint is what the markup suggests of a control that has no name.
	Hint     string
	States   []string
	Identity uint32
	// Item is shared by the lines of the row or item in which a search found something.
	Item int
	// Band is "below" or "above" for what was put off because it is out of view.
	Band   string
	InView bool `json:"in_view"`
	// Group lines only hold the lines beneath them.
	Group bool

	document *Document
}

// Is reports whether the line has that role. A link that is a whole heading has both.
func (l Line) Is(role string) bool {
	return l.Role == role || role == "heading" && slices.Contains(l.States, role)
}

// Query narrows or shapes a reading.
type Query struct {
	Region   string `json:"region,omitempty"`
	Contains string `json:"contains,omitempty"`
	Markdown bool   `json:"markdown,omitempty"`
	// NoAddresses leaves a link in Markdown as its words alone.
	NoAddresses bool `json:"no_addresses,omitempty"`
	// Scope is "view" or "changed" for the two halves of finding what a gesture changed, or "passed" for the view without its layers.
	Scope string `json:"scope,omitempty"`
	// BatchBytes is about how much is fetched at a time, if less than a default result is wanted.
	BatchBytes int `json:"-"`
}

// Facts describe a top document.
type Facts struct {
	URL, Title  string
	ContentType string `json:"content_type"`
	Viewport    Viewport
}

// Viewport is the visible part of a page, in CSS pixels.
type Viewport struct {
	Width      int `json:"width"`
	Height     int `json:"height"`
	ScrollY    int `json:"scroll_y"`
	PageHeight int `json:"page_height"`
}

// Reading is a page's lines, admitted frames included, fetched as they are asked for.
type Reading struct {
	Page  *Document
	Facts Facts
	Query Query
	// Hidden counts the pieces left out so far because a person cannot see them.
	Hidden int
	// Bounded says that frames or depth past the limits were left out.
	Bounded bool

	lines []Line
	// changedElsewhere says that a reading of the view leaves something for the scope "changed".
	changedElsewhere bool
	// sources are the documents being read, the innermost frame last; later, the frames whose rest is out of view.
	sources, later []*source
	frames         int
}

// source is one walk in one document.
type source struct {
	document *Document
	walk     int
	// frame is the line of the frame that shows the document.
	frame         *Line
	buffered      []Line
	started, done bool
	postponed     bool
	hidden        int
	batches       int
}

// Read starts to read a top document that the gate has admitted.
func (d *Document) Read(ctx context.Context, query Query) (*Reading, error) {
	d.frames.memory.enter(d)
	top := d.frames.newSource(d, nil)
	reading := &Reading{Page: d, Query: query, sources: []*source{top}}
	return reading, reading.fetch(ctx, top)
}

func (fs *Frames) newSource(document *Document, frame *Line) *source {
	fs.memory.walks++
	return &source{document: document, walk: fs.memory.walks, frame: frame}
}

// Line returns the line at an index, or false past the end. A line whose frame is no longer admitted comes back blank.
func (r *Reading) Line(ctx context.Context, index int, admits Admits) (Line, bool, error) {
	for index >= len(r.lines) {
		if len(r.sources) == 0 && len(r.later) == 0 {
			return Line{}, false, nil
		}
		if err := r.advance(ctx, admits); err != nil {
			return Line{}, false, err
		}
	}
	line := r.lines[index]
	if line.document != r.Page && !line.document.admitted(admits) {
		return Line{}, true, nil
	}
	return line, true, nil
}

// advance takes one step: it adds a line, fetches a batch, or leaves a source.
func (r *Reading) advance(ctx context.Context, admits Admits) error {
	if len(r.sources) == 0 {
		r.sources, r.later = []*source{r.later[0]}, r.later[1:]
		again := *r.sources[0].frame
		again.Band, again.Group = "below", true
		r.lines = append(r.lines, again)
	}
	current := r.sources[len(r.sources)-1]
	switch {
	case len(current.buffered) == 0 && current.done:
		r.sources = r.sources[:len(r.sources)-1]
	case len(current.buffered) == 0:
		return r.fetchOrSkip(ctx, current)
	case current.frame != nil && !current.postponed && current.frame.Band == "" && current.buffered[0].Band != "":
		current.postponed = true
		r.sources, r.later = r.sources[:len(r.sources)-1], append(r.later, current)
	default:
		r.add(ctx, current, admits)
	}
	return nil
}

func (r *Reading) add(ctx context.Context, from *source, admits Admits) {
	line := from.buffered[0]
	from.buffered = from.buffered[1:]
	line.document = from.document
	if frame := from.frame; frame != nil {
		line.Depth += frame.Depth + 1
		line.InView = line.InView && frame.InView
		if line.Band = frame.Band; from.postponed {
			line.Band = "below"
		}
	}
	if line.Role == "iframe" {
		r.enterFrame(ctx, &line, admits)
	}
	r.lines = append(r.lines, line)
}

func (r *Reading) enterFrame(ctx context.Context, line *Line, admits Admits) {
	if r.frames++; r.frames > MaxFrames {
		r.Bounded = true
		return
	}
	inner := line.document.childDocument(ctx, line.ID, admits)
	line.States = []string{inner.site.Origin.String()}
	if inner.document == nil {
		line.States = append(line.States, "not admitted")
		return
	}
	line.Group = true
	r.sources = append(r.sources, r.Page.frames.newSource(inner.document, line))
}

// fetchOrSkip lets a frame that hangs or goes away cost its own lines only.
func (r *Reading) fetchOrSkip(ctx context.Context, from *source) error {
	if from.frame == nil {
		return r.fetch(ctx, from)
	}
	ctx, cancel := context.WithTimeout(ctx, FrameTimeout)
	defer cancel()
	if r.fetch(ctx, from) != nil {
		from.done = true
		from.buffered = []Line{{Role: "note", Name: "this frame could not be read"}}
	}
	return nil
}

// nextBudget returns the size of the next batch. The first often falls just short of filling a result, since its lines
// are tidied afterwards, and a second whole one would double the work.
func (s *source) nextBudget(query Query) int {
	const topUps = 2
	budget, isPaged := cmp.Or(query.BatchBytes, batchBytes), query.Scope == "" && query.Contains == ""
	if s.batches++; isPaged && s.batches > 1 && s.batches <= 1+topUps {
		return budget / 5
	}
	return budget
}

func (r *Reading) fetch(ctx context.Context, from *source) error {
	memory := &r.Page.frames.memory
	if memory.page != r.Page {
		return fault.New(fault.SnapshotStale, "That cursor belongs to a page that the tab has left. Read the tab again.")
	}
	query := r.Query
	if from.frame != nil {
		query.Region = ""
	}
	if !from.started && query.Scope != "changed" {
		if err := from.document.prepare(ctx); err != nil {
			return err
		}
	}
	var batch struct {
		Lines     []Line
		More      bool
		Hidden    int
		TooDeep   bool `json:"too_deep"`
		NextMark  int  `json:"next_mark"`
		Secrets   []string
		Page      Facts
		Messages  []Line
		Elsewhere bool `json:"changed_elsewhere"`
	}
	err := from.document.call(ctx, "read", struct {
		Query
		Walk     int  `json:"walk"`
		Resume   bool `json:"resume"`
		Budget   int  `json:"budget"`
		NextMark int  `json:"next_mark"`
	}{query, from.walk, from.started, from.nextBudget(query), memory.nextMark}, &batch)
	if err != nil {
		memory.nextMark += batchBytes // The page may have given out marks before the call was lost.
		return err
	}
	from.document.learn(batch.Secrets)
	from.document.notePassedMessages(batch.Messages)
	memory.nextMark = batch.NextMark
	r.Hidden += batch.Hidden - from.hidden
	r.Bounded = r.Bounded || batch.TooDeep
	from.buffered, from.started, from.done, from.hidden = batch.Lines, true, !batch.More, batch.Hidden
	if from.frame == nil {
		r.Facts, memory.facts, r.changedElsewhere = batch.Page, batch.Page, batch.Elsewhere
	}
	return nil
}

// Texts returns all the text of each document that answers, for finding secrets in. None of it is for the model.
func (fs *Frames) Texts(ctx context.Context) (texts []string) {
	for _, document := range fs.Documents() {
		var text string
		if document.callUnlessLeaving(ctx, "allText", nil, &text) == nil {
			texts = append(texts, text)
		}
	}
	return texts
}
