package operator

import (
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"diwall/server/operator/wire"
)

const (
	keptOperations = 100
	// backlog is how far a console may fall behind before it is dropped.
	backlog = 1024
)

var errConsoleLeft = errors.New("the console quit with the question open")

// consoles are the connections to this server's socket, and what is shown in those that attached.
type consoles struct {
	mu         sync.Mutex
	listener   net.Listener
	peers      []*peer
	pending    []*pendingPrompt
	lastPrompt int
	operations []wire.Operation
}

type peer struct {
	conn     net.Conn
	outbox   chan wire.Update
	attached bool
}

type pendingPrompt struct {
	wire.Prompt
	// choice receives the answer, or is closed when the last console leaves.
	choice chan string
}

// send never blocks a call: a console that has stopped reading is disconnected.
func (p *peer) send(update wire.Update) {
	select {
	case p.outbox <- update:
	default:
		_ = p.conn.Close()
	}
}

func (c *consoles) attached() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.anyAttached()
}

func (c *consoles) anyAttached() bool {
	return slices.ContainsFunc(c.peers, func(p *peer) bool { return p.attached })
}

func (c *consoles) join(conn net.Conn) *peer {
	joined := &peer{conn: conn, outbox: make(chan wire.Update, backlog)}
	go func() {
		for update := range joined.outbox {
			if wire.Send(conn, update) != nil {
				_ = conn.Close()
			}
		}
	}()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.peers = append(c.peers, joined)
	return joined
}

func (c *consoles) attach(console *peer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	console.attached = true
	for _, operation := range c.operations {
		console.send(wire.Update{Operation: &operation})
	}
}

func (c *consoles) leave(left *peer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = left.conn.Close()
	close(left.outbox)
	c.peers = slices.DeleteFunc(c.peers, func(p *peer) bool { return p == left })
	if !c.anyAttached() {
		for _, prompt := range c.pending {
			close(prompt.choice)
		}
		c.pending = nil
	}
}

func (c *consoles) publish(operation wire.Operation) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.operations = append(c.operations[max(0, len(c.operations)+1-keptOperations):], operation)
	for _, p := range c.peers {
		if p.attached {
			p.send(wire.Update{Operation: &operation})
		}
	}
}

// tell sends the state, completed with the open prompts, to every console and to asker, which may be nil.
func (c *consoles) tell(state wire.State, asker *peer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, prompt := range c.pending {
		state.Prompts = append(state.Prompts, prompt.Prompt)
	}
	for _, p := range c.peers {
		if p.attached || p == asker {
			p.send(wire.Update{State: &state})
		}
	}
}

// post opens a prompt in the consoles, and returns nil if none is attached.
func (c *consoles) post(prompt wire.Prompt) *pendingPrompt {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.anyAttached() {
		return nil
	}
	c.lastPrompt++
	prompt.ID, prompt.ShownAt = c.lastPrompt, time.Now()
	posted := &pendingPrompt{Prompt: prompt, choice: make(chan string, 1)}
	c.pending = append(c.pending, posted)
	return posted
}

// settle closes a prompt if it is still open, with the first choice unless the prompt offers that one.
func (c *consoles) settle(id int, choice string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	index := slices.IndexFunc(c.pending, func(prompt *pendingPrompt) bool { return prompt.ID == id })
	if index < 0 {
		return
	}
	prompt := c.pending[index]
	c.pending = slices.Delete(c.pending, index, index+1)
	if !slices.ContainsFunc(prompt.Choices, func(offered wire.Choice) bool { return offered.ID == choice }) {
		choice = prompt.Choices[0].ID
	}
	prompt.choice <- choice
}
