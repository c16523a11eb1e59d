package gate

import (
	"crypto/rand"
	"slices"
	"strings"
	"sync"

	"diwall/server/journal"
	"diwall/server/origin"
	"diwall/server/risk"
)

// requestTool is the journal's name for a request that is not part of a call's own line.
const requestTool = "request"

// The names that gates.rules gives to the gate's own grounds, beside those of the rules that judge an act.
const (
	ruleEarlierYes        = "earlier_yes"
	ruleEarlierRefusal    = "earlier_refusal"
	ruleWaived            = "waived"
	ruleNotAdmitted       = "not_admitted"
	ruleUnreadableControl = "unreadable_control"
)

// entry is the journal line of a call or a request while it is being decided. It is safe for concurrent use.
type entry struct {
	id string

	mu   sync.Mutex
	line journal.Operation
	// sites are those acted on, which can make the mode stricter.
	sites    []origin.Origin
	receipts []string
	// asked says that the line has its question. It holds only one.
	asked bool
}

func newEntry(tool string) *entry {
	id := strings.ToLower(rand.Text()[:12])
	return &entry{id: id, line: journal.Operation{ID: id, Tool: tool, Gates: journal.Gates{Confirmation: "none"}}}
}

func (e *entry) update(change func(line *journal.Operation)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	change(&e.line)
}

func (e *entry) read() journal.Operation {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.line
}

func (e *entry) noteOrigin(of origin.Origin) {
	if !of.IsOpaque() {
		e.update(func(line *journal.Operation) { line.Origin = of.String() })
	}
}

func (e *entry) noteRules(rules ...string) {
	e.update(func(line *journal.Operation) { line.Gates.Rules = joined(line.Gates.Rules, rules) })
}

func (e *entry) noteDecision(decision risk.Decision) {
	e.noteRules(decision.Rules()...)
	e.update(func(line *journal.Operation) {
		line.Gates.Categories = joined(line.Gates.Categories, categoryNames(decision.Categories()))
		line.Gates.RedList = len(line.Gates.Categories) > 0
	})
}

func (e *entry) noteAnswer(answer string) {
	e.update(func(line *journal.Operation) { line.Gates.Confirmation = answer })
}

func (e *entry) hasAsked() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.asked
}

// joined returns a new list, since lines that were read may share the old one.
func joined(list, more []string) []string {
	list = slices.Clone(list)
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func categoryNames(categories []risk.Category) []string {
	names := make([]string, len(categories))
	for i, category := range categories {
		names[i] = string(category)
	}
	return names
}
