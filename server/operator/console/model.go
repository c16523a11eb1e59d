package console

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"diwall/server/operator/wire"
)

const (
	keptOperations = 500
	// quietPeriod is how long a question must have been up, with no key pressed, before it can be approved.
	quietPeriod = time.Second
	// refreshInterval is how often servers are asked for their state, which an edit of the profile can change.
	refreshInterval = 2 * time.Second
)

type server struct {
	socket     string
	send       func(wire.Request)
	state      wire.State
	operations []wire.Operation
}

// A question is the prompt on the screen.
type question struct {
	from *server
	wire.Prompt
	// quietSince is when it appeared, or when a key was last pressed too early.
	quietSince time.Time
	// scroll is the first line shown, when the terminal is too small for all.
	scroll int
}

type model struct {
	now           func() time.Time
	width, height int
	refreshedAt   time.Time

	servers  []*server
	selected *server
	// cursor counts back from the newest operation.
	cursor   int
	receipt  *wire.Operation
	question *question
	input    string
	notice   string
}

func newModel(now func() time.Time) *model { return &model{now: now, width: 80, height: 24} }

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
	case tea.KeyPressMsg:
		if m.press(message) == quit {
			return m, tea.Quit
		}
	case tea.PasteMsg:
		if m.input != "" && m.question == nil {
			m.input += message.Content
		}
	case joined:
		m.servers = append(m.servers, &server{socket: message.socket, send: message.send})
	case updated:
		m.apply(message)
	case left:
		m.servers = slices.DeleteFunc(m.servers, func(s *server) bool { return s.socket == message.socket })
	case tick:
		m.refresh()
	}
	if !slices.Contains(m.servers, m.selected) {
		m.selectServer(0)
	}
	m.raiseQuestion()
	return m, nil
}

func (m *model) apply(update updated) {
	for _, s := range m.servers {
		if s.socket != update.socket {
			continue
		}
		if update.State != nil {
			s.state = *update.State
		}
		if update.Operation != nil {
			s.operations = append(s.operations[max(0, len(s.operations)+1-keptOperations):], *update.Operation)
			if s == m.selected && m.cursor > 0 {
				m.moveCursor(1)
			}
		}
	}
}

func (m *model) refresh() {
	if m.now().Sub(m.refreshedAt) < refreshInterval {
		return
	}
	m.refreshedAt = m.now()
	for _, s := range m.servers {
		s.send(wire.Request{})
	}
}

func (m *model) selectServer(index int) {
	m.selected, m.cursor, m.receipt = nil, 0, nil
	if len(m.servers) > 0 {
		m.selected = m.servers[(index+len(m.servers))%len(m.servers)]
	}
}

func (m *model) moveCursor(back int) {
	m.cursor = max(0, min(m.cursor+back, len(m.selected.operations)-1))
}

// raiseQuestion keeps the question on the screen while it is open, and otherwise shows the oldest of any server.
func (m *model) raiseQuestion() {
	var oldest *question
	for _, s := range m.servers {
		for _, prompt := range s.state.Prompts {
			if m.question != nil && m.question.from == s && m.question.ID == prompt.ID {
				return
			}
			if !isHandOver(prompt) && (oldest == nil || prompt.ShownAt.Before(oldest.ShownAt)) {
				oldest = &question{from: s, Prompt: prompt, quietSince: m.now()}
			}
		}
	}
	m.question = oldest
}

func (m *model) armed() bool { return m.now().Sub(m.question.quietSince) >= quietPeriod }

func isHandOver(prompt wire.Prompt) bool { return len(prompt.Choices) == 1 }

// handOver returns the oldest tab that waits to be given back, of any server.
func (m *model) handOver() (*server, wire.Prompt) {
	for _, s := range m.servers {
		if index := slices.IndexFunc(s.state.Prompts, isHandOver); index >= 0 {
			return s, s.state.Prompts[index]
		}
	}
	return nil, wire.Prompt{}
}
