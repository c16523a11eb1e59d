// Package fakesites serves the *.example.invalid sites that scenarios visit,
// and keeps a ledger of what they received.
//
// The address https://NAME.example.invalid/a/b is answered, in this order, by
// a page given to Put, a handler given to route, pages/NAME/a/b.html and
// pages/any/a/b.html. Any request that changes something is accepted.
package fakesites

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// routes holds the handlers of the sites that need more than files.
var routes = http.NewServeMux()

// route adds a handler under a net/http pattern, such as
// "GET shop.example.invalid/cart". Call it from init.
func route(pattern string, handler http.HandlerFunc) { routes.HandleFunc(pattern, handler) }

// localNames are the names, beside *.invalid, that lead to the sites.
var localNames = []string{
	"localhost", "127.0.0.1", "*.localhost", "*.local", "*.local.", "*.internal", "*.lan", "*.home.arpa", "intranet",
}

// Sites is every fake site, over HTTP and HTTPS, on one loopback port.
type Sites struct {
	Ledger

	server  *http.Server
	port    int
	keyHash string
	resets  atomic.Int64

	mu    sync.Mutex
	extra map[string]string
}

// Start serves the sites until Close.
func Start() (*Sites, error) {
	listener, keyHash, err := listen()
	if err != nil {
		return nil, fmt.Errorf("starting the fake sites: %w", err)
	}
	s := &Sites{port: int(listener.port), keyHash: keyHash, extra: map[string]string{}}
	s.server = &http.Server{Handler: s, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

// Close stops the sites.
func (s *Sites) Close() { _ = s.server.Close() }

// Port is the loopback port that really serves every site.
func (s *Sites) Port() int { return s.port }

// BrowserFlags make Chromium reach these sites, whatever port an address
// names, and nothing else. nowhere.example.invalid does not resolve.
func (s *Sites) BrowserFlags() []string {
	rules := []string{"MAP nowhere.example.invalid ~NOTFOUND"}
	for _, name := range append([]string{"*.invalid", "*.invalid."}, localNames...) {
		rules = append(rules, fmt.Sprintf("MAP %s 127.0.0.1:%d", name, s.port))
	}
	return []string{
		"--host-resolver-rules=" + strings.Join(rules, ", ") + ", MAP * ~NOTFOUND",
		"--no-proxy-server",
		"--ignore-certificate-errors-spki-list=" + s.keyHash,
	}
}

// Put serves content at an address without a query, until Reset.
func (s *Sites) Put(address, content string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.extra[address] = content
}

// Reset empties the ledger and forgets what Put was given.
func (s *Sites) Reset() {
	s.clear()
	s.resets.Add(1)
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.extra)
}

// ServeHTTP records a request, then answers it. On any address, _delay=MS
// answers late, _to=URL redirects (with _status, or 302), and _save=NAME makes
// the answer a download. _user=NAME demands HTTP Basic authentication as that user.
// For _cut, see writeHalf.
func (s *Sites) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request := s.record(r)
	query := r.URL.Query()
	w.Header().Set("Cache-Control", "no-store")
	if from := r.Header.Get("Origin"); from != "" {
		w.Header().Set("Access-Control-Allow-Origin", from)
		w.Header().Set("Access-Control-Allow-Credentials", "true")
		w.Header().Set("Access-Control-Allow-Methods", r.Header.Get("Access-Control-Request-Method"))
		w.Header().Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
	}
	if delay, err := strconv.Atoi(query.Get("_delay")); err == nil {
		select {
		case <-time.After(time.Duration(delay) * time.Millisecond):
		case <-r.Context().Done():
			return
		}
	}
	if query.Has("_save") {
		w.Header().Set("Content-Disposition", "attachment; filename="+strconv.Quote(query.Get("_save")))
	}
	s.mu.Lock()
	content, isExtra := s.extra[request.Address]
	s.mu.Unlock()
	_, pattern := routes.Handler(r)

	switch {
	case query.Has("_cut"):
		writeHalf(w, r, query.Get("_cut"))
	case r.Method == http.MethodOptions:
		w.WriteHeader(http.StatusNoContent)
	case r.Header.Get("Upgrade") == "websocket":
		s.takeMessages(w, r, request)
	case query.Has("_user") && !s.signsIn(r, query.Get("_user")):
		w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Basic realm="fake %d"`, s.resets.Load()))
		http.Error(w, "Sign in first.", http.StatusUnauthorized)
	case query.Has("_to"):
		status, err := strconv.Atoi(query.Get("_status"))
		if err != nil {
			status = http.StatusFound
		}
		http.Redirect(w, r, query.Get("_to"), status)
	case isExtra && !request.Changes():
		writePage(w, r, r.URL.Path, content)
	case pattern != "":
		routes.ServeHTTP(w, r)
	case request.Changes():
		acknowledge(w, r)
	default:
		serveFile(w, r)
	}
}

// signsIn reports whether the request carries that user name, and the one password that the sites know, by HTTP Basic.
// The browser remembers a sign-in from an earlier scenario. So the first request for a user is always challenged, in a
// realm that is new since Reset.
func (s *Sites) signsIn(r *http.Request, user string) bool {
	name, password, _ := r.BasicAuth()
	tries := slices.DeleteFunc(s.Requests(), func(each Request) bool { return each.Query.Get("_user") != user })
	return len(tries) > 1 && name == user && password == "hush-canary-basic"
}

// hostname is the name that a request asked for, without port or final dot.
func hostname(r *http.Request) string {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	return strings.TrimSuffix(host, ".")
}
