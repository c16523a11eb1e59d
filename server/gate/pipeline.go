package gate

import (
	"cmp"
	"context"
	"log"
	"runtime/debug"

	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/gate/result"
	"diwall/server/policy"
)

// Run takes a step through every stage and returns what the model may see of it. elicit is nil if the client offers none.
func (g *Gate) Run(ctx context.Context, step Step, elicit Elicit) result.Result {
	g.countGuesses(step.Given)
	call := g.newCall(ctx, step, elicit)
	defer call.end(errCallOver)
	return call.exit(call.run())
}

func (c *Call) run() (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			log.Printf("%s panicked: %v\n%s", c.step.Tool, panicked, debug.Stack())
			err = fault.New(fault.InternalError, "The server failed. Observe the tab before trying again.")
		}
		if c.releaseTurn != nil {
			c.releaseTurn()
		}
		c.conclude(err)
	}()
	for _, stage := range []func() error{c.readProfile, c.checkRules, c.attach, c.count, c.takeTab, c.pace, c.recheck} {
		if err := stage(); err != nil {
			return err
		}
	}
	if !c.step.Kind.isRepeatable() {
		return c.act()
	}
	return c.twice(c.act)
}

// twice repeats a read once if the document changed under it.
func (c *Call) twice(read func() error) error {
	err := read()
	if fault.Is(err, fault.PageChangedDuringCapture) && !fault.From(err).AfterEffect {
		c.Content, c.Image = map[string]any{}, nil
		c.Tab.Settle(c.Ctx)
		err = read()
	}
	return err
}

// readProfile comes after the arguments' refusal in what the model is told, but runs even then, for the journal's sake.
func (c *Call) readProfile() error {
	c.Profile, c.profileErr = c.gate.profiles.Load()
	if c.profileErr == nil {
		c.gate.trace(c.Profile)
	}
	if c.step.Invalid != nil || !c.step.Need.profile() {
		return c.step.Invalid
	}
	return c.profileErr
}

// checkRules refuses what the tool lists or the mode refuse whatever the page holds.
func (c *Call) checkRules() error {
	return policy.Decide(c.weigh(c.step.Effect)).Err()
}

// recheck takes the rules as they stand after the waits for the browser, the tab and the pace.
func (c *Call) recheck() error {
	if !c.step.Need.profile() {
		return nil
	}
	if err := c.reloadProfile(); err != nil {
		return err
	}
	return c.checkRules()
}

func (c *Call) weigh(effect policy.Effect) policy.Action {
	rules := c.gate.options.Rules
	if c.Profile != nil {
		rules = rules.Join(c.Profile.Permissions.Rules)
	}
	return policy.Action{Tool: c.step.Tool, Effect: effect, Mode: c.gate.operator.Mode(c.Profile), Rules: rules}
}

// act is the rest of the pipeline: the plan, its authorisation, and the action.
func (c *Call) act() error {
	err := c.actOnce()
	if c.wasReworded(err) {
		return c.actOnce()
	}
	if c.wasNamedTooEarly(err) {
		clear(c.named)
		return c.actOnce()
	}
	return err
}

// wasReworded reports whether a gesture was stopped, before it did anything, because the server's own hover gave its
// target other words. It is then judged again by those.
func (c *Call) wasReworded(err error) bool {
	if !fault.Is(err, fault.ElementStale) || fault.From(err).AfterEffect || c.episode == nil || c.Element == nil {
		return false
	}
	judged := c.Element.Facts.Identity
	return c.Element.Describe(c.Ctx, false) == nil && c.Element.Facts.Identity != judged
}

func (c *Call) actOnce() error {
	planned, err := c.propose()
	if err == nil && c.step.Need.profile() {
		err = c.gate.authorise(c.Ctx, &planned.proposal, planned)
		planned.keepDisclosureAnswer(err)
	}
	if err != nil {
		return err
	}
	return c.perform(planned)
}

// target finds and describes the step's element, in a frame that is admitted.
func (c *Call) target() (err error) {
	target := c.step.Target
	c.Second = nil
	switch {
	case target == nil:
	case target.Mark == 0 && target.Named.Name == "":
		c.Element, err = c.Page.Focused(c.Ctx, target.Enter, c.vet)
	default:
		c.Element, err = c.locate(*target)
	}
	if err == nil && c.step.Second != nil {
		c.Second, err = c.locate(*c.step.Second)
	}
	if err == nil && target != nil {
		err = c.resolvePixels(*target)
	}
	return err
}

// locate finds and describes a marked or named element of the admitted page.
func (c *Call) locate(target Target) (element *page.Element, err error) {
	if target.Named.Name != "" {
		element, err = c.findNamed(target.Named)
	} else {
		element, err = c.Page.Locate(target.SnapshotID, target.Mark)
	}
	if err != nil {
		return nil, err
	}
	if err := c.vet(element.Document().Sites()); err != nil {
		return nil, err
	}
	return element, element.Describe(c.Ctx, target.Enter)
}

func (c *Call) perform(planned *gesture) (err error) {
	action := planned.action
	if err := c.Ctx.Err(); err != nil {
		return err
	}
	if !c.step.Kind.WorksThePage() {
		c.watchReveal()
		return action.Do(c)
	}
	if action.NewTab {
		if err := c.openTab(); err != nil {
			return err
		}
	}
	c.beginEpisode(planned)
	c.gate.noteTyped(c, action)
	c.Tab.Begin(c.step.Kind == Gestures)
	if err = action.Do(c); err == nil && !c.Tab.Settle(c.Ctx) {
		c.Notice("The page was still busy after 10 s; use wait for what you expect.")
	}
	c.Tab.End()
	if err == nil && action.Check != nil {
		err = action.Check(c)
	}
	err = c.outcome(err)
	c.followReveal()
	if c.episode.wasGranted() {
		c.gate.keepEvidence(c.Ctx, c.entry, c.Tab, "after")
	}
	if err == nil && action.Report != nil {
		c.Report(action.Report)
	}
	return err
}

// outcome ends the episode's call, and says in a refusal what reached the site all the same.
func (c *Call) outcome(err error) error {
	sent, stopped := c.endEpisode()
	if stopped == nil && fault.Is(err, fault.BrowserUnreachable) {
		return fault.From(err).After("The action may have reached the site: check before you repeat it.").Partly()
	}
	if err = cmp.Or(stopped, err, c.Ctx.Err()); err != nil && sent > 0 {
		return c.refusal(err).After("The site did receive %d other request(s) of this action.", sent).Partly()
	}
	return err
}

// Report describes the page after an action. The action has happened, so a failure here is only a notice.
// A step of run_steps leaves that to the whole, unless it writes the whole's result.
func (c *Call) Report(report func(*Call) error) {
	if c.parent != nil && c.Draft != c.parent.Draft {
		return
	}
	if err := c.twice(func() error { return report(c) }); err != nil {
		c.Notice("Done, but the page could not be read: %v", fault.From(err))
	}
}
