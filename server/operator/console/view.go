package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"diwall/server/journal"
	"diwall/server/operator/plain"
	"diwall/server/operator/wire"
	"diwall/server/policy"
	"diwall/server/profile"
)

// A style is the parameters of an SGR sequence.
type style string

const (
	normal   style = "0"
	bold     style = "1"
	faint    style = "2"
	inverted style = "7"
	red      style = "31"
	green    style = "32"
	yellow   style = "1;33"
)

// paint is the only source of escape codes, and every text on the screen passes through it.
func (s style) paint(text string) string { return s.cell(text, 0) }

// cell is paint, padded to a width.
func (s style) cell(text string, width int) string {
	line := plain.Line(text, 2*profile.MaxIntentLength)
	return "\x1b[" + string(s) + "m" + line + strings.Repeat(" ", max(0, width-ansi.StringWidth(line))) + "\x1b[m"
}

func (m *model) View() tea.View {
	lines := m.questionScreen()
	if m.question == nil {
		lines = m.mainScreen()
	}
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, m.width, "…")
	}
	view := tea.NewView(strings.Join(lines, "\n"))
	view.AltScreen = true
	return view
}

func (m *model) rule() string { return faint.paint(strings.Repeat("─", max(0, m.width))) }

// frame puts a body between a head and a foot, which stays at the bottom.
func (m *model) frame(head []string, body func(height int) []string, foot []string) []string {
	height := max(1, m.height-len(head)-len(foot))
	lines := body(height)
	lines = lines[:min(len(lines), height)]
	return slices.Concat(head, lines, make([]string, height-len(lines)), foot)
}

func (m *model) mainScreen() []string {
	head := []string{bold.paint("Diwall console")}
	for _, s := range m.servers {
		pointer, look := " ", normal
		if s == m.selected {
			pointer, look = bold.paint("›"), bold
		}
		head = append(head, fmt.Sprintf("%s %s %s %s", pointer, look.cell(s.name(), 36), faint.paint("mode"), modeStyle(s.state.Mode).paint(string(s.state.Mode))))
	}
	if m.selected != nil && len(m.selected.state.Intents) > 0 {
		intents := m.selected.state.Intents
		head = append(head, "  "+faint.paint(fmt.Sprintf("intent %d of %[1]d:", len(intents)))+" "+normal.paint(intents[len(intents)-1]))
	}
	foot := []string{m.rule()}
	if from, prompt := m.handOver(); from != nil {
		foot = slices.Concat(foot, m.wrap(prompt.Text, yellow), []string{keyHints(prompt.Choices), m.rule()})
	}
	return m.frame(append(head, m.rule()), m.body, append(foot, m.statusLines()...))
}

func (s *server) name() string {
	return fmt.Sprintf("%s (pid %d)", cmp.Or(plain.Line(s.state.Client, 24), "server"), s.state.PID)
}

func modeStyle(mode policy.Mode) style {
	if mode == policy.Plan {
		return green
	}
	return yellow
}

func (m *model) statusLines() []string {
	var lines []string
	if m.notice != "" {
		lines = m.wrap(m.notice, red)
	}
	if m.input == "" {
		return append(lines, faint.paint("Enter receipt · Tab server · Shift+Tab mode · /permissions · /intent · q quit"))
	}
	typed := normal.paint(m.input)
	if strings.HasSuffix(m.input, " ") {
		typed += " "
	}
	return append(lines, ansi.TruncateLeft(typed, ansi.StringWidth(typed)+1-m.width, "")+inverted.cell("", 1))
}

func (m *model) body(height int) []string {
	switch {
	case m.selected == nil:
		return m.wrap("No server is running. One appears here when your MCP client starts it.", faint)
	case m.receipt != nil:
		return m.receiptLines(*m.receipt)
	case len(m.selected.operations) == 0:
		return m.wrap("No operation yet. While this console is open, questions are asked here.", faint)
	}
	operations := m.selected.operations
	current := len(operations) - 1 - m.cursor
	first := max(0, min(len(operations)-height, current))
	var lines []string
	for i, operation := range operations[first:min(len(operations), first+height)] {
		lines = append(lines, operationLine(operation, first+i == current))
	}
	return lines
}

