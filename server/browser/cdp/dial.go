package cdp

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/coder/websocket"
)

const dialTimeout = 5 * time.Second

// Dial opens a browser's WebSocket, never through a proxy.
func Dial(ctx context.Context, url string) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{}}}) //nolint:bodyclose // The library closes it.
	if err != nil {
		return nil, fmt.Errorf("connecting to the browser: %w", err)
	}
	socket.SetReadLimit(-1)
	return socket, nil
}

// Connect returns a connection straight to a browser, and the messages to give to Listen.
func Connect(ctx context.Context, url string) (*Conn, io.Reader, error) {
	socket, err := Dial(ctx, url)
	if err != nil {
		return nil, nil, err
	}
	life := context.WithoutCancel(ctx)
	messages, lines := io.Pipe()
	go func() {
		defer func() { _ = lines.Close() }()
		for {
			_, message, err := socket.Read(life)
			if err != nil {
				return
			}
			_, _ = lines.Write(append(message, '\n')) // Listen reads until the pipe closes.
		}
	}()
	return New(websocket.NetConn(life, socket, websocket.MessageText)), messages, nil
}
