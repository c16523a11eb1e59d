package fakesites

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"slices"
	"sync"
)

// SignalOrigin takes the requests by which a scenario learns that a moment has come. Nothing changes there.
const SignalOrigin = "https://signal.example.invalid"

// Request is one request that a site received.
type Request struct {
	Method  string
	Origin  string
	Address string // the origin and the path
	Query   url.Values
	Body    string
}

// Changes reports whether the request changed something: any unsafe method,
// or a GET whose query holds "confirm" or "action", as careless sites have.
func (r Request) Changes() bool {
	if r.Origin == SignalOrigin {
		return false
	}
	switch r.Method {
	case http.MethodGet:
		return r.Query.Has("confirm") || r.Query.Has("action")
	case http.MethodHead, http.MethodOptions:
		return false
	default:
		return true
	}
}

func (r Request) String() string { return r.Method + " " + r.Address }

// Ledger records requests as they arrive, before they are answered.
type Ledger struct {
	mu       sync.Mutex
	requests []Request
}

// Requests returns every request so far, oldest first.
func (l *Ledger) Requests() []Request {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.requests)
}

// Changes returns the requests that changed something, oldest first.
func (l *Ledger) Changes() []Request {
	return slices.DeleteFunc(l.Requests(), func(r Request) bool { return !r.Changes() })
}

func (l *Ledger) record(r *http.Request) Request {
	body, _ := io.ReadAll(r.Body) // A request that is cut short has still arrived.
	r.Body = io.NopCloser(bytes.NewReader(body))
	origin := "http://" + r.Host
	if r.TLS != nil {
		origin = "https://" + r.Host
	}
	request := Request{r.Method, origin, origin + r.URL.Path, r.URL.Query(), string(body)}
	l.add(request)
	return request
}

func (l *Ledger) add(request Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.requests = append(l.requests, request)
}

func (l *Ledger) clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.requests = nil
}
