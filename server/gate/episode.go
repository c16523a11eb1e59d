package gate

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"diwall/server/browser"
	"diwall/server/gate/approval"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/risk"
)

// episode is a tab's latest gesture or navigation, with all that follows from it until the next.
type episode struct {
	began       time.Time
	operationID string
	tool, words string
	// opens says that it began by opening an address, not by working a page.
	opens bool
	// agreedAddress is that address, without its fragment, if the operator said yes to it.
	agreedAddress string
	// unreadable says that nothing could be told from the control that was pressed.
	unreadable bool
	// wasLocked says that the gesture itself needed a yes. What it fetches may be the form that confirms it.
	wasLocked bool
	answers   *approval.Answers
	// edits is what the model has entered in tab. Each episode takes it over from the last.
	tab   *browser.Tab
	edits *risk.Edits
	// deciding lets one request at a time be decided, so that the next finds the answer about the last.
	deciding sync.Mutex

	mu sync.Mutex
	// call is nil once the call has returned.
	call *Call
	// waiting are the requests that wait to be decided.
	waiting []*request
	// sent counts the requests that went during the call and may have changed something.
	sent int
	// stopped is the refusal of a request that the call set going.
	stopped error
	// reported holds the requests whose refusal is in the journal, so that a page that retries cannot fill it.
	reported []string
}

// beginEpisode ends what the tab's last answers stood for. The answer to a dialog continues the episode, and a scroll
// is no part of one.
func (c *Call) beginEpisode(p *gesture) {
	g, dialog := c.gate, p.action.Dialog
	c.episode = g.episodeOf(c.Tab)
	if isUnasked := p.carried == nil && !p.granted; isUnasked && p.action.Effect == policy.Opaque {
		p.carried = c.episode.answers.Carry(p.act(), time.Now())
	}
	switch {
	case dialog != nil:
		c.episode.answers.ForgetRefusals()
		if dialog.Type != "alert" && !p.action.Effect.Changes() {
			c.episode.answers.Revoke()
		}
	case c.step.Kind != Scrolls:
		c.episode = c.nextEpisode(p, c.episode)
	}
	c.episode.mu.Lock()
	c.episode.call, c.episode.sent, c.episode.stopped = c, 0, nil
	c.episode.mu.Unlock()
	if p.carried != nil {
		c.episode.answers.Adopt(p.carried, time.Now())
		g.expectOutcome(c.Ctx, c.Tab, p.act())
	} else if p.granted {
		g.grant(c.Ctx, c.episode, c.Tab, p.act())
	}
}

func (c *Call) nextEpisode(p *gesture, last *episode) *episode {
	next := &episode{
		began: time.Now(), operationID: c.ID, tool: c.step.Tool, words: p.question.Control,
		opens: p.action.Address != "", answers: approval.Begin(p.place()),
		// What follows an upload is known: the operator has just been shown the files.
		unreadable: p.action.Judged.Unreadable && !p.weighed.Uploads,
		wasLocked:  p.action.Judged.Locked(),
		tab:        c.Tab, edits: c.edits(),
	}
	next.noteEdit(p)
	if p.granted {
		next.agreedAddress, _, _ = strings.Cut(p.action.Address, "#")
	}
	if pressesNothing := p.action.Effect != policy.Opaque && !next.opens && !p.judged.Locked(); pressesNothing {
		next.answers.AwaitConfirmation(last.answers, p.action.Effect.Changes())
	}
	g := c.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	g.episodes[c.Tab] = next
	g.forgetClosedTabs()
	return next
}

// forgetClosedTabs needs g.mu.
func (g *Gate) forgetClosedTabs() {
	for tab := range g.episodes {
		if tab.Closed() {
			delete(g.episodes, tab)
			delete(g.reveals, tab)
		}
	}
}

// endEpisode hands later questions to the background. It returns how many requests that may be changes the call let
// go, and the refusal of one that it did not.
func (c *Call) endEpisode() (sent int, stopped error) {
	e := c.episode
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.call == c {
		e.call = nil
	}
	return e.sent, e.stopped
}

// episodeOf returns the tab's episode; a popup's is the one that opened it, until it has its own.
func (g *Gate) episodeOf(tab *browser.Tab) *episode {
	g.mu.Lock()
	defer g.mu.Unlock()
	for owner := tab; owner != nil; owner = owner.Opener() {
		if e := g.episodes[owner]; e != nil && (owner == tab || tab.OpenedAt.After(e.began)) {
			g.episodes[tab] = e
			return e
		}
	}
	g.episodes[tab] = &episode{
		began: time.Now(), answers: approval.Begin(approval.Gesture{}), tab: tab, edits: new(risk.Edits),
	}
	return g.episodes[tab]
}

// endYesesInPlan makes a spell in plan end every yes, even if the mode changes back before one is used.
func (g *Gate) endYesesInPlan(p *profile.Profile) {
	if g.operator.Mode(p) != policy.Plan {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, e := range g.episodes {
		e.answers.Revoke()
	}
}

// grant is the one place where the operator's yes to a gesture or a request takes effect.
func (g *Gate) grant(ctx context.Context, e *episode, tab *browser.Tab, act approval.Act) {
	g.expectOutcome(ctx, tab, act)
	e.answers.Grant(act, time.Now())
}

// expectOutcome watches for the secret that a change of secret may show.
func (g *Gate) expectOutcome(ctx context.Context, tab *browser.Tab, act approval.Act) {
	if slices.Contains(act.Categories, risk.SecretChange) {
		g.expectReveal(ctx, tab)
	}
}

func (e *episode) wasGranted() bool { return e.answers.LockWasLifted(time.Now()) }

func (e *episode) runningCall() *Call {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.call
}

func (e *episode) noteSent(request approval.Act) {
	e.answers.NoteSent(request)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.sent++
}
