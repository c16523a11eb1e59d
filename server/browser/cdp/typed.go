package cdp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	protocol "github.com/chromedp/cdproto/cdp"
)

// None is the parameters or the result of a command that has none.
type None = protocol.Empty

// Session is the way to one target. Without an ID it is the way to the browser itself.
type Session struct {
	Conn *Conn
	ID   string
}

// Ended is a session on which every command fails with ErrClosed.
var Ended = Session{Conn: &Conn{closed: true, waiting: map[int]waiter{}}}

// Browser returns the way to the browser on the same connection.
func (s Session) Browser() Session { return Session{Conn: s.Conn} }

// Pending delivers the one reply to a command whose result is an R.
type Pending[R any] <-chan Reply

// Send writes a command and returns at once. The reply may be ignored.
func Send[P, R any](s Session, command protocol.Command[P, R], params P) Pending[R] {
	return s.Conn.Send(s.ID, command.Method, params)
}

// Call sends a command and waits for its result.
func Call[P, R any](ctx context.Context, s Session, command protocol.Command[P, R], params P) (R, error) {
	return Send(s, command, params).Await(ctx)
}

// Await waits for the result.
func (p Pending[R]) Await(ctx context.Context) (result R, err error) {
	select {
	case reply := <-p:
		return p.Decode(reply)
	case <-ctx.Done():
		return result, context.Cause(ctx)
	}
}

// Decode returns the result in a reply that was taken from p.
func (Pending[R]) Decode(reply Reply) (result R, err error) {
	if reply.Err != nil {
		return result, reply.Err
	}
	return result, decode(reply.Result, &result)
}

// On calls handle if the event is of that kind. Handlers share the parameters, and must not change them.
func On[E any](event Event, kind protocol.Event[E], handle func(E)) {
	if event.Method != kind.Method {
		return
	}
	cache := cmp.Or(event.decoded, new(any))
	params, isDecoded := (*cache).(E)
	if isDecoded || decode(event.Params, &params) == nil {
		*cache = params
		handle(params)
	}
}

// decode skips a field whose type differs in this version of the browser, and keeps the others.
func decode(data json.RawMessage, into any) error {
	err := json.Unmarshal(data, into)
	if _, isOneField := errors.AsType[*json.UnmarshalTypeError](err); isOneField {
		return nil
	}
	return err
}
