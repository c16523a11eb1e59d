package cdp

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
)

const (
	dialTimeout = 5 * time.Second
	// UnixScheme begins the address of a WebSocket on a Unix socket: ws+unix://FILE:/PATH.
	UnixScheme = "ws+unix://"
)

// Client returns an HTTP client that uses no proxy and follows no redirect. Given a socket, it dials that alone.
func Client(socketFile string) *http.Client {
	transport := &http.Transport{DisableKeepAlives: true}
	if socketFile != "" {
		transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socketFile)
		}
	}
	return &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// Dial opens a browser's WebSocket.
func Dial(ctx context.Context, url string) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	client := Client("")
	if address, isUnix := strings.CutPrefix(url, UnixScheme); isUnix {
		file, path, _ := strings.Cut(address, ":")
		client, url = Client(file), "ws://localhost"+path
	}
	//nolint:bodyclose // The library closes it.
	socket, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client})
	if err != nil {
		return nil, fmt.Errorf("connecting to the browser: %w", err)
	}
	socket.SetReadLimit(-1)
	return socket, nil
}

// Receive returns the browser's next message, as ReadMessage does.
func Receive(socket *websocket.Conn) ([]byte, error) {
	_, message, err := socket.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	return ReadMessage(message)
}

// Connect returns a connection straight to a browser, and the messages to give to Listen.
func Connect(ctx context.Context, url string) (*Conn, io.Reader, error) {
	socket, err := Dial(ctx, url)
	if err != nil {
		return nil, nil, err
	}
	messages, lines := io.Pipe()
	go func() {
		defer func() { _ = lines.Close() }()
		for {
			message, err := Receive(socket)
			if err != nil {
				return
			}
			_, _ = lines.Write(append(message, '\n')) // Listen reads until the pipe closes.
		}
	}()
	return New(websocket.NetConn(context.WithoutCancel(ctx), socket, websocket.MessageText)), messages, nil
}