func operationLine(operation wire.Operation, current bool) string {
	look, outcome := normal, red
	if current {
		look = inverted
	}
	switch operation.Result {
	case journal.ResultOK:
		outcome = green
	case journal.ResultRequested:
		outcome = yellow
	}
	return strings.Join([]string{
		faint.paint(operation.At.Local().Format(time.TimeOnly)), look.cell(operation.Tool, 13),
		outcome.cell(operation.Result, 19), normal.paint(strings.TrimSpace(operation.Subject() + " " + operation.Origin)),
		faint.paint(operation.Intent),
	}, " ")
}

func (m *model) receiptLines(operation wire.Operation) []string {
	gates := operation.Gates
	verdicts := fmt.Sprintf("policy %s, mode %s, confirmation %s", gates.OriginPolicy, gates.PermissionMode, cmp.Or(gates.Confirmation, "none"))
	if gates.RedList {
		verdicts += ", locked " + strings.Join(gates.Categories, " ")
	}
	fields := [][2]string{
		{"Operation", operation.ID + ", " + operation.At.Local().Format(time.DateTime)},
		{"Call", operation.Tool + " " + operation.Origin}, {"Result", operation.Result}, {"Gates", verdicts}, {"Model's note", operation.Intent},
	}
	for _, field := range [][2]string{
		{"Control", operation.Control}, {"Amounts", strings.Join(operation.Amounts, ", ")},
		{"Goes to", operation.Destination}, {"Rules", strings.Join(gates.Rules, ", ")},
	} {
		if field[1] != "" {
			fields = append(fields, field)
		}
	}
	for _, path := range operation.Receipts {
		fields = append(fields, [2]string{"File", path})
	}
	const labelWidth = 14
	lines := []string{bold.paint("Receipt") + " " + faint.paint("(Esc to go back)")}
	for _, field := range fields {
		label := field[0]
		for line := range strings.Lines(ansi.Hardwrap(plain.Line(field[1], profile.MaxIntentLength), max(1, m.width-labelWidth), true)) {
			lines = append(lines, faint.cell(label, labelWidth)+normal.paint(line))
			label = ""
		}
	}
	return lines
}

// wrap indents what a long line spills, so that a page's words cannot pass for a line of their own.
func (m *model) wrap(text string, look style) []string {
	const hanging = "    "
	var lines []string
	for paragraph := range strings.Lines(text) {
		wrapped := ansi.Wrap(plain.Line(paragraph, profile.MaxIntentLength), max(1, m.width-len(hanging)), "")
		indent := ""
		for line := range strings.SplitSeq(wrapped, "\n") {
			lines = append(lines, indent+look.paint(line))
			indent = hanging
		}
	}
	return lines
}

// questionMargins is the height of the question screen's head and foot.
const questionMargins = 4

func (m *model) hiddenQuestionLines() int {
	return max(0, len(m.wrap(m.question.Text, normal))-max(1, m.height-questionMargins))
}

func (m *model) questionScreen() []string {
	q := m.question
	if q == nil {
		return nil
	}
	remaining := max(0, q.ShownAt.Add(q.Timeout).Sub(m.now()))
	head := yellow.paint(q.Title) + "  " + faint.paint(fmt.Sprintf("%s · %.0f s left", q.from.name(), remaining.Seconds()))
	hints := keyHints(q.Choices)
	switch {
	case !m.armed():
		hints = faint.paint("Keys count after a second without typing…")
	case q.scroll < m.hiddenQuestionLines():
		hints = keyHints(q.Choices[:1]) + "   " + bold.paint("[↓] Read the rest first")
	}
	body := func(int) []string { return m.wrap(q.Text, normal)[min(q.scroll, m.hiddenQuestionLines()):] }
	return m.frame([]string{head, m.rule()}, body, []string{m.rule(), hints})
}

func keyHints(choices []wire.Choice) string {
	var hints []string
	for _, choice := range choices {
		hints = append(hints, bold.paint("["+choiceKeys[choice.ID]+"] "+choice.Label))
	}
	return strings.Join(hints, "   ")
}
