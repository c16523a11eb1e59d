package console

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"diwall/server/operator/wire"
	"diwall/server/policy"
	"diwall/server/profile"
)

type sequel int

const (
	stay sequel = iota
	quit
)

var choiceKeys = map[string]string{wire.Refuse: "n", wire.Allow: "y", wire.Session: "s", wire.Add: "a", wire.GiveBack: "g"}

func (m *model) press(key tea.KeyPressMsg) sequel {
	m.notice = ""
	switch name := key.String(); {
	case name == "ctrl+c":
		return quit
	case m.question != nil:
		m.answer(name)
	case name == "shift+tab":
		m.cycleMode()
	case m.input != "":
		return m.edit(key)
	case name == "q":
		return quit
	case name == "/":
		m.input = "/"
	case m.selected != nil:
		m.browse(name)
	}
	return stay
}

// answer ignores a key that comes too early and starts the wait again, so that somebody
// who is typing as a question appears never answers it.
func (m *model) answer(key string) {
	q := m.question
	if !m.armed() {
		q.quietSince = m.now()
		return
	}
	switch key {
	case "up":
		q.scroll = max(0, q.scroll-1)
		return
	case "down":
		q.scroll = min(q.scroll+1, m.hiddenQuestionLines())
		return
	case "esc", "enter":
		key = choiceKeys[wire.Refuse]
	}
	for _, choice := range q.Choices {
		if choiceKeys[choice.ID] == key && (choice.ID == wire.Refuse || q.scroll >= m.hiddenQuestionLines()) {
			q.from.send(wire.Request{Prompt: q.ID, Choice: choice.ID})
			return
		}
	}
	q.quietSince = m.now()
}

func (m *model) browse(key string) {
	operations := m.selected.operations
	switch key {
	case "up":
		m.moveCursor(1)
	case "down":
		m.moveCursor(-1)
	case "tab", "right":
		m.selectServer(slices.Index(m.servers, m.selected) + 1)
	case "left":
		m.selectServer(slices.Index(m.servers, m.selected) - 1)
	case "esc":
		m.receipt = nil
	case "enter":
		if m.receipt != nil || len(operations) == 0 {
			m.receipt = nil
		} else {
			m.receipt = new(operations[len(operations)-1-m.cursor])
		}
	case choiceKeys[wire.GiveBack]:
		if from, prompt := m.handOver(); from != nil {
			from.send(wire.Request{Prompt: prompt.ID, Choice: wire.GiveBack})
		}
	}
}

func (m *model) edit(key tea.KeyPressMsg) sequel {
	switch key.String() {
	case "enter":
		line := m.input
		m.input = ""
		return m.run(line)
	case "esc", "ctrl+u":
		m.input = ""
	case "backspace":
		typed := []rune(m.input)
		m.input = string(typed[:len(typed)-1])
	default:
		m.input += key.Text
	}
	return stay
}

func (m *model) run(line string) sequel {
	command, argument, _ := strings.Cut(strings.TrimSpace(line), " ")
	var request wire.Request
	var err error
	switch command {
	case "/quit":
		return quit
	case "/permissions":
		request.Mode, err = policy.ParseMode(argument)
	case "/intent":
		request.Intent, err = profile.ParseIntent(argument)
	default:
		m.notice = "The commands are /permissions MODE, /intent TEXT and /quit."
		return stay
	}
	if err != nil {
		m.input, m.notice = line, err.Error()+". Esc clears the line."
	} else if !m.request(request) {
		m.input = line
	}
	return stay
}

func (m *model) cycleMode() {
	cycle := []policy.Mode{policy.Default, policy.AcceptEdits, policy.Plan, policy.Auto}
	next := 0
	if m.selected != nil {
		next = (slices.Index(cycle, m.selected.state.Mode) + 1) % len(cycle)
		// A second press may come before the server's reply.
		m.selected.state.Mode = cycle[next]
	}
	m.request(wire.Request{Mode: cycle[next]})
}

func (m *model) request(request wire.Request) bool {
	if m.selected == nil {
		m.notice = "No server is running yet, so nothing was changed."
		return false
	}
	m.selected.send(request)
	return true
}
