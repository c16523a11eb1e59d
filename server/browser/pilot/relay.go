package pilot

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net"
	"net/http"
	"path/filepath"
	"time"

	"github.com/coder/websocket"

	"diwall/server/browser/cdp"
	"diwall/server/rundir"
)

// relay shows Playwright a browser with a single tab. Left alone it attaches to all of the operator's tabs, and resumes
// new frames and workers before the request guard is on them.
type relay struct {
	targetID string
	path     string
	listener net.Listener
	browser  *websocket.Conn
	life     context.Context
	end      context.CancelFunc
}

func openRelay(ctx context.Context, browserURL, targetID string) (*relay, error) {
	dir, err := rundir.Dir()
	if err != nil {
		return nil, err
	}
	r := &relay{targetID: targetID, path: filepath.Join(dir, "relay-"+rand.Text()[:8])}
	if r.browser, err = cdp.Dial(ctx, browserURL); err != nil {
		return nil, err
	}
	if r.listener, err = new(net.ListenConfig).Listen(ctx, "unix", r.path); err != nil {
		_ = r.browser.CloseNow()
		return nil, err
	}
	r.life, r.end = context.WithCancel(context.Background())
	go func() { _ = (&http.Server{Handler: r, ReadHeaderTimeout: time.Second}).Serve(r.listener) }()
	return r, nil
}

func (r *relay) address() string { return "ws+unix://" + r.path + ":/" }

func (r *relay) alive() bool { return r.life.Err() == nil }

func (r *relay) close() {
	r.end()
	_ = r.listener.Close()
	_ = r.browser.CloseNow()
}

// ServeHTTP carries the one connection; the socket is gone from the disk as soon as it is made.
func (r *relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	defer r.close()
	_ = r.listener.Close()
	driver, err := websocket.Accept(w, request, nil)
	if err != nil {
		return
	}
	defer func() { _ = driver.CloseNow() }()
	driver.SetReadLimit(-1)
	go r.copy(driver, r.browser, func(message []byte) []byte { return message })
	r.copy(r.browser, driver, r.confine)
}

func (r *relay) copy(to, from *websocket.Conn, edit func([]byte) []byte) {
	defer r.end()
	for {
		_, message, err := from.Read(r.life)
		if err != nil || to.Write(r.life, websocket.MessageText, edit(message)) != nil {
			return
		}
	}
}

// confine turns attaching to everything into attaching to the tab, and keeps Playwright away from its traffic.
func (r *relay) confine(message []byte) []byte {
	var command cdp.Command
	if json.Unmarshal(message, &command) != nil {
		return message
	}
	switch {
	case command.Method == "Target.setAutoAttach" && command.Session == "":
		command.Method, command.Params = "Target.attachToTarget", cdp.Params{"targetId": r.targetID, "flatten": true}
	case command.Method == "Target.setAutoAttach", command.Method == "Network.enable", command.Method == "Log.enable":
		command.Method, command.Params = "Target.setAutoAttach", cdp.Params{"autoAttach": false, "waitForDebuggerOnStart": false, "flatten": true}
	default:
		return message
	}
	confined, _ := json.Marshal(command)
	return confined
}
