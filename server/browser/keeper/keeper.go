// Package keeper carries the server's DevTools connection in a process of its own.
//
// Chromium lets a paused request go when the connection that holds it ends, and a page goes on running when the server
// has gone. The keeper outlives the server, however that ends. It fails what was paused, and guards the tabs that are
// left until a person uses them. It takes a suspended server for a dead one, because the operator's new tabs wait for
// the server to let them go.
package keeper

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/coder/websocket"

	"diwall/server/browser/cdp"
)

const stallLimit = 4 * time.Second

var networkPrefix = []byte(`{"method":"Network.`)

// networkEvents are the only ones of their domain that reach the server. The others are most of a page load's traffic.
var networkEvents = []string{"requestWillBeSent", "responseReceived", "loadingFinished", "loadingFailed"}

type keeper struct {
	socket *websocket.Conn
	server *os.File
	// stall runs from a new target until the server next speaks, which it does at once.
	stall *time.Timer

	// passing is held while a message is on its way, so that the watch takes over between two.
	passing sync.Mutex
	// watch takes the browser's messages once the server has gone.
	watch io.Writer

	mu    sync.Mutex
	state *state
	// isWatching says that the server's commands are no longer relayed.
	isWatching bool
}

// Run relays between the browser at url and the server on standard input and output, a message a line. It returns when
// the server has gone and no tab is left to guard, or when it is told to terminate.
func Run(url string) error {
	runtime.GOMAXPROCS(1)  // Waking a second thread for each message costs more than relaying it.
	debug.SetGCPercent(25) // Little is kept, and one message can be large.
	signal.Ignore(syscall.SIGPIPE, syscall.SIGHUP, syscall.SIGINT)
	life, end := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer end()

	// On Linux, killing the server by name then spares it.
	_ = os.WriteFile("/proc/self/comm", []byte("diwall-keeper"), 0)

	socket, err := cdp.Dial(life, url)
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	if err := syscall.SetNonblock(syscall.Stdout, true); err != nil { // Only then does a write take a deadline.
		return err
	}
	k := &keeper{
		socket: socket, server: os.NewFile(uintptr(syscall.Stdout), "server"),
		stall: time.NewTimer(stallLimit), state: newState(),
	}
	k.stall.Stop()

	messages, toWatch := io.Pipe()
	serverGone := make(chan struct{})
	go func() { defer end(); defer toWatch.Close(); k.fromBrowser() }()
	go func() { defer close(serverGone); k.fromServer() }()
	select {
	case <-serverGone:
	case <-k.stall.C:
	case <-life.Done():
	}
	_ = k.server.Close()
	k.passing.Lock()
	k.mu.Lock()
	k.watch, k.isWatching = toWatch, true
	k.mu.Unlock()
	k.passing.Unlock()
	watchTabs(life, cdp.New(websocket.NetConn(context.Background(), socket, websocket.MessageText)), messages, k.state)
	return nil
}

func (k *keeper) fromBrowser() {
	for {
		_, message, err := k.socket.Reader(context.Background())
		if err != nil || k.pass(message) != nil {
			return
		}
	}
}

// pass hands a message on. One with a long body flows through without being kept.
func (k *keeper) pass(from io.Reader) error {
	message, withBody, err := cdp.ReadUnlessBody(from)
	if err != nil || isChatter(message) {
		return err
	}
	k.passing.Lock()
	defer k.passing.Unlock()
	unsent := message
	if withBody != nil {
		if message, err = cdp.Skim(io.TeeReader(withBody, k)); err != nil {
			return err
		}
	}
	k.mu.Lock()
	if !k.isWatching && k.state.readEvent(message) {
		k.stall.Reset(stallLimit)
	}
	k.mu.Unlock()
	_, err = k.Write(append(unsent, '\n')) // The server can answer only now, when the message is known.
	return err
}

// Write never fails: the watch reads until its pipe closes, and a server that has stopped reading is given up.
func (k *keeper) Write(part []byte) (int, error) {
	if k.watch != nil {
		_, _ = k.watch.Write(part)
		return len(part), nil
	}
	_ = k.server.SetWriteDeadline(time.Now().Add(stallLimit))
	if _, err := k.server.Write(part); os.IsTimeout(err) {
		_ = k.server.Close()
		k.stall.Reset(0)
	}
	return len(part), nil
}

func isChatter(message []byte) bool {
	event, isNetwork := bytes.CutPrefix(message, networkPrefix)
	name, _, _ := bytes.Cut(event, []byte(`"`))
	return isNetwork && !slices.Contains(networkEvents, string(name))
}

func (k *keeper) fromServer() {
	lines := bufio.NewReaderSize(os.Stdin, 1<<16)
	for {
		command, err := lines.ReadBytes('\n')
		if err != nil || !k.relay(command) {
			_ = os.Stdin.Close()
			return
		}
	}
}

// relay reports whether the connection is still the server's.
func (k *keeper) relay(command []byte) bool {
	k.mu.Lock()
	isServers := !k.isWatching
	if isServers {
		k.stall.Stop()
		k.state.readCommand(command)
	}
	k.mu.Unlock()
	return isServers && k.socket.Write(context.Background(), websocket.MessageText, command) == nil
}
