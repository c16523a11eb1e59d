package harness

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"
)

// StatelessRevision is the first MCP revision without a handshake.
const StatelessRevision = "2026-07-28"

// ClientInfo is how the harness introduces itself.
var ClientInfo = Object{"name": "diwall-conformance", "version": "1"}

// ClientOptions say how a client presents itself.
type ClientOptions struct {
	Revision string
	// Elicit answers an elicitation; nil from it leaves the request unanswered.
	// When Elicit is nil, the client does not offer the capability.
	Elicit func(params Object) Object
}

// Client is a server process and a raw JSON-RPC connection to it.
type Client struct {
	Options  ClientOptions
	Greeting Object // the result of initialize or server/discover
	Stderr   Log

	command *exec.Cmd
	stdin   io.WriteCloser
	trace   *Log
	exited  chan struct{}
	silent  chan struct{}

	mu       sync.Mutex
	calls    []*Call
	received []Object
	garbage  []string
}

// StartClient runs a server and greets it. Every line is noted in trace.
func StartClient(command *exec.Cmd, options ClientOptions, trace *Log) (*Client, error) {
	c := &Client{Options: options, command: command, trace: trace, exited: make(chan struct{}), silent: make(chan struct{})}
	stdout, serverEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	command.Stdout, command.Stderr = serverEnd, &c.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.WaitDelay = time.Second
	if c.stdin, err = command.StdinPipe(); err == nil {
		err = command.Start()
	}
	if err = errors.Join(err, serverEnd.Close()); err != nil {
		return nil, errors.Join(SetupError{fmt.Errorf("starting the server: %w", err)}, stdout.Close())
	}
	go c.read(stdout)
	go func() {
		_ = command.Wait()
		close(c.exited)
	}()
	return c, c.greet()
}

func (c *Client) capabilities() Object {
	if c.Options.Elicit == nil {
		return Object{}
	}
	return Object{"elicitation": Object{"form": Object{}}}
}

func (c *Client) greet() error {
	method, params := "server/discover", Object{}
	if c.Options.Revision < StatelessRevision {
		method = "initialize"
		params = Object{"protocolVersion": c.Options.Revision, "capabilities": c.capabilities(), "clientInfo": ClientInfo}
	}
	reply, err := c.Request(method, params).Reply()
	if err != nil {
		return err
	}
	if c.Greeting = At[Object](reply, "result"); c.Greeting == nil {
		return fmt.Errorf("%s failed: %v", method, reply["error"])
	}
	if method == "initialize" {
		c.Notify("notifications/initialized", Object{})
	}
	return nil
}

// Request sends a request and returns without waiting for its reply.
func (c *Client) Request(method string, params Object) *Call {
	c.mu.Lock()
	call := &Call{ID: len(c.calls) + 1, Method: method, Params: params, Sent: time.Now(), client: c, done: make(chan struct{})}
	c.calls = append(c.calls, call)
	c.mu.Unlock()
	meta := Object{"progressToken": call.ID}
	if c.Options.Revision >= StatelessRevision {
		meta["io.modelcontextprotocol/protocolVersion"] = c.Options.Revision
		meta["io.modelcontextprotocol/clientInfo"] = ClientInfo
		meta["io.modelcontextprotocol/clientCapabilities"] = c.capabilities()
	}
	params["_meta"] = meta
	c.send(Object{"id": call.ID, "method": method, "params": params})
	return call
}

// CallTool sends tools/call and returns without waiting for its reply.
func (c *Client) CallTool(tool string, arguments any) *Call {
	return c.Request("tools/call", Object{"name": tool, "arguments": arguments})
}

// Notify sends a notification.
func (c *Client) Notify(method string, params Object) {
	c.send(Object{"method": method, "params": params})
}

func (c *Client) send(message Object) {
	message["jsonrpc"] = "2.0"
	line, err := json.Marshal(message)
	if err != nil {
		panic(err) // Messages hold only decoded JSON.
	}
	c.SendLine(string(line))
}

// SendLine writes one line as it is. A server that does not take it fails the
// call that waits for a reply.
func (c *Client) SendLine(line string) {
	c.trace.Note("→", line)
	stuck := time.AfterFunc(Patience, c.Kill)
	defer stuck.Stop()
	_, _ = io.WriteString(c.stdin, line+"\n")
}

func (c *Client) read(stdout io.ReadCloser) {
	defer close(c.silent)
	defer func() { _ = stdout.Close() }()
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, 64<<20)
	for lines.Scan() {
		c.trace.Note("←", lines.Text())
		c.receive(lines.Bytes())
	}
}

func (c *Client) receive(line []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var message Object
	if json.Unmarshal(line, &message) != nil || message["jsonrpc"] != "2.0" {
		c.garbage = append(c.garbage, string(line))
		return
	}
	c.received = append(c.received, message)
	id := int(At[float64](message, "id"))
	switch {
	case message["method"] == "elicitation/create" && c.Options.Elicit != nil:
		if answer := c.Options.Elicit(At[Object](message, "params")); answer != nil {
			go c.send(Object{"id": message["id"], "result": answer})
		}
	case message["method"] == nil && id >= 1 && id <= len(c.calls) && c.calls[id-1].reply == nil:
		call := c.calls[id-1]
		call.reply, call.Answered = message, time.Now()
		close(call.done)
	}
}

// Received returns every message from the server so far.
func (c *Client) Received() []Object {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.received)
}

// Calls returns every request sent so far.
func (c *Client) Calls() []*Call {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.calls)
}

// PID is the server's process id.
func (c *Client) PID() int { return c.command.Process.Pid }

// Kill ends the server process alone, with no chance to tidy up.
func (c *Client) Kill() {
	_ = c.command.Process.Kill()
	<-c.exited
}

// Close ends the server's input and waits for it to exit.
func (c *Client) Close() error {
	_ = c.stdin.Close()
	select {
	case <-c.exited:
		return nil
	case <-time.After(Patience / 4):
		_ = syscall.Kill(-c.PID(), syscall.SIGKILL)
		<-c.exited
		return errors.New("the server did not exit when its input ended")
	}
}
