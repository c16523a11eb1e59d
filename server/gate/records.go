package gate

import (
	"cmp"
	"context"
	"log"
	"slices"
	"time"

	"diwall/server/browser"
	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/journal"
	"diwall/server/profile"
	"diwall/server/vault"
)

// evidenceTimeout keeps a page that cannot be pictured from delaying its question.
const evidenceTimeout = 5 * time.Second

// withRoot opens ROOT for one use, so that a directory that was closed meanwhile is noticed and never kept busy.
func withRoot(p *profile.Profile, use func(*vault.Root) error) error {
	root, err := vault.Of(p).Open()
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return use(root)
}

func (g *Gate) writer(root *vault.Root) journal.Writer {
	g.mu.Lock()
	defer g.mu.Unlock()
	return journal.Writer{Root: root, Client: g.client, Redact: g.options.Redactor.Text}
}

// trace notes how the profile changed, and learns the stored secrets before anything is read.
func (g *Gate) trace(p *profile.Profile) {
	g.lastValid.Store(p)
	g.endYesesInPlan(p)
	observe := func(root *vault.Root) error {
		if secrets, grew := g.stored.Secrets(root); grew {
			for _, secret := range secrets {
				g.options.Redactor.Learn(secret)
			}
		}
		_ = g.tracer.Observe(g.writer(root), p.Trace()) // What cannot be written now is kept for a later call.
		return nil
	}
	if withRoot(p, observe) != nil {
		_ = observe(nil)
	}
}

// checkJournal refuses a change that would leave no line.
func (g *Gate) checkJournal(p *profile.Profile) error {
	return withRoot(p, func(root *vault.Root) error { return g.writer(root).Check() })
}

func (g *Gate) recordEvent(event journal.Event) {
	p, err := g.profiles.Load()
	g.endYesesInPlan(p) // The console's change of mode comes this way.
	if err == nil {
		err = withRoot(p, func(root *vault.Root) error { return g.writer(root).Event(event) })
	}
	if err != nil {
		log.Printf("%s was not journaled: %v", event.Name, err)
	}
}

// record writes a line, with the question that is about to be shown if there is one. Under a broken profile it goes
// where the last valid one said. Before any valid one that place is unknown, so consoles alone see it.
func (g *Gate) record(e *entry, p *profile.Profile, result, question string) error {
	e.mu.Lock()
	operation, sites, receipts := e.line, e.sites, slices.Clone(e.receipts)
	e.mu.Unlock()
	operation.Result, operation.Question = result, question
	operation.Gates.PermissionMode = string(g.modeOn(p, sites))
	if p = cmp.Or(p, g.lastValid.Load()); p == nil {
		g.operator.Publish(operation)
		return nil
	}
	if operation.Gates.OriginPolicy = string(p.OriginPolicy); operation.Mutating {
		operation.OperatorIntents = g.operator.Intents(p)
	}
	g.operator.Publish(operation, receipts...)
	return withRoot(p, func(root *vault.Root) error { return g.writer(root).Operation(operation) })
}

// conclude writes the call's last line.
func (c *Call) conclude(err error) {
	result := journal.ResultOK
	if err != nil {
		result = string(c.refusal(err).Code)
	}
	if failure := c.gate.record(c.entry, c.Profile, result, ""); failure != nil && err == nil && c.step.Need.profile() {
		c.Notice("This call was not journaled (%s); changes are refused until that is mended.", fault.From(failure).Code)
	}
	if gates := c.entry.read().Gates; c.step.Kind == Gestures || gates.RedList {
		c.Server["gate"] = map[string]any{
			"red_list": gates.RedList, "confirmation": gates.Confirmation,
			"categories": append([]string{}, gates.Categories...),
		}
	}
}

// SaveEvidence stores a masked picture of the admitted page under the call's operation.
func (c *Call) SaveEvidence(label string) (string, error) {
	if err := c.gate.checkJournal(c.Profile); err != nil {
		return "", err
	}
	return c.gate.savePicture(c.Ctx, c.entry, c.Profile, c.Tab, c.Page, label)
}

func (g *Gate) savePicture(
	ctx context.Context, e *entry, p *profile.Profile, tab *browser.Tab, top *page.Document, label string,
) (path string, err error) {
	picture, _, err := tab.Screenshot(ctx, top, func(site page.Site) bool { return g.admits(p, site) })
	if err != nil {
		return "", err
	}
	err = withRoot(p, func(root *vault.Root) error {
		path, err = root.SaveEvidence(e.id, g.options.Redactor.Text(label), picture)
		return err
	})
	if err == nil {
		e.update(func(*journal.Operation) { e.receipts = append(e.receipts, path) })
	}
	return path, err
}

// keepEvidence pictures the tab around a locked action, if it shows an admitted page that can be masked.
func (g *Gate) keepEvidence(ctx context.Context, e *entry, tab *browser.Tab, label string) {
	p, err := g.profiles.Load()
	if tab == nil || err != nil || tab.Interruption() != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, evidenceTimeout)
	defer cancel()
	top, err := tab.Page(ctx)
	if err != nil || !g.admits(p, top.Site()) {
		return
	}
	if _, err := g.savePicture(ctx, e, p, tab, top, label); err != nil {
		log.Printf("operation %s has no %s.png: %v", e.id, label, err)
	}
}
