package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"diwall/server/journal"
	"diwall/server/operator/plain"
)

const (
	longestText = 2000
	// longestPause ends a run in a journal whose lines do not name theirs.
	longestPause = 30 * time.Minute
	// longestQueue is how many entries may pass before a question counts as left open.
	longestQueue = 200
)

// entry is one row of a timeline. page.js declares the same fields.
type entry struct {
	Run         int      `json:"run"`
	Time        string   `json:"time"`
	ID          string   `json:"id,omitempty"`
	Event       string   `json:"event,omitempty"`
	Tool        string   `json:"tool,omitempty"`
	Site        string   `json:"site,omitempty"`
	Result      string   `json:"result,omitempty"`
	Kinds       []string `json:"kinds,omitempty"`
	Control     string   `json:"control,omitempty"`
	Amounts     []string `json:"amounts,omitempty"`
	Destination string   `json:"destination,omitempty"`
	Note        string   `json:"note,omitempty"`
	Question    string   `json:"question,omitempty"`
	Answer      string   `json:"answer,omitempty"`
	Locks       []string `json:"locks,omitempty"`
	Rules       []string `json:"rules,omitempty"`
	Files       []file   `json:"files,omitempty"`
}

// run is what one server did on one day.
type run struct {
	Client string `json:"client"`
	Day    string `json:"day"`
	From   string `json:"from"`
	To     string `json:"to"`
	// Counts gives the number of entries by site.
	Counts map[string]counts `json:"counts"`
	Parts  []int             `json:"parts"`

	number int
	latest time.Time
	// queue holds a question whose outcome has not been read, and the entries that came after it.
	queue []entry
}

// The kinds of entry by which the page filters.
const (
	changes   = "changes"
	questions = "questions"
	refusals  = "refusals"
)

type counts struct {
	All       int `json:"all"`
	Changes   int `json:"changes,omitempty"`
	Questions int `json:"questions,omitempty"`
	Refusals  int `json:"refusals,omitempty"`
}

// timeline sorts lines into runs, and joins the line of a question with that of its outcome.
type timeline struct {
	runs    []*run
	current map[runKey]*run
	emit    func(entry, *run)
}

type runKey struct {
	id     string
	client journal.Client
}

func newTimeline(emit func(entry, *run)) timeline {
	return timeline{runs: []*run{}, current: map[runKey]*run{}, emit: emit}
}

func (t *timeline) read(from journal.Line) {
	at, _ := time.Parse(time.RFC3339, from.Time) // Lines without a time gather in the year 1.
	e := entryOf(from)
	in := t.runOf(from, at.Local())
	e.Run, e.Time = in.number, at.Local().Format(time.TimeOnly)
	asked := slices.IndexFunc(in.queue, func(queued entry) bool { return queued.isOpen() && queued.ID == e.ID })
	switch {
	case asked < 0:
		in.queue = append(in.queue, e)
	case e.isOpen(): // The operation asks again, and the journal does not give the first answer.
		in.queue[asked].Result = ""
		in.queue = append(in.queue, e)
	default:
		e.Time, e.Question, e.Kinds = in.queue[asked].Time, in.queue[asked].Question, append(e.Kinds, questions)
		in.queue[asked] = e
	}
	for len(in.queue) > longestQueue || len(in.queue) > 0 && !in.queue[0].isOpen() {
		t.add(in.queue[0])
		in.queue = in.queue[1:]
	}
}

func (e entry) isOpen() bool { return e.Result == journal.ResultRequested }

// finish adds the questions during which a server died, or which are still open, and what followed them.
func (t *timeline) finish() {
	for _, in := range t.runs {
		for _, e := range in.queue {
			t.add(e)
		}
	}
}

func (t *timeline) add(e entry) {
	in := t.runs[e.Run]
	counted := in.Counts[e.Site]
	counted.All++
	for _, kind := range e.Kinds {
		switch kind {
		case changes:
			counted.Changes++
		case questions:
			counted.Questions++
		case refusals:
			counted.Refusals++
		}
	}
	in.Counts[e.Site] = counted
	t.emit(e, in)
}

func (t *timeline) runOf(from journal.Line, at time.Time) *run {
	key, day := runKey{id: from.Run}, at.Format(time.DateOnly)
	if from.Run == "" {
		key.client = from.Client
	}
	found := t.current[key]
	if found == nil || found.Day != day || from.Run == "" && at.Sub(found.latest) > longestPause {
		found = &run{number: len(t.runs), Day: day, From: at.Format("15:04"), Counts: map[string]counts{}}
		t.runs, t.current[key] = append(t.runs, found), found
	}
	if found.Client == "" {
		found.Client = line(from.Client.Name + " " + from.Client.Version)
	}
	found.latest, found.To = at, at.Format("15:04")
	return found
}

func entryOf(from journal.Line) entry {
	e := entry{
		ID: line(from.ID), Event: line(from.Event), Tool: line(from.Tool),
		Site: line(from.Origin), Result: line(from.Result),
		Control: line(from.Control), Amounts: lines(from.Amounts),
		Destination: line(from.Destination), Note: line(from.Intent),
		Question: strings.Join(lines(strings.Split(from.Question, "\n")), "\n"),
		Answer:   line(cmp.Or(from.Answer, from.Gates.Confirmation)),
		Locks:    lines(from.Gates.Categories), Rules: lines(from.Gates.Rules),
	}
	if e.Answer == "none" {
		e.Answer = ""
	}
	switch from.Event {
	case "profile_changed":
		_, changed, _ := strings.Cut(from.Changes.Notice(), " : ")
		e.Note = line(changed)
	case "mode_changed":
		e.Note = line(from.Mode)
	}
	wasRefused := from.Event == "" && from.Result != journal.ResultOK && from.Result != journal.ResultRequested
	if from.Mutating && from.Result == journal.ResultOK {
		e.Kinds = append(e.Kinds, changes)
	}
	if e.isOpen() || from.Answer != "" {
		e.Kinds = append(e.Kinds, questions)
	}
	if wasRefused {
		e.Kinds = append(e.Kinds, refusals)
	}
	return e
}

// line takes from a text what could hide or reorder its neighbours.
func line(text string) string {
	if text == "" {
		return ""
	}
	return plain.Line(text, longestText)
}

func lines(texts []string) []string {
	cleaned := make([]string, len(texts))
	for i, text := range texts {
		cleaned[i] = line(text)
	}
	return cleaned
}
