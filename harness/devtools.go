package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// devtools is the harness's own connection to Chromium. It enables no domain,
// so the server meets the browser as if it were alone with it.
type devtools struct {
	conn    *websocket.Conn
	crashed sync.Map // by session

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan devtoolsReply
	closed  chan struct{}
}

type devtoolsReply struct {
	ID                int
	Method, SessionID string
	Result            json.RawMessage
	Error             *struct{ Message string }
}

// dialDevtools reaches the browser on its port or, if sockets is a pattern, on the first Unix socket that it matches.
func dialDevtools(port int, sockets string) (*devtools, error) {
	client := http.DefaultClient
	if found, _ := filepath.Glob(sockets); len(found) > 0 {
		client = &http.Client{Transport: &http.Transport{
			DisableKeepAlives: true,
			DialContext:       func(context.Context, string, string) (net.Conn, error) { return net.Dial("unix", found[0]) },
		}}
	}
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("http://127.0.0.1:%d/json/version", port), nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	var version struct{ WebSocketDebuggerURL string }
	if err := json.NewDecoder(response.Body).Decode(&version); err != nil {
		return nil, err
	}
	conn, _, err := websocket.Dial(ctx, version.WebSocketDebuggerURL, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial owns the body.
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	d := &devtools{conn: conn, waiting: map[int]chan devtoolsReply{}, closed: make(chan struct{})}
	go d.read()
	return d, nil
}

func (d *devtools) read() {
	defer close(d.closed)
	for {
		var reply devtoolsReply
		if wsjson.Read(context.Background(), d.conn, &reply) != nil {
			return
		}
		if reply.Method == "Inspector.targetCrashed" {
			d.crashed.Store(reply.SessionID, true)
		}
		d.mu.Lock()
		if waiter, ok := d.waiting[reply.ID]; ok {
			waiter <- reply
			delete(d.waiting, reply.ID)
		}
		d.mu.Unlock()
	}
}

// post sends a command without waiting for its reply.
func (d *devtools) post(session, method string, params Object) (<-chan devtoolsReply, error) {
	waiter := make(chan devtoolsReply, 1)
	d.mu.Lock()
	d.lastID++
	message := Object{"id": d.lastID, "method": method, "params": params}
	d.waiting[d.lastID] = waiter
	d.mu.Unlock()
	if session != "" {
		message["sessionId"] = session
	}
	return waiter, wsjson.Write(context.Background(), d.conn, message)
}

func (d *devtools) call(session, method string, params Object, result any) error {
	waiter, err := d.post(session, method, params)
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	select {
	case reply := <-waiter:
		if reply.Error != nil {
			return fmt.Errorf("%s: %s", method, reply.Error.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(reply.Result, result)
	case <-d.closed:
		return fmt.Errorf("%s: the browser is gone", method)
	case <-time.After(Patience):
		return fmt.Errorf("%s: no reply from the browser in %s", method, Patience)
	}
}
