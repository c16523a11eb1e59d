package gate

import (
	"fmt"
	"slices"
	"strings"

	"diwall/server/browser"
	"diwall/server/fault"
	"diwall/server/journal"
)

// mostReported bounds the journal lines about the refused requests of one episode.
const mostReported = 20

// conclude journals the decision, and tells the model of a refusal.
func (r *request) conclude(call *Call, err error) {
	g, e := r.gate, r.episode
	isCallsLine := call != nil && r.entry == call.entry
	if call != nil && r.isRisky() && r.comesFromAdmitted(r.profile) {
		call.entry.noteDecision(r.judged)
	}
	if !isCallsLine && (err == nil || e.isFirstRefusalOf(r.held)) {
		_ = g.record(r.entry, r.profile, resultOf(err), "") // A change was refused already if no line can be written.
	}
	if err == nil {
		if r.isLate {
			g.notify("request_allowed: the operator allowed the request that was pending, and it was sent.")
		}
		return
	}
	wasToldBefore := r.isRisky() && e.answers.WasRefused(r.act())
	switch {
	case wasToldBefore, !g.admits(r.profile, r.site()):
	case !r.isRisky() || !r.comesFromAdmitted(r.profile):
		g.notify(r.stoppedNotice(fault.From(err)))
	default:
		e.answers.Refuse(r.act())
		r.tellRefusal(call, fault.From(err))
	}
}

func resultOf(err error) string {
	if err == nil {
		return journal.ResultOK
	}
	return string(fault.From(err).Code)
}

func (e *episode) isFirstRefusalOf(held *browser.HeldRequest) bool {
	address, _, _ := strings.Cut(held.URL, "?")
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.reported) == mostReported || slices.Contains(e.reported, held.Method+address) {
		return false
	}
	e.reported = append(e.reported, held.Method+address)
	return true
}

// tellRefusal fails the call that set the request going or, if that has returned, tells the next one.
func (r *request) tellRefusal(call *Call, refusal *fault.Error) {
	e := r.episode
	e.mu.Lock()
	isAwaited := call != nil && e.call == call && call.Ctx.Err() == nil
	if isAwaited {
		e.stopped = refusal.After("The page tried to send %s, which the site did not receive.", r.kind()).Partly()
	}
	e.mu.Unlock()
	if !isAwaited {
		r.gate.notify(r.stoppedNotice(refusal))
	}
}

func (r *request) stoppedNotice(refusal *fault.Error) string {
	return fmt.Sprintf("request_blocked: a page tried to send %s, which the site did not receive: %s. %s",
		r.kind(), refusal.Code, refusal.Cause)
}

func (r *request) kind() string {
	switch {
	case r.effect.Locked():
		return "a locked request (" + strings.Join(r.question.Categories, ", ") + ")"
	case r.effect.IsUnknown():
		return "a change that cannot be read"
	}
	return "a change"
}
