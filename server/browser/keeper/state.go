package keeper

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/target"

	"diwall/server/browser/guard"
)

// state is what the keeper has learnt from the messages that it relays, and needs when the server has gone.
type state struct {
	sessions map[string]*session
	// paused gives the session of each request that the server has not answered.
	paused map[fetch.RequestID]string
}

type session struct {
	id, kind, targetID, openerID string
	// parent is nil for a tab or a shared worker.
	parent *session
	// standing is empty unless the server has guarded the session.
	standing guard.Standing
}

// message has the fields that the keeper reads, of any event or command.
type message struct {
	Method, SessionID string
	Params            struct {
		guard.Note
		RequestID          fetch.RequestID
		SessionID          string
		WaitingForDebugger bool
		TargetInfo         struct{ TargetID, Type, OpenerID string }
	}
}

var (
	readEvents = prefixesOf(
		fetch.RequestPaused.Method, target.AttachedToTarget.Method, target.DetachedFromTarget.Method,
	)
	readCommands = prefixesOf(
		fetch.ContinueRequest.Method, fetch.FailRequest.Method, fetch.FulfillRequest.Method, guard.NoteMethod,
	)
)

func prefixesOf(methods ...string) (prefixes [][]byte) {
	for _, method := range methods {
		prefixes = append(prefixes, []byte(`{"method":"`+method+`"`))
	}
	return prefixes
}

// parseIf spares most messages their parsing.
func parseIf(prefixes [][]byte, raw []byte) (parsed message) {
	if slices.ContainsFunc(prefixes, func(prefix []byte) bool { return bytes.HasPrefix(raw, prefix) }) {
		_ = json.Unmarshal(raw, &parsed)
	}
	return parsed
}

func newState() *state {
	return &state{sessions: map[string]*session{}, paused: map[fetch.RequestID]string{}}
}

// readEvent reports whether the event is a new target that waits for the server.
func (s *state) readEvent(raw []byte) (waits bool) {
	switch event := parseIf(readEvents, raw); event.Method {
	case fetch.RequestPaused.Method:
		s.paused[event.Params.RequestID] = event.SessionID
	case target.AttachedToTarget.Method:
		id, info := event.Params.SessionID, event.Params.TargetInfo
		s.sessions[id] = &session{
			id: id, kind: info.Type, targetID: info.TargetID, openerID: info.OpenerID,
			parent: s.sessions[event.SessionID],
		}
		return event.Params.WaitingForDebugger
	case target.DetachedFromTarget.Method:
		ended := event.Params.SessionID
		maps.DeleteFunc(s.sessions, func(_ string, other *session) bool { return other.isWithin(ended) })
	}
	return false
}

func (s *state) readCommand(raw []byte) {
	command := parseIf(readCommands, raw)
	if noted := s.sessions[command.SessionID]; noted != nil && command.Method == guard.NoteMethod {
		noted.standing = command.Params.Standing
	}
	delete(s.paused, command.Params.RequestID)
}

func (s *session) isWithin(id string) bool { return s != nil && (s.id == id || s.parent.isWithin(id)) }

func (s *session) root() *session {
	if s.parent == nil {
		return s
	}
	return s.parent.root()
}

// isServers reports whether a root is a tab of the server's, or a popup that it had no time to take.
func (s *state) isServers(root *session) bool {
	for _, opener := range s.sessions {
		if opener.targetID == root.openerID && opener.standing == guard.Guarded && root.standing == "" {
			return true
		}
	}
	return root.standing != ""
}

// hasRefusal reports whether the server refused a request of the tab, its frames or its workers.
func (s *state) hasRefusal(root *session) bool {
	for _, other := range s.sessions {
		if other.root() == root && other.standing == guard.Refused {
			return true
		}
	}
	return false
}
