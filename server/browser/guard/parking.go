package guard

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/fetch"

	"diwall/server/browser/cdp"
)

// Chromium sends a paused request as soon as its holder disappears: the tab, the keeper, the pipe. So a request that
// must wait is first parked: its address is changed to port 1 of the same host, to which Chromium never connects.
// It is then paused again, and only a yes gives it its address back.
//
// It arrives at the backstop if that is on, and goes on from there unnoticed. Otherwise it arrives at the target's
// interceptor as a failure, and is sent again by a redirect.

const (
	parkingPlace = ":1/diwall-parked/"
	// arrivalPatience is how long a yes waits for its request, which the page may have called off.
	arrivalPatience = 30 * time.Second
)

// parking knows the requests that one guard has parked.
type parking struct {
	// place follows the host in their addresses.
	place string

	mu       sync.Mutex
	count    int
	requests map[string]*parkedRequest
	resent   recentSet
	// sent gives the own address of each request that the backstop has let go, until its answer comes.
	sent map[string]string
}

type parkedRequest struct {
	url     string
	allowed bool
	// paused is nil until the request has arrived.
	paused *pausedAgain
}

// pausedAgain is where a parked request waits.
type pausedAgain struct {
	session cdp.Session
	id      fetch.RequestID
	// sendTo lets it go to its own address.
	sendTo func(url string)
}

func newParking() *parking {
	return &parking{
		place:    parkingPlace + rand.Text() + "/",
		requests: map[string]*parkedRequest{}, sent: map[string]string{},
	}
}

func isParked(url string) bool { return strings.Contains(url, parkingPlace) }

// add returns the address at which to park a request. It keeps the site, which decides the cookies that go with it.
func (p *parking) add(url string) (parkedAt string) {
	scheme, rest, _ := strings.Cut(url, "://")
	host, _, _ := strings.Cut(rest, "/")
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexAny(host, "]@") {
		host = host[:colon]
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.count++
	parkedAt = scheme + "://" + host + p.place + strconv.Itoa(p.count)
	p.requests[parkedAt] = &parkedRequest{url: url}
	return parkedAt
}

// arrived keeps a parked request paused, unless its answer has come already.
func (p *parking) arrived(parkedAt string, paused pausedAgain) {
	p.mu.Lock()
	request := p.requests[parkedAt]
	isAllowed := request != nil && request.allowed
	if request != nil {
		request.paused = &paused
	}
	p.mu.Unlock()
	if request == nil {
		Abort(paused.session, paused.id)
	} else if isAllowed {
		p.settle(parkedAt, true)
	}
}

func (p *parking) settle(parkedAt string, allowed bool) {
	p.mu.Lock()
	request := p.requests[parkedAt]
	if request != nil && allowed && request.paused == nil {
		request.allowed = true
		p.mu.Unlock()
		time.AfterFunc(arrivalPatience, func() { p.settle(parkedAt, false) })
		return
	}
	delete(p.requests, parkedAt)
	p.mu.Unlock()
	switch {
	case request == nil || request.paused == nil:
	case allowed:
		request.paused.sendTo(request.url)
	default:
		Abort(request.paused.session, request.paused.id)
	}
}

func (p *parking) noteSent(parkedAt, url string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sent[parkedAt] = url
}

// answeredAddress returns where an answer comes from. The target still knows a request by its parking place.
func (p *parking) answeredAddress(known string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer delete(p.sent, known)
	return cmp.Or(p.sent[known], known)
}

func (p *parking) isEmpty() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.requests) == 0
}

// wasResent reports whether that redirect was the guard's own, after a yes.
func (p *parking) wasResent(redirect fetch.RequestID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.resent.has(string(redirect))
}

// resend answers a parked request's failure with a redirect that keeps its method and body.
func (t *Target) resend(failure fetch.EventRequestPaused) pausedAgain {
	id, p := failure.RequestID, t.guard.parking
	sender, _ := failure.Request.Headers["Origin"].(string)
	return pausedAgain{t.session, id, func(url string) {
		p.mu.Lock()
		p.resent.add(string(id))
		p.mu.Unlock()
		cdp.Send(t.session, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: id, ResponseCode: http.StatusTemporaryRedirect,
			Body: []byte("\n"), // Without a body, Chromium keeps the failure.
			ResponseHeaders: []*fetch.HeaderEntry{
				{Name: "Location", Value: url},
				{Name: "Access-Control-Allow-Origin", Value: sender},
				{Name: "Access-Control-Allow-Credentials", Value: "true"},
			},
		})
	}}
}
