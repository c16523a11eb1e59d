package gate

import (
	"slices"
	"sync"
	"time"

	"diwall/server/browser"
	"diwall/server/risk"
)

// coverTime is how long an answer covers its action's dialog and requests.
const coverTime = 10 * time.Second

// episode is a tab's latest gesture or navigation, with all that follows from it until the next.
type episode struct {
	began       time.Time
	operationID string
	tool, words string
	// asking makes the requests of one episode share a question.
	asking sync.Mutex

	mu sync.Mutex
	// call is nil once the call has returned.
	call             *Call
	coveredUntil     time.Time
	granted, refused []risk.Category
}

// beginEpisode ends the cover of the tab's last answer. A dialog's answer continues the episode, and a scroll is no part of one.
func (c *Call) beginEpisode(p *proposal) {
	g := c.gate
	if c.step.Kind == Scrolls || p.action.Dialog != nil {
		c.episode = g.episodeOf(c.Tab)
	} else {
		c.episode = &episode{began: time.Now(), operationID: c.ID, tool: c.step.Tool, words: p.question.Control}
		g.mu.Lock()
		g.episodes[c.Tab] = c.episode
		g.forgetClosedTabs()
		g.mu.Unlock()
	}
	c.episode.mu.Lock()
	c.episode.call = c
	if p.action.Dialog != nil {
		c.episode.refused = nil
	}
	c.episode.mu.Unlock()
	if p.granted {
		c.grant(c.episode, c.Tab, p.categories)
	}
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

// endEpisode hands later questions to the background, and returns the refusal of a request that the call set going.
func (c *Call) endEpisode() (stopped error) {
	e := c.episode
	e.mu.Lock()
	if e.call == c {
		e.call = nil
	}
	e.mu.Unlock()
	c.with(func() { stopped = c.stopped })
	return stopped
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
	g.episodes[tab] = &episode{began: time.Now()}
	return g.episodes[tab]
}

func (c *Call) grant(e *episode, tab *browser.Tab, categories []risk.Category) {
	e.mu.Lock()
	if time.Now().After(e.coveredUntil) {
		e.granted = nil
	}
	e.granted, e.coveredUntil = append(e.granted, categories...), time.Now().Add(coverTime)
	e.mu.Unlock()
	if slices.Contains(categories, risk.SecretChange) {
		c.expectReveal(tab)
	}
}

// covers reports whether the episode's answer still stands, and whether it was about these categories.
func (e *episode) covers(categories []risk.Category) (answered, covered bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	answered = time.Now().Before(e.coveredUntil)
	return answered, answered && len(categories) > 0 && !slices.ContainsFunc(categories, func(category risk.Category) bool {
		return !slices.ContainsFunc(e.granted, func(granted risk.Category) bool { return implies(granted, category, categories) })
	})
}

// implies reports whether a yes to granted answers for a category. Revoking a key is a deletion and a change of secret at
// once, so either answers for an act that is both. Nothing but a payment answers for a payment.
func implies(granted, category risk.Category, all []risk.Category) bool {
	return granted == category || category != risk.Payment && granted != risk.Payment && slices.Contains(all, granted)
}

func (e *episode) wasGranted() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return len(e.granted) > 0 && time.Now().Before(e.coveredUntil.Add(coverTime))
}

// extendCover lets the answer to a gesture stand for its dialog: no lock of the same category and no mode asks again.
func (c *Call) extendCover(p *proposal) {
	answered, covered := c.gate.episodeOf(c.Tab).covers(p.categories)
	if covered {
		p.categories = nil
		c.with(func() { c.confirmation = "granted" })
	}
	if answered {
		p.weighed.Rules.Allowed = append(slices.Clone(p.weighed.Rules.Allowed), c.step.Tool)
	}
}
