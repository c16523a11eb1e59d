package risk

import (
	"log"
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"

	"diwall/server/risk/facts"
	"diwall/server/risk/rules"
)

// MaxBody is how many bytes of a body or a message are read. A longer one is unknown, unless it is a file.
const MaxBody = facts.MaxBody

// HTTPRequest is a request that has not left the browser yet.
type HTTPRequest struct {
	Method, URL string
	Headers     map[string]string
	Body        []byte
	// BodyUnread says that the request has a body of which the browser could not give all.
	BodyUnread bool
	// ByScript says that a script fetches it after a gesture that was not asked about.
	ByScript bool
	Entered  Entered
}

// Message is a socket message that has not left the page.
type Message struct {
	URL     string // the socket's
	Data    []byte // text or binary, as given to send
	Unread  bool   // Data is only its start
	Entered Entered
}

// JudgeRequest judges a request that has not left the browser. What its free text mentions does not count.
func JudgeRequest(request HTTPRequest) Effect {
	return orAsUnread(request.Method, request.URL, request.read)
}

func (request HTTPRequest) read() Effect {
	sent := facts.OfRequest(request.Method, request.URL, request.Headers, request.Body, request.BodyUnread)
	sent.ByScript = request.ByScript
	return effectOf(sent, request.Entered)
}

// JudgeAddress judges opening an address. It is locked when its query commits the act, and not when it only
// leads to a page that asks.
func JudgeAddress(address string) Effect { return effectOf(factsOfAddress(address), Entered{}) }

// JudgeMessage judges a socket message. Chat text, pings and single keystrokes pass.
func JudgeMessage(message Message) Effect { return orAsUnread(http.MethodPost, "/", message.read) }

func (message Message) read() Effect {
	effect := effectOf(facts.OfMessage(message.Data, message.Unread), message.Entered)
	effect.SaysNothing = false // Most messages are the page's own chatter.
	return effect
}

// orAsUnread judges by the method and the path alone, with the rest unknown, if a parser fails on what a page sent.
// The process must not end there: the browser would let its held requests go.
func orAsUnread(method, address string, read func() Effect) (effect Effect) {
	defer func() {
		if recover() != nil {
			log.Printf("reading a request panicked:\n%s", debug.Stack())
			path, _, _ := strings.Cut(address, "?")
			effect = effectOf(facts.OfRequest(method, path, nil, nil, true), Entered{})
		}
	}()
	return read()
}

func factsOfAddress(address string) *facts.Request {
	return facts.OfRequest(http.MethodGet, address, nil, nil, false)
}

// judgeForm judges submitting a form by the values that the page gave it. Those that the model entered
// are judged when the request is sent.
func judgeForm(method, action string, fields map[string]string) Decision {
	values := url.Values{}
	for name, value := range fields {
		if value != "" {
			values.Set(name, value)
		}
	}
	request := HTTPRequest{Method: http.MethodPost, URL: action, Body: []byte(values.Encode()), Entered: Entered{Known: true}}
	if !strings.EqualFold(method, http.MethodPost) {
		request.Method = http.MethodGet
	}
	return JudgeRequest(request).Decision
}

func namesOneThing(address string) bool { return rules.NamesOneThing(factsOfAddress(address)) }
