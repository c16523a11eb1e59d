// Package cdp is a small client of the Chrome DevTools Protocol: pipelined commands with deadlines, and ordered events.
package cdp

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"sync"
)

// ErrClosed is the answer to every command once the connection, or the command's session, has ended.
var ErrClosed = errors.New("the DevTools connection ended")

// Command is a message to the browser. Method comes first, so that the keeper can tell commands by their prefix.
type Command struct {
	Method  string `json:"method"`
	ID      int    `json:"id"`
	Session string `json:"sessionId,omitempty"`
	Params  any    `json:"params,omitempty"`
}

// Event is a message that answers no command.
type Event struct {
	Method  string
	Session string
	Params  json.RawMessage
	// decoded keeps what On made of Params, for the next handler of the same event.
	decoded *any
}

// Error is the browser's rejection of a command.
type Error struct{ Message string }

func (e *Error) Error() string { return e.Message }

// Reply is the answer to a command.
type Reply struct {
	Result json.RawMessage
	Err    error
}

type waiter struct {
	session string
	reply   chan Reply
}

// Conn is a connection that carries a message a line.
type Conn struct {
	writing sync.Mutex
	out     io.WriteCloser

	mu      sync.Mutex
	lastID  int
	waiting map[int]waiter
	closed  bool
}

// New returns a connection that writes to out. Listen must run for replies to arrive.
func New(out io.WriteCloser) *Conn {
	return &Conn{out: out, waiting: map[int]waiter{}}
}

// Listen reads until in ends. It calls handle in order, so handle may Send but must not wait for a reply.
func (c *Conn) Listen(in io.Reader, handle func(Event)) {
	lines := bufio.NewReaderSize(in, 1<<16)
	for {
		line, err := ReadUntil(lines, '\n')
		if err != nil {
			c.mu.Lock()
			c.closed = true
			c.mu.Unlock()
			c.abandon(func(string) bool { return true })
			return
		}
		var message struct {
			ID             int
			Method         string
			SessionID      string
			Params, Result partOfLine
			Error          *Error
		}
		switch {
		case json.Unmarshal(line, &message) != nil:
		case message.Method != "":
			handle(Event{message.Method, message.SessionID, json.RawMessage(message.Params), new(any)})
		case message.Error != nil:
			c.deliver(message.ID, Reply{Err: message.Error})
		default:
			c.deliver(message.ID, Reply{Result: json.RawMessage(message.Result)})
		}
	}
}

// partOfLine is a json.RawMessage that is not copied: no line is ever written to again.
type partOfLine []byte

func (p *partOfLine) UnmarshalJSON(data []byte) error {
	*p = data
	return nil
}

func (c *Conn) deliver(id int, reply Reply) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if waiting, ok := c.waiting[id]; ok {
		delete(c.waiting, id)
		waiting.reply <- reply
	}
}

// EndSession fails the commands of a session that will answer no more.
func (c *Conn) EndSession(session string) {
	c.abandon(func(other string) bool { return other == session })
}

func (c *Conn) abandon(ended func(session string) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, waiting := range c.waiting {
		if ended(waiting.session) {
			delete(c.waiting, id)
			waiting.reply <- Reply{Err: ErrClosed}
		}
	}
}

// Send writes a command and returns at once. The reply may be ignored.
func (c *Conn) Send(session, method string, params any) <-chan Reply {
	reply := make(chan Reply, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = waiter{session, reply}
	closed := c.closed
	c.mu.Unlock()

	line, err := json.Marshal(Command{method, id, session, params})
	if err == nil && !closed {
		c.writing.Lock()
		_, err = c.out.Write(append(line, '\n'))
		c.writing.Unlock()
	}
	if err != nil || closed {
		c.deliver(id, Reply{Err: ErrClosed})
	}
	return reply
}

// Close ends the writing side; Listen returns when the other side has gone.
func (c *Conn) Close() error { return c.out.Close() }

// IsSafeMethod reports whether requests with that HTTP method pass the guard unjudged.
func IsSafeMethod(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}
