package launcher

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/coder/websocket"
)

// servePipe answers on the socket as Chromium does on a port, from the browser's first answer until it has ended.
func servePipe(p *pipe, socket string, awaitBrowser func() error) error {
	go p.route()
	if p.call("Browser.getVersion", nil).Error != nil {
		return awaitBrowser()
	}
	_ = os.Remove(socket) // A launcher that was killed has left it.
	listener, err := new(net.ListenConfig).Listen(context.Background(), "unix", socket)
	if err != nil {
		return err
	}
	defer listener.Close()
	if err := os.Chmod(socket, 0o600); err != nil {
		return err
	}
	// The path tells this browser from the next one.
	path := "/devtools/browser/" + rand.Text()
	routes := http.NewServeMux()
	routes.HandleFunc("/json/version", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]string{"webSocketDebuggerUrl": "ws://localhost" + path})
	})
	routes.HandleFunc(path, func(w http.ResponseWriter, request *http.Request) {
		if connection, err := websocket.Accept(w, request, nil); err == nil {
			p.serve(connection)
		}
	})
	go func() { _ = (&http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}).Serve(listener) }()
	<-p.ended
	return awaitBrowser()
}
