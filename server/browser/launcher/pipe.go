package launcher

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"sync"
	"time"

	"github.com/chromedp/cdproto/target"
	"github.com/coder/websocket"

	"diwall/server/browser/cdp"
)

// readingPatience is how long a client that has stopped reading may hold up the others before it is dropped.
const readingPatience = 10 * time.Second

// noSuchSession is the browser's own answer to a command for a session that it does not have.
const noSuchSession = `{"id":%d,"error":{"code":-32001,"message":"Session with given id not found."}}`

// pipe shares the browser's one connection. Each client gets a session on the browser, which stands for a connection of
// its own, and every message names its session, so nothing else needs translating.
type pipe struct {
	messages *bufio.Reader
	// ended is closed when the browser has closed its end.
	ended chan struct{}

	writing  sync.Mutex
	commands io.Writer

	// calling is held for each of the launcher's own commands, whose reply comes on replies.
	calling sync.Mutex
	replies chan reply

	mu       sync.Mutex
	sessions map[string]*session
}

type session struct {
	id     string
	client *websocket.Conn
	// parent is nil for a client's session on the browser.
	parent *session
}

func (s *session) isWithin(id string) bool { return s != nil && (s.id == id || s.parent.isWithin(id)) }

type reply struct {
	ID     int
	Result struct{ SessionID string }
	Error  *cdp.Error
}

func newPipe(commands io.Writer, messages io.Reader) *pipe {
	return &pipe{
		commands: commands, messages: bufio.NewReaderSize(messages, 1<<16), ended: make(chan struct{}),
		replies: make(chan reply, 1), sessions: map[string]*session{},
	}
}

func (p *pipe) write(command []byte) {
	p.writing.Lock()
	defer p.writing.Unlock()
	_, _ = p.commands.Write(append(command, 0)) // A browser that has gone shows as the end of its messages.
}

// ownID numbers the launcher's own commands.
// The browser answers a client's without a session too, if that has just ended.
const ownID = 1<<31 - 1

func (p *pipe) call(method string, params any) reply {
	p.calling.Lock()
	defer p.calling.Unlock()
	command, _ := json.Marshal(cdp.Command{Method: method, ID: ownID, Params: params})
	p.write(command)
	select {
	case answer := <-p.replies:
		return answer
	case <-p.ended:
		return reply{Error: &cdp.Error{Message: cdp.ErrClosed.Error()}}
	}
}

// serve carries a client's commands until it hangs up.
func (p *pipe) serve(client *websocket.Conn) {
	defer func() { _ = client.CloseNow() }()
	client.SetReadLimit(-1)
	attached := p.call(target.AttachToBrowserTarget.Method, nil)
	if attached.Error != nil {
		return
	}
	own := attached.Result.SessionID
	p.add(&session{id: own, client: client})
	defer p.remove(own)
	defer p.call(target.DetachFromTarget.Method, target.DetachFromTargetParams{SessionID: target.SessionID(own)})
	for {
		var header struct {
			ID        int
			SessionID string
		}
		_, command, err := client.Read(context.Background())
		fields, isObject := bytes.CutPrefix(command, []byte("{"))
		if err != nil || !isObject || json.Unmarshal(command, &header) != nil {
			return
		}
		switch addressee := p.session(header.SessionID); {
		case header.SessionID == "":
			p.write(append(fmt.Appendf(nil, `{"sessionId":%q,`, own), fields...))
		case addressee != nil && addressee.client == client:
			p.write(command)
		default:
			deliver(client, fmt.Appendf(nil, noSuchSession, header.ID))
		}
	}
}

// route gives each of the browser's messages to its session's client.
func (p *pipe) route() {
	defer p.hangUp()
	for {
		message, err := cdp.ReadUntil(p.messages, 0)
		if err != nil {
			return
		}
		unnamed, id := cutSession(message)
		var answer reply
		switch source := p.session(id); {
		case source != nil:
			p.follow(source, message)
			if source.parent == nil {
				message = append(message[:len(unnamed)], '}')
			}
			deliver(source.client, message)
		case id == "" && json.Unmarshal(message, &answer) == nil && answer.ID == ownID:
			p.replies <- answer
		}
	}
}

func (p *pipe) hangUp() {
	close(p.ended)
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.sessions {
		_ = s.client.CloseNow()
	}
}

func deliver(client *websocket.Conn, message []byte) {
	ctx, cancel := context.WithTimeout(context.Background(), readingPatience)
	defer cancel()
	_ = client.Write(ctx, websocket.MessageText, message) // A failed write closes the connection, which ends serve.
}

// cutSession finds the session, which Chromium names in a message's last field.
func cutSession(message []byte) (before []byte, id string) {
	const field, longestField = `,"sessionId":"`, 80
	named, endsInText := bytes.CutSuffix(message, []byte(`"}`))
	from := max(0, len(named)-longestField)
	at := bytes.LastIndex(named[from:], []byte(field))
	if !endsInText || at < 0 {
		return message, ""
	}
	return named[:from+at], string(named[from+at+len(field):])
}

// follow learns of the sessions that a session begins and ends.
func (p *pipe) follow(source *session, message []byte) {
	var event struct {
		Method string
		Params struct{ SessionID string }
	}
	if !bytes.HasPrefix(message, []byte(`{"method":"Target.`)) || json.Unmarshal(message, &event) != nil {
		return
	}
	switch event.Method {
	case target.AttachedToTarget.Method:
		p.add(&session{id: event.Params.SessionID, client: source.client, parent: source})
	case target.DetachedFromTarget.Method:
		p.remove(event.Params.SessionID)
	}
}

func (p *pipe) session(id string) *session {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.sessions[id]
}

func (p *pipe) add(s *session) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sessions[s.id] = s
}

func (p *pipe) remove(id string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.sessions, func(_ string, s *session) bool { return s.isWithin(id) })
}
