package gate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"diwall/server/browser"
	"diwall/server/fault"
	"diwall/server/operator"
	"diwall/server/policy"
	"diwall/server/risk"
	"diwall/server/vault"
)

// requestTool is the journal's name for a request that a page sent while no call was running.
const requestTool = "request"

// AllowRequest is the second guard: it judges a request that has not left the browser.
func (h host) AllowRequest(held *browser.HeldRequest) bool {
	request := risk.HTTPRequest{Method: held.Method, URL: held.URL, Headers: held.Headers, Body: held.Body, BodyUnread: held.BodyUnread}
	categories := risk.Categories(risk.Request(request))
	if len(categories) == 0 {
		return true
	}
	e := h.episodeOf(held.Tab)
	e.asking.Lock()
	defer e.asking.Unlock()

	e.mu.Lock()
	running := e.call
	wasRefused := slices.ContainsFunc(categories, func(category risk.Category) bool { return slices.Contains(e.refused, category) })
	e.mu.Unlock()
	call := running
	if running == nil {
		call = h.newCall(h.life, Step{Tool: requestTool, Kind: Looks}, nil)
		call.noteOrigin(held.Page.Origin)
	}
	p, err := h.profiles.Load()
	if err != nil || wasRefused {
		return false
	}
	// A payment provider's frame acts for the admitted page when the model has just pressed something there.
	if !h.admits(p, held.Page) || !held.ByGesture && !h.admits(p, held.Frame) {
		if h.admits(p, held.Page) {
			h.notify(stoppedNotice(categories, "it came from a frame that is not admitted"))
		}
		return false
	}
	call.lock(categories)
	if _, covered := e.covers(categories); covered {
		return true
	}

	err = call.askAboutRequest(e, held, operator.Question{
		Origin: held.Page.Origin, Tool: e.tool, Method: held.Method, Control: e.words, Destination: h.Mask(held.URL),
		Subject: risk.Subject{Amounts: risk.RequestAmounts(request)}, Categories: categoryNames(categories),
	})
	if running == nil {
		call.Profile = p
		call.conclude(err)
	}
	if err == nil {
		call.grant(e, held.Tab, categories)
		return true
	}
	h.tellRefusal(e, call, categories, fault.From(err))
	return false
}

func (c *Call) askAboutRequest(e *episode, held *browser.HeldRequest, question operator.Question) error {
	g := c.gate
	p, err := g.profiles.Load()
	if err != nil {
		return err
	}
	decide := func() policy.Decision {
		return policy.Decide(policy.Action{Tool: cmp.Or(e.tool, requestTool), Mode: g.operator.Mode(p), Locked: true})
	}
	if err := cmp.Or(decide().Err(), g.checkJournal(p)); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(c.Ctx)
	defer cancel()
	go func() {
		select {
		case <-held.Withdrawn:
			cancel()
		case <-ctx.Done():
		}
	}()
	c.keepEvidence(held.Tab, "before")
	if err := c.ask(ctx, p, question, decide()); err != nil {
		return err
	}
	if now, err := g.profiles.Load(); err != nil || now != p {
		return cmp.Or(err, errProfileChanged())
	}
	return cmp.Or(decide().Err(), g.checkJournal(p))
}

// tellRefusal fails the call that set the request going or, if that has returned, tells the next one.
func (g *Gate) tellRefusal(e *episode, call *Call, categories []risk.Category, refusal *fault.Error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.refused = append(e.refused, categories...)
	if e.call != call || call.Ctx.Err() != nil {
		g.notify(stoppedNotice(categories, string(refusal.Code)))
		return
	}
	stopped := refusal.After("The page tried to send a locked request (%s), which the site did not receive.",
		strings.Join(categoryNames(categories), ", "))
	call.with(func() { call.stopped = stopped.Partly() })
}

func stoppedNotice(categories []risk.Category, why string) string {
	return fmt.Sprintf("request_blocked: a page tried to send a locked request (%s), which the site did not receive: %s.",
		strings.Join(categoryNames(categories), ", "), why)
}

// KeepDownload saves a download that a gesture on an admitted page started, or that an admitted origin serves.
func (h host) KeepDownload(download browser.Download, content io.Reader) (path string, size int64, err error) {
	p, err := h.profiles.Load()
	if err != nil {
		return "", 0, err
	}
	judged := download.From
	if download.ByGesture {
		judged = download.Page
	}
	if !h.admits(p, judged) {
		return "", 0, fault.New(fault.OriginNotAllowed, "It came from an origin that is not admitted.")
	}
	err = withRoot(p, func(root *vault.Root) error {
		operationID := cmp.Or(h.episodeOf(download.Tab).operationID, requestTool)
		path, size, err = root.SaveDownload(operationID, h.Mask(download.Name), content)
		return err
	})
	return path, size, err
}
