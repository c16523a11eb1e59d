package harness

import (
	"encoding/json"
	"fmt"
	"time"
)

// Call is one request and, in time, its reply.
type Call struct {
	ID             int
	Method         string
	Params         Object
	Sent, Answered time.Time
	// Accounted means that the scenario has said what became of the call. A
	// refusal that is not accounted for fails the scenario.
	Accounted bool

	client *Client
	done   chan struct{}
	reply  Object
}

// Result is the outcome of a tool call.
type Result struct {
	Text     string // the text block, as sent
	Envelope Object // the text block, decoded
	Image    string // base64, if an image came
}

// Code is the refusal's code, or "" after a success.
func (r Result) Code() string { return At[string](r.Envelope, "server.error.code") }

// Done reports whether the reply has come.
func (c *Call) Done() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// Cancel tells the server that the client has given the call up.
func (c *Call) Cancel() {
	c.Accounted = true
	c.client.Notify("notifications/cancelled", Object{"requestId": c.ID})
}

func (c *Call) String() string {
	if tool := At[string](c.Params, "name"); tool != "" {
		return fmt.Sprintf("%s (request %d)", tool, c.ID)
	}
	return fmt.Sprintf("%s (request %d)", c.Method, c.ID)
}

// wait returns when the reply comes or when interrupt does.
func (c *Call) wait(interrupt <-chan struct{}) error {
	select {
	case <-c.done:
	case <-interrupt:
	case <-c.client.silent:
		if !c.Done() {
			return fmt.Errorf("the server ended without answering %s", c)
		}
	case <-time.After(Patience):
		return fmt.Errorf("no answer to %s in %s", c, Patience)
	}
	return nil
}

// Reply waits for the JSON-RPC reply.
func (c *Call) Reply() (Object, error) {
	if err := c.wait(nil); err != nil {
		return nil, err
	}
	return c.reply, nil
}

// Result waits for the reply and reads it as a tool's result.
func (c *Call) Result() (Result, error) {
	reply, err := c.Reply()
	if err != nil {
		return Result{}, err
	}
	result := Result{Text: At[string](reply, "result.content.0.text"), Image: At[string](reply, "result.content.1.data")}
	if err := json.Unmarshal([]byte(result.Text), &result.Envelope); err != nil {
		return result, fmt.Errorf("the reply to %s holds no envelope: %v", c, reply)
	}
	return result, nil
}

// Success is Result, with a refusal as an error.
func (c *Call) Success() (Result, error) {
	result, err := c.Result()
	if err == nil && result.Envelope["ok"] != true {
		c.Accounted = true
		err = fmt.Errorf("%s was refused with %s: %s", c, result.Code(), At[string](result.Envelope, "server.error.message"))
	}
	return result, err
}
