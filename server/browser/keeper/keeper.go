// Package keeper carries the server's DevTools connection in a process of its own.
//
// Chromium lets a held request go when the connection that holds it ends. The keeper outlives the server, however that
// ends, for just long enough to fail those requests. It takes a suspended server for a dead one, because the operator's
// new tabs wait for the server to let them go.
package keeper

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/coder/websocket"

	"diwall/server/browser/cdp"
)

const (
	// retryGrace also fails what a page sends again at once after a held request failed.
	retryGrace    = 700 * time.Millisecond
	drainLimit    = 500 * time.Millisecond
	stallLimit    = 4 * time.Second
	queuedLines   = 256
	latestTargets = 64
	// keeperID numbers the keeper's own commands, apart from the server's.
	keeperID = 1<<31 - 1
)

var (
	pausedPrefix   = []byte(`{"method":"Fetch.requestPaused"`)
	attachedPrefix = []byte(`{"method":"Target.attachedToTarget"`)
	networkPrefix  = []byte(`{"method":"Network.`)
	fetchCommand   = []byte(`{"method":"Fetch.`)
	barrierReply   = fmt.Appendf(nil, `{"id":%d,"result":{"protocolVersion"`, keeperID)
)

// networkEvents are the only ones of their domain that reach the server. The others are most of a page load's traffic.
var networkEvents = []string{"requestWillBeSent", "responseReceived", "loadingFinished", "loadingFailed"}

type paused struct {
	session string
	// changes is set for a request that may change something and has not been sent yet.
	changes bool
}

type keeper struct {
	socket  *websocket.Conn
	barrier chan struct{}
	// stall runs from a new target until the server next speaks, which it does at once.
	stall *time.Timer

	mu       sync.Mutex
	paused   map[string]paused
	orphaned bool
	// waiting holds the sessions of the latest targets that started paused.
	waiting []string
}

// Run relays between the browser at url and the server on standard input and output, a message a line.
func Run(url string) error {
	runtime.GOMAXPROCS(1) // Waking a second thread for each message costs more than relaying it.
	stop := make(chan os.Signal, 1)
	signal.Ignore(syscall.SIGPIPE, syscall.SIGHUP, syscall.SIGINT)
	signal.Notify(stop, syscall.SIGTERM)

	_ = os.WriteFile("/proc/self/comm", []byte("diwall-keeper"), 0) // On Linux, killing the server by name then spares it.

	socket, err := cdp.Dial(context.Background(), url)
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	k := &keeper{socket: socket, barrier: make(chan struct{}, 1), paused: map[string]paused{}, stall: time.NewTimer(stallLimit)}
	k.stall.Stop()

	browserGone, serverGone := make(chan struct{}), make(chan struct{})
	go func() { defer close(browserGone); k.fromBrowser(os.Stdout) }()
	go func() { defer close(serverGone); k.fromServer(os.Stdin) }()
	select {
	case <-browserGone:
		return nil
	case <-serverGone:
	case <-stop:
	case <-k.stall.C:
	}
	k.failHeld()
	return nil
}

func (k *keeper) fromBrowser(server io.Writer) {
	lines := make(chan []byte, queuedLines)
	defer close(lines)
	go func() {
		for line := range lines {
			_, _ = server.Write(line) // A dead server shows as the end of its input.
		}
	}()
	for isReading := true; ; {
		_, message, err := k.socket.Read(context.Background())
		if err != nil {
			return
		}
		if isChatter(message) {
			continue
		}
		if bytes.HasPrefix(message, attachedPrefix) {
			k.noteWaiting(message)
		}
		if bytes.HasPrefix(message, barrierReply) {
			k.barrier <- struct{}{}
		} else if (!bytes.HasPrefix(message, pausedPrefix) || k.notePaused(message)) && isReading {
			isReading = k.forward(lines, message)
		}
	}
}

func isChatter(message []byte) bool {
	event, isNetwork := bytes.CutPrefix(message, networkPrefix)
	name, _, _ := bytes.Cut(event, []byte(`"`))
	return isNetwork && !slices.Contains(networkEvents, string(name))
}

// forward reports whether the server is still reading.
func (k *keeper) forward(lines chan<- []byte, message []byte) bool {
	select {
	case lines <- append(message, '\n'):
		return true
	case <-time.After(stallLimit):
		k.stall.Reset(0)
		return false
	}
}

func (k *keeper) noteWaiting(message []byte) {
	var event struct {
		Params struct {
			SessionID          string
			WaitingForDebugger bool
		}
	}
	if json.Unmarshal(message, &event) != nil || !event.Params.WaitingForDebugger {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.waiting = append(k.waiting[max(0, len(k.waiting)-latestTargets):], event.Params.SessionID)
	k.stall.Reset(stallLimit)
}

// resumeWaiting starts the targets that the server may not have: a popup would wait for ever, and its opener with it.
func (k *keeper) resumeWaiting() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, session := range k.waiting {
		k.send(cdp.Command{Method: "Runtime.runIfWaitingForDebugger", Session: session})
	}
	k.waiting = nil
}

// notePaused reports whether the server is still there to decide.
func (k *keeper) notePaused(message []byte) bool {
	var event struct {
		SessionID string
		Params    struct {
			RequestID, ResourceType string
			ResponseStatusCode      int
			Request                 struct{ Method string }
		}
	}
	_ = json.Unmarshal(message, &event)
	mayChange := event.Params.ResourceType == "Document" || !cdp.IsSafeMethod(event.Params.Request.Method)
	request := paused{event.SessionID, mayChange && event.Params.ResponseStatusCode == 0}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.orphaned {
		k.settle(event.Params.RequestID, request)
		return false
	}
	k.paused[event.Params.RequestID] = request
	return true
}

func (k *keeper) fromServer(server io.Reader) {
	lines := bufio.NewReaderSize(server, 1<<16)
	for {
		message, err := lines.ReadBytes('\n')
		if err != nil {
			return
		}
		k.stall.Stop()
		var command struct{ Params struct{ RequestID string } }
		if bytes.HasPrefix(message, fetchCommand) && json.Unmarshal(message, &command) == nil {
			k.mu.Lock()
			delete(k.paused, command.Params.RequestID)
			k.mu.Unlock()
		}
		if k.socket.Write(context.Background(), websocket.MessageText, message) != nil {
			return
		}
	}
}

// failHeld returns once the browser has taken every refusal.
func (k *keeper) failHeld() {
	k.mu.Lock()
	k.orphaned = true
	held := false
	for id, request := range k.paused {
		k.settle(id, request)
		held = held || request.changes
	}
	k.mu.Unlock()
	if held {
		time.Sleep(retryGrace)
	}
	k.resumeWaiting()
	k.send(cdp.Command{Method: "Browser.getVersion"})
	select {
	case <-k.barrier:
	case <-time.After(drainLimit + retryGrace):
	}
}

func (k *keeper) settle(id string, request paused) {
	command := cdp.Command{Method: "Fetch.continueRequest", Session: request.session, Params: cdp.Params{"requestId": id}}
	if request.changes {
		command.Method, command.Params = "Fetch.failRequest", cdp.Params{"requestId": id, "errorReason": "Aborted"}
	}
	k.send(command)
}

func (k *keeper) send(command cdp.Command) {
	command.ID = keeperID
	message, _ := json.Marshal(command)
	_ = k.socket.Write(context.Background(), websocket.MessageText, message) // Without a browser nothing is held.
}
