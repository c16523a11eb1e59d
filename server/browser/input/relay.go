package input

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"diwall/server/browser/cdp"
	"diwall/server/browser/concurrent"
	"diwall/server/browser/page"
)

// blankTab names the one tab, frame and session of the browser that Playwright is shown.
const blankTab = "tab"

// relay plays a browser with one blank tab to Playwright, and passes its input events on to the real tab of the present
// gesture. Attached to the real browser, Playwright would see the operator's tabs and every page's content, answer
// dialogs, slow each navigation, and resume frames before the guard is on them.
type relay struct {
	path  string
	tasks *concurrent.Group

	mu     sync.Mutex
	socket *websocket.Conn
	// worldName is what Playwright calls the isolated world of its scripts.
	worldName string
	route     route
}

// route is where Playwright's commands go.
type route struct {
	// tab takes input events. World takes the script by which Playwright learns that a drag has begun.
	tab, world cdp.Session
	// isOpen is false between gestures, and once one is given up.
	isOpen bool
}

type object = map[string]any

// command is a DevTools command from Playwright.
type command struct {
	ID                int
	Method, SessionID string
	Params            json.RawMessage
}

// openRelay listens in a private directory for one connection. The relay lasts as long as the group of tasks, and ends
// it.
func openRelay(tasks *concurrent.Group, dir string) (*relay, error) {
	r := &relay{path: filepath.Join(dir, "relay-"+rand.Text()[:8]), tasks: tasks}
	listener, err := new(net.ListenConfig).Listen(tasks.Context(), "unix", r.path)
	if err != nil {
		return nil, err
	}
	accept := func(w http.ResponseWriter, request *http.Request) {
		_ = listener.Close() // That takes the socket off the disk.
		if socket, err := websocket.Accept(w, request, nil); err == nil {
			tasks.Go(func(ctx context.Context) { r.serve(ctx, socket) })
		}
	}
	server := &http.Server{ReadHeaderTimeout: time.Second, Handler: http.HandlerFunc(accept)}
	tasks.Go(func(ctx context.Context) {
		defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
		_ = server.Serve(listener) // It returns when the listener closes.
	})
	return r, nil
}

func (r *relay) address() string { return "ws+unix://" + r.path + ":/" }

func (r *relay) isAlive() bool { return r.tasks.Context().Err() == nil }

func (r *relay) close() { r.tasks.End() }

func (r *relay) lock() (unlock func()) {
	r.mu.Lock()
	return r.mu.Unlock
}

func (r *relay) serve(ctx context.Context, socket *websocket.Conn) {
	defer r.close()
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(-1)
	unlock := r.lock()
	r.socket = socket
	unlock()
	for {
		_, message, err := socket.Read(ctx)
		var asked command
		if err != nil || json.Unmarshal(message, &asked) != nil {
			return
		}
		if !r.forward(asked) {
			r.answer(asked, "result", r.pretend(asked))
		}
	}
}

// open lets Playwright's events through to a tab, until shut is called.
func (r *relay) open(tab, world cdp.Session) {
	defer r.lock()()
	r.route = route{tab, world, true}
}

// shut returns once no more of the gesture can leave.
func (r *relay) shut() {
	defer r.lock()()
	r.route.isOpen = false
}

// forward reports whether the command went to the browser.
func (r *relay) forward(asked command) bool {
	defer r.lock()()
	to, isForwarded := r.route.destination(asked)
	if !isForwarded {
		return false
	}
	pending := cdp.Pending[json.RawMessage](to.Conn.Send(to.ID, asked.Method, asked.Params))
	r.tasks.Go(func(ctx context.Context) {
		// An event that was rejected or lost has met the end of its page, which the tab's own state tells.
		result, err := pending.Await(ctx)
		switch {
		case err == nil:
			r.answer(asked, "result", result)
		case strings.HasPrefix(asked.Method, "Input."):
			r.answer(asked, "result", object{})
		default:
			r.answer(asked, "error", object{"message": err.Error()})
		}
	})
	return true
}

func (r route) destination(asked command) (to cdp.Session, isForwarded bool) {
	switch {
	case r.tab.Conn == nil:
		return to, false
	case strings.HasPrefix(asked.Method, "Input."):
		return r.tab, r.isOpen || onlyLetsGo(asked)
	case asked.Method == "Runtime.evaluate", asked.Method == "Runtime.callFunctionOn":
		return r.world, true
	}
	return to, false
}

// onlyLetsGo picks out what may still follow a gesture that was given up, so that nothing stays held down. The release
// of a mouse button may not, since it clicks or drops.
func onlyLetsGo(asked command) bool {
	var params struct {
		Type    string
		Enabled bool
	}
	_ = json.Unmarshal(asked.Params, &params)
	stopsWatchingDrags := asked.Method == "Input.setInterceptDrags" && !params.Enabled
	return params.Type == "keyUp" || params.Type == "dragCancel" || stopsWatchingDrags
}

// pretend answers as a browser with a blank tab would.
func (r *relay) pretend(asked command) object {
	switch {
	case asked.Method == "Browser.getVersion":
		// On a Mac, Playwright adds the system's editing commands to keys.
		system := map[string]string{"darwin": "Macintosh"}[runtime.GOOS]
		return object{"product": "Chrome/0", "userAgent": system}
	case asked.Method == "Target.setAutoAttach" && asked.SessionID == "":
		info := object{"targetId": blankTab, "type": "page", "url": "about:blank", "browserContextId": "default"}
		r.write(object{"method": "Target.attachedToTarget", "params": object{"sessionId": blankTab, "targetInfo": info}})
	case asked.Method == "Page.getFrameTree":
		return object{"frameTree": object{"frame": object{"id": blankTab, "loaderId": "first", "url": "about:blank"}}}
	case asked.Method == "Page.addScriptToEvaluateOnNewDocument":
		var script struct{ WorldName string }
		_ = json.Unmarshal(asked.Params, &script)
		defer r.lock()()
		r.worldName = script.WorldName
	}
	return object{}
}

// lendWorld has Playwright take a document's isolated world for its own, which a drag needs.
func (r *relay) lendWorld(document *page.Document) {
	unlock := r.lock()
	name := r.worldName
	unlock()
	_, id := document.World()
	r.emit("Runtime.executionContextsCleared", object{})
	r.emit("Runtime.executionContextCreated", object{
		"context": object{"id": id, "name": name, "auxData": object{"frameId": blankTab}},
	})
}

func (r *relay) emit(method string, params any) {
	r.write(object{"sessionId": blankTab, "method": method, "params": params})
}

func (r *relay) answer(asked command, kind string, value any) {
	reply := object{"id": asked.ID, kind: value}
	if asked.SessionID != "" {
		reply["sessionId"] = asked.SessionID
	}
	r.write(reply)
}

func (r *relay) write(message object) {
	unlock := r.lock()
	socket := r.socket
	unlock()
	data, err := json.Marshal(message)
	if errors.Join(err, socket.Write(r.tasks.Context(), websocket.MessageText, data)) != nil {
		r.close()
	}
}
