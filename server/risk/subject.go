package risk

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Subject is what an act is about: what a question shows, and what a yes is bound to.
type Subject struct {
	// Total is the sum that would be paid. NoTotal says that the act pays and that the page names no total.
	Total   Sum
	NoTotal bool
	// Amounts are the other sums beside the control.
	Amounts   []string
	Recipient string
	// Action is the choice that a control such as "Apply" carries out.
	Action string
	// Things are the first few of the Count things that the act is done to. Count is 0 if the page does not say.
	Things []string
	Count  int
	// Statement is the SQL, command or code that would run, and Decisive the part of it that is locked, if known.
	Statement, Decisive string
	// Changes are the captions of the fields whose change is locked.
	Changes []string
}

// Sum is an amount of money as the page writes it, with the words that stand before it.
type Sum struct{ Caption, Text string }

// Surroundings is what a page shows around a control that is asked about. Its texts are masked.
type Surroundings struct {
	// Around holds the text of the control, then of each box around it, with its line breaks.
	Around []string `json:"around"`
	// Entries are the fields of its form.
	Entries []Entry `json:"entries"`
	// Ticked names the first of the TickedCount rows that are ticked or selected.
	Ticked      []string `json:"ticked"`
	TickedCount int      `json:"ticked_count"`
	// Boxes name every box that is ticked, for a list whose markup does not tell its rows from settings.
	Boxes []string `json:"boxes"`
	// Struck are the texts that are struck through, such as a former price.
	Struck []string `json:"struck"`
	// Row names the row or item that it belongs to, or whose menu it is in.
	Row string `json:"row"`
	// Context is its dialog's question, or what the page says just before it.
	Context string `json:"context"`
	// Others are the words of the other buttons of its dialog, or else of its page.
	Others []string `json:"others"`
}

// Entry is a field and what it holds.
type Entry struct {
	Caption string `json:"caption"`
	Value   string `json:"value"`
}

// About returns what the act is about: what judging found, with what the page shows around the control.
func (a Act) About(words string, around Surroundings) Subject {
	subject, categories := a.Subject, a.Categories()
	isPayment := slices.Contains(categories, Payment)
	if isPayment {
		subject.readSums(words, around)
		subject.Recipient = recipientOf(around)
	} else {
		subject.Amounts = Amounts(words)
	}
	label, _ := read(clip(words))
	// "Empty trash" and "Delete account" mean the same whatever is ticked.
	actsOnTicked := around.TickedCount > 0 && (label.isBare() || !label.concepts.has(cAccount|cClear))
	onlySaves := len(subject.Changes) > 0 && judgeLabel(words) == 0
	switch {
	case len(categories) == 0, subject.Statement != "":
	case around.Row != "" && !onlySaves:
		subject.Things, subject.Count = []string{around.Row}, 1
	case actsOnTicked:
		subject.Things, subject.Count = around.Ticked, around.TickedCount
	case len(around.Boxes) > 0 && readCaption(words).concepts.has(cSelected):
		subject.Things, subject.Count = around.Boxes, len(around.Boxes)
	case around.Context != "" && !isPayment && !onlySaves:
		subject.Things = []string{around.Context}
	}
	return subject
}

// recipientOf finds who is paid: in a field, or else on a line such as "To: Ada" near the control.
func recipientOf(around Surroundings) string {
	var named []string
	for _, entry := range around.Entries {
		if entry.Value != "" && namesRecipient(entry.Caption) {
			named = appendNew(named, entry.Value)
		}
	}
	for _, text := range around.Around {
		if len(named) > 0 {
			break
		}
		lines := linesOf(text)
		for i, line := range lines {
			if value := afterRecipientCaption(line, lines[i+1:]); value != "" {
				named = appendNew(named, value)
			}
		}
	}
	const mostParts = 2 // a name and an account
	return strings.Join(named[:min(len(named), mostParts)], ", ")
}

func namesRecipient(caption string) bool {
	said := readCaption(caption)
	return said.concepts.has(cRecipient) && said.unknown <= 1
}

// afterRecipientCaption returns what follows such a caption, on its line or on the next.
func afterRecipientCaption(line string, following []string) string {
	const longestLine = 100
	if len(line) > longestLine {
		return ""
	}
	caption, value := line, ""
	if at := strings.IndexAny(line, ":\t"); at >= 0 {
		caption, value = line[:at], strings.TrimSpace(line[at+1:])
	} else if first, rest, _ := strings.Cut(line, " "); readCaption(line).unknown > 0 {
		if initial, _ := utf8.DecodeRuneInString(rest); unicode.IsLower(initial) {
			return "" // a sentence: "To continue, sign in"
		}
		caption, value = first, rest
	}
	if !namesRecipient(caption) {
		return ""
	}
	if value == "" && len(following) > 0 {
		return following[0]
	}
	return value
}

func linesOf(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
