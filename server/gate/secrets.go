package gate

import (
	"context"

	"diwall/server/browser"
	"diwall/server/credential"
	"diwall/server/disclosure"
	"diwall/server/fault"
	"diwall/server/redact"
	"diwall/server/vault"
)

// reveal follows a tab after a change of secret: whatever looks like a key and was not there before is one.
type reveal struct {
	// cause is the episode of the change. A later one that leaves the page ends the watch.
	cause  *episode
	before map[string]bool
}

// Mask returns a page's text as the model may see it. Lines are masked before they are searched or cut.
func (c *Call) Mask(text string) string {
	g := c.gate
	if watch := g.revealOf(c.Tab); watch != nil {
		g.learnRevealed(watch, text)
	}
	return g.options.Redactor.Content(text)
}

// Hidden returns the ranges of a text that Mask hides.
func (c *Call) Hidden(text string) []redact.Span { return c.gate.options.Redactor.Hidden(text) }

// countGuesses goes through every text among a call's arguments, since a result or a page may repeat any.
func (g *Gate) countGuesses(given any) {
	switch given := given.(type) {
	case string:
		g.options.Redactor.CountGuesses(given)
		if plain := disclosure.Unescape(given); plain != given {
			g.options.Redactor.CountGuesses(plain)
		}
	case []any:
		for _, item := range given {
			g.countGuesses(item)
		}
	case map[string]any:
		for _, item := range given {
			g.countGuesses(item)
		}
	}
}

// refuseUncovering refuses to run a query whose answer would hold secrets that nothing marks as such.
func refuseUncovering(action Action) error {
	if !action.Judged.UncoversSecret {
		return nil
	}
	return fault.New(fault.SensitiveValueRefused, "The query renames, copies or takes apart a column that holds secrets.").
		WithHint("Leave that column out, or list it under its own name. You may count it, or test it with = or IS NULL.")
}

func (g *Gate) revealOf(tab *browser.Tab) *reveal {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.reveals[tab]
}

func (g *Gate) learnRevealed(watch *reveal, text string) {
	for _, key := range redact.SecretLooking(text) {
		if !watch.before[key] {
			g.options.Redactor.Remember(key)
		}
	}
}

// expectReveal starts the watch, before the change is made.
func (g *Gate) expectReveal(ctx context.Context, tab *browser.Tab) {
	watch := &reveal{cause: g.episodeOf(tab), before: map[string]bool{}}
	for _, text := range pageTexts(ctx, tab) {
		for _, key := range redact.SecretLooking(text) {
			watch.before[key] = true
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.reveals[tab] = watch
	if opener := tab.Opener(); opener != nil && g.episodes[opener] == watch.cause {
		g.reveals[opener] = watch
	}
}

// followReveal runs after an action: it learns what is new, and then ends the watch if the tab has moved on. A page that the
// model chose to go to reveals nothing.
func (c *Call) followReveal() {
	if c.step.Kind != Navigates || c.episode.wasGranted() {
		c.watchReveal()
	}
	g := c.gate
	if watch := g.revealOf(c.Tab); watch != nil && watch.cause != c.episode &&
		(c.step.Kind == Navigates || c.Page != nil && c.Page.Gone()) {
		g.mu.Lock()
		delete(g.reveals, c.Tab)
		g.mu.Unlock()
	}
}

// watchReveal learns what the tab has revealed, so that pictures hide it too. A popup of the change is watched alike.
func (c *Call) watchReveal() {
	g := c.gate
	if c.Tab == nil || c.Tab.HandedOver() {
		return
	}
	watch := g.revealOf(c.Tab)
	if inherited := g.revealOf(c.Tab.Opener()); watch == nil && inherited != nil && c.Tab.OpenedAt.After(inherited.cause.began) {
		watch = inherited
	}
	if watch != nil {
		for _, text := range pageTexts(c.Ctx, c.Tab) {
			g.learnRevealed(watch, text)
		}
	}
}

func pageTexts(ctx context.Context, tab *browser.Tab) []string {
	ctx, cancel := context.WithTimeout(ctx, evidenceTimeout)
	defer cancel()
	return tab.Texts(ctx)
}

// Credential chooses a stored value for the target's own document, and only for a field that may hold it.
// The action calls fetch, so that no password manager is run for a call that is then refused.
func (v *View) Credential(key credential.Key, name string) (fetch func(*Call) (string, error), err error) {
	c := v.call
	var chosen credential.Credential
	err = withRoot(c.Profile, func(root *vault.Root) error {
		chosen, err = credential.Lookup(root, c.Element.Document().Site().Origin, key, name)
		return err
	})
	if err != nil {
		return nil, err
	}
	if key.IsSecret() && c.Element.Facts.Secrecy == "" {
		return nil, fault.New(fault.SensitiveValueRefused, "A password or code is typed only into a field marked sensitive. Choose that field.")
	}
	return func(c *Call) (string, error) { return c.gate.fetchCredential(c.Ctx, chosen, key) }, nil
}
