package serve

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"sync"
)

const (
	methodCancelled = "notifications/cancelled"
	methodElicit    = "elicitation/create"
	// questionTag is the key in an elicitation's _meta by which its request id is recognised on the way out.
	questionTag = "diwall/question"
)

// envelope is the part of a JSON-RPC message that cancellation concerns.
type envelope struct {
	ID     any    `json:"id"`
	Method string `json:"method"`
	Params struct {
		RequestID any            `json:"requestId"`
		Meta      map[string]any `json:"_meta"`
	} `json:"params"`
}

// connection writes whole lines to the client, and keeps two rules of MCP that the library does not: a cancelled
// request gets no answer, and a request that the server gives up is cancelled.
type connection struct {
	writing sync.Mutex
	to      io.Writer
	// cancelled holds the client's request ids, and questions the ids of open elicitations by their tag.
	cancelled, questions sync.Map
}

func keyOf(id any) string { return fmt.Sprintf("%#v", id) }

// received notes a line from the client before the library acts on it.
func (c *connection) received(line []byte) {
	var message envelope
	_ = json.Unmarshal(line, &message) // The library answers what is not JSON.
	switch {
	case message.Method == methodCancelled && message.Params.RequestID != nil:
		c.cancelled.Store(keyOf(message.Params.RequestID), true)
	case message.Method != "":
		c.cancelled.Delete(keyOf(message.ID))
	}
}

func (c *connection) Write(line []byte) (int, error) {
	var message envelope
	if c.hasCancelled() || bytes.Contains(line, []byte(questionTag)) {
		_ = json.Unmarshal(line, &message) // The server wrote it.
	}
	switch message.Method {
	case methodElicit:
		c.questions.Store(message.Params.Meta[questionTag], message.ID)
	case "":
		if _, wasCancelled := c.cancelled.LoadAndDelete(keyOf(message.ID)); wasCancelled {
			return len(line), nil
		}
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.to.Write(line)
}

func (c *connection) hasCancelled() bool {
	for range c.cancelled.Range {
		return true
	}
	return false
}

// endQuestion forgets an elicitation, and takes it off the client's screen if it was abandoned.
func (c *connection) endQuestion(tag string, abandoned bool) {
	if id, wasSent := c.questions.LoadAndDelete(tag); wasSent && abandoned {
		// A client that has gone needs no notice.
		_ = json.NewEncoder(c).Encode(map[string]any{
			"jsonrpc": "2.0", "method": methodCancelled, "params": map[string]any{"requestId": id},
		})
	}
}
