// Package wire is what a server and its consoles say to each other: lines of JSON on a private Unix socket.
package wire

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"diwall/server/journal"
	"diwall/server/policy"
	"diwall/server/rundir"
)

const (
	socketName   = "console-%d-%s"
	maxLineBytes = 1 << 20
	// Patience bounds a connection attempt and a write, so that a stopped process holds nobody up.
	Patience = 2 * time.Second
)

// Request goes from a console to a server, which answers each with its State.
type Request struct {
	// Attach makes the sender a console: it is sent operations and questions until it disconnects.
	Attach bool        `json:"attach,omitempty"`
	Mode   policy.Mode `json:"mode,omitempty"`
	Intent string      `json:"intent,omitempty"`
	// Choice answers the prompt whose ID is Prompt.
	Prompt int    `json:"prompt,omitempty"`
	Choice string `json:"choice,omitempty"`
}

// Update goes from a server to a console.
type Update struct {
	State     *State     `json:"state,omitempty"`
	Operation *Operation `json:"operation,omitempty"`
}

// State is a server as it is now.
type State struct {
	PID     int         `json:"pid"`
	Client  string      `json:"client"`
	Mode    policy.Mode `json:"mode"`
	Intents []string    `json:"intents"`
	Prompts []Prompt    `json:"prompts"`
}

// Operation is a call's journal line, with the files that it left.
type Operation struct {
	journal.Operation
	At       time.Time `json:"at"`
	Receipts []string  `json:"receipts,omitempty"`
}

// Prompt is a question as it is shown, in a console or a window.
type Prompt struct {
	ID    int    `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text"`
	// Choices has one to three entries. The first is the default, and what closing gives.
	Choices []Choice `json:"choices"`
	// Timeout is zero for a prompt that waits for ever.
	Timeout time.Duration `json:"timeout"`
	ShownAt time.Time     `json:"shown_at"`
}

// Choice is one answer to a prompt.
type Choice struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// The IDs of choices.
const (
	Refuse   = "refuse"
	Allow    = "allow"
	Session  = "session"
	Add      = "add"
	GiveBack = "give_back"
)

// Listen opens a socket for this process. Closing the listener removes it.
func Listen() (net.Listener, error) {
	dir, err := rundir.Dir()
	if err != nil {
		return nil, err
	}
	return net.Listen("unix", filepath.Join(dir, fmt.Sprintf(socketName, os.Getpid(), rand.Text()[:8])))
}

// Sockets returns the sockets of this user's servers, and removes those that killed servers left.
func Sockets() ([]string, error) {
	dir, err := rundir.Dir()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var sockets []string
	for _, entry := range entries {
		var pid int
		if _, err := fmt.Sscanf(entry.Name(), socketName, &pid, new(string)); err != nil {
			continue
		}
		if path := filepath.Join(dir, entry.Name()); errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
			_ = os.Remove(path)
		} else {
			sockets = append(sockets, path)
		}
	}
	return sockets, nil
}

// Dial connects to a server's socket.
func Dial(socket string) (net.Conn, error) { return net.DialTimeout("unix", socket, Patience) }

// Send writes one message.
func Send(conn net.Conn, message any) error {
	if err := conn.SetWriteDeadline(time.Now().Add(Patience)); err != nil {
		return err
	}
	return json.NewEncoder(conn).Encode(message)
}

// Messages yields what the other side sends, until it disconnects or sends anything else.
func Messages[T any](conn io.Reader) iter.Seq[T] {
	return func(yield func(T) bool) {
		lines := bufio.NewScanner(conn)
		lines.Buffer(nil, maxLineBytes)
		for lines.Scan() {
			var message T
			if json.Unmarshal(lines.Bytes(), &message) != nil || !yield(message) {
				return
			}
		}
	}
}
