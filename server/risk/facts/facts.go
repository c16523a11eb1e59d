// Package facts reads a request or a socket message into what it says: its method, route, operations and fields.
// It judges nothing and does no I/O.
package facts

import (
	"net/http"
	"slices"
	"strings"

	"diwall/server/lexicon"
)

// MaxBody is how many bytes of a body or a message are read, after decompression.
const MaxBody = 8 << 20

// Request is what a request or a socket message says.
type Request struct {
	Method    string   // as sent, in upper case; POST for a message
	Overrides []string // the methods that a header or a field asks for in its place
	Route     Route
	Fields    []Field
	// Operations are the names that say what to do: an action, a procedure, a mutation, an event.
	Operations []Operation
	// Scripts are the texts that a protocol hands to a terminal or a notebook's kernel.
	Scripts []Script
	// Parts are the requests of a batch. Their fields are among those of the whole.
	Parts []Request
	// Queries and Mutates say that it holds a GraphQL query, or a mutation.
	Queries, Mutates bool
	// ByScript says that a script fetches it after a gesture, and WantsPage that it asks for a page or a part of one.
	ByScript, WantsPage bool
	// Unread says that some of it could hold an operation and was not read.
	Unread bool
}

// Field is one named value of a query, a body or a message.
type Field struct {
	Key    string       // its own key as written: "email" for user[email]
	Name   lexicon.Name // the words of Key
	Parent lexicon.Name // those of the key that encloses it
	Root   lexicon.Name // those of the outermost key, which may be its own
	Value  string
	Depth  int  // how many keys enclose it
	InList bool // it is one of several values of its key
	// Holds says that it stands for an object or a list that is not empty, and has no value of its own.
	Holds bool
	// Described says that it lies in something that describes acts and does none, such as a filter or an event.
	Described bool

	object int // fields of one object have the same number
}

// Operation is a name that says what to do.
type Operation struct {
	Name lexicon.Name
	// MayBeKind says that its key, such as "type", often gives a record's kind instead.
	MayBeKind bool
}

// Script is a text that will be run.
type Script struct {
	Language Language
	Text     string
}

// Language is what runs a text.
type Language string

// The languages that are read.
const (
	SQL   Language = "sql"
	Shell Language = "shell"
	Code  Language = "code" // a notebook's cell or a script console
)

// Uses reports whether the request is sent with one of the methods, or asks for one in its place.
func (r *Request) Uses(methods ...string) bool {
	return slices.ContainsFunc(methods, func(method string) bool {
		return r.Method == method || slices.Contains(r.Overrides, method)
	})
}

// OnlyFetches reports a request that can act through its address alone.
func (r *Request) OnlyFetches() bool {
	safe := []string{http.MethodGet, http.MethodHead, http.MethodOptions}
	return slices.Contains(safe, r.Method) && len(r.Overrides) == 0
}

// OfRequest reads a request. With cut, the body is only what the browser could give of it.
func OfRequest(method, address string, headers map[string]string, body []byte, cut bool) *Request {
	header := http.Header{}
	for key, value := range headers {
		header.Add(key, value)
	}
	r := newReader(method)
	r.address(address)
	r.headers(header)
	r.body(header, body, cut)
	return r.finish()
}

// reader gathers the facts of one request.
type reader struct {
	Request
	isMessage bool
	objects   int
	names     map[string]lexicon.Name // keys repeat, so each is split once
	defined   map[string]bool         // the names of the GraphQL operations whose text was read
}

func newReader(method string) *reader {
	return &reader{
		Request: Request{Method: strings.ToUpper(method)},
		names:   map[string]lexicon.Name{}, defined: map[string]bool{},
	}
}

func (r *reader) headers(header http.Header) {
	r.WantsPage = strings.Contains(header.Get("Accept"), "html") || slices.ContainsFunc(
		[]string{"Turbo-Frame", "X-PJAX", "X-Inertia", "RSC", "X-Up-Target", "HX-Request", "Purpose", "Sec-Purpose"},
		func(key string) bool { return header.Get(key) != "" })
	for _, key := range []string{"X-HTTP-Method-Override", "X-HTTP-Method", "X-Method-Override"} {
		r.override(header.Get(key))
	}
	for _, key := range []string{"X-Action", "SOAPAction", "X-Amz-Target", "X-October-Request-Handler"} {
		value := strings.Trim(header.Get(key), `"`)
		r.operation(value[strings.LastIndexAny(value, "/#")+1:])
	}
	if destination := header.Get("Destination"); destination != "" { // of a WebDAV move
		for _, segment := range parseRoute(pathOf(destination)) {
			r.add(place{}, "destination", segment.Text)
		}
	}
}

func (r *reader) override(method string) {
	method = strings.ToUpper(method)
	if slices.Contains([]string{http.MethodPut, http.MethodPatch, http.MethodDelete}, method) {
		r.Overrides = append(r.Overrides, method)
	}
}

func (r *reader) operation(name string) {
	if words := lexicon.Split(name); len(words) > 0 {
		r.Operations = append(r.Operations, Operation{Name: words})
	}
}
