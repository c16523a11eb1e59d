package gate

import (
	"cmp"
	"log"
	"reflect"
	"regexp"
	"slices"
	"sync"

	"diwall/server/browser"
	"diwall/server/classifier"
	"diwall/server/fault"
	"diwall/server/operator"
	"diwall/server/origin"
	"diwall/server/outline"
	"diwall/server/policy"
	"diwall/server/risk"
)

// proposal is an action with everything that deciding on it, and asking about it, rests on.
type proposal struct {
	action     Action
	weighed    policy.Action
	categories []risk.Category
	question   operator.Question
	page       *browser.Document
	facts      browser.ElementFacts
	// context is the text around a locked control, which says what it would delete or pay for.
	context string
	// entered and amounts are read only when somebody is asked.
	entered []string
	amounts [][]string
	granted bool
}

const longestContext = 160

var countdowns = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d+:\d\d(:\d\d)?|\d+ ?(s\b|sec|min)|\d+ ?[a-z]+ ago`)
})

// propose finds the page and the target, and has the tool plan its action.
func (c *Call) propose() (*proposal, error) {
	if c.step.Need.AdmittedPage() {
		if err := c.AdmitPage(); err != nil {
			return nil, err
		}
		if err := c.Tab.Ailment(); err != nil && (c.step.Need == NeedsPage || c.Tab.Dialog() == nil) {
			return nil, err
		}
		if err := c.target(); err != nil {
			return nil, err
		}
	}
	action, err := c.step.Plan(c.view())
	if err == nil && action.NeedsPage {
		err = c.AdmitPage()
	}
	if err != nil {
		return nil, err
	}
	p := &proposal{action: action, weighed: c.weigh(action.Effect), categories: risk.Categories(action.Findings), page: c.Page}
	if !c.step.Need.profile() {
		return p, nil
	}
	c.lock(p.categories)
	c.with(func() { c.mutating = c.mutating || action.Effect.Changes() })
	if action.Dialog != nil {
		c.extendCover(p)
	}
	p.weighed.Locked, p.weighed.Uploads = len(p.categories) > 0, len(action.Paths) > 0
	p.weighed.LeavesAdmittedSites = !action.To.IsOpaque() && !c.Admits(browser.Site{Origin: action.To})
	p.weighed.ConfirmEachChange = slices.ContainsFunc(c.sitesActedOn(action), func(site browser.Site) bool {
		return c.Profile.ConfirmEachChange.Covers(site.Origin)
	})
	c.describe(p)
	return p, nil
}

// sitesActedOn lists the site of the document that the action touches, then those around it.
func (c *Call) sitesActedOn(action Action) []browser.Site {
	switch {
	case !action.To.IsOpaque():
		return []browser.Site{{Origin: action.To}}
	case action.Dialog != nil:
		return action.Dialog.Sites
	case c.Element != nil:
		return c.Element.Document().Sites()
	case c.Page != nil:
		return c.Page.Sites()
	}
	return []browser.Site{{}}
}

func (c *Call) describe(p *proposal) {
	action, destination := p.action, p.action.Address
	if c.Element != nil {
		p.facts = c.Element.Facts
		if len(p.categories) > 0 {
			p.context = countdowns().ReplaceAllString(cmp.Or(p.facts.Control.Dialog, p.facts.Control.Nearby), "")
		}
		p.facts.Control.Hints, p.facts.Control.Nearby, p.facts.Control.Dialog = nil, "", "" // These change by themselves.
		if destination = p.facts.Control.Href; p.facts.Control.Submits {
			destination = p.facts.Control.FormAction
		}
	}
	actedOn := c.sitesActedOn(action)[0].Origin
	c.noteOrigin(actedOn)
	p.question = operator.Question{
		Origin: actedOn, Tool: c.step.Tool, Key: action.Key, Text: c.Mask(action.Text), Paths: action.Paths,
		Control:     c.Mask(cmp.Or(action.Words, wordsOf(p.facts.Control))),
		Destination: c.Mask(destination), Categories: categoryNames(p.categories),
	}
}

// wordsOf gives what a person reads on a control, and its accessible name too where that says something else.
func wordsOf(control risk.Control) string {
	if control.Text == "" || control.Text == control.Name || control.Name == "" {
		return cmp.Or(control.Name, control.Text)
	}
	return control.Text + " (" + control.Name + ")"
}

// authorise returns the proposal that may be carried out: this one, or its twin from the second look after a question.
func (c *Call) authorise(p *proposal) (*proposal, error) {
	decision := policy.Decide(p.weighed)
	if err := decision.Err(); err != nil {
		return nil, err
	}
	if p.action.Effect.Changes() || p.weighed.Locked {
		if err := c.gate.checkJournal(c.Profile); err != nil {
			return nil, err
		}
	}
	if c.Profile != nil && c.Profile.Permissions.Classifier != nil && policy.NeedsOpinion(p.weighed) {
		p.weighed.Opinion = c.seekOpinion(p)
		decision = policy.Decide(p.weighed)
	}
	if !decision.Asks() {
		return p, decision.Err()
	}
	if err := c.readStakes(p); err != nil {
		return nil, err
	}
	if p.weighed.Locked {
		c.keepEvidence(c.Tab, "before")
	}
	asked, question := c.Profile, p.question
	if p.context != "" && p.context != question.Control && !slices.Contains(p.categories, risk.Payment) {
		question.Control += " — " + outline.Shorten(c.Mask(p.context), longestContext)
	}
	if err := c.ask(c.Ctx, asked, question, decision); err != nil {
		return nil, err
	}
	if err := c.reloadProfile(); err != nil {
		return nil, err
	}
	again, err := c.lookAgain(p)
	if err == nil && c.Profile != asked {
		err = errProfileChanged()
	}
	return again, err
}

func errProfileChanged() error {
	return fault.New(fault.ConfirmationExpired, "The profile changed while the operator was being asked, so the answer is void. Call again.")
}

func (c *Call) seekOpinion(p *proposal) policy.Opinion {
	question := p.question
	opinion, err := classifier.Judge(c.Ctx, *c.Profile.Permissions.Classifier, c.gate.operator.Intents(c.Profile), classifier.Action{
		Tool: question.Tool, Origin: originText(question.Origin), Key: question.Key, Control: question.Control,
		Destination: question.Destination, Text: question.Text,
	})
	if err != nil {
		log.Printf("classifier: %v", err)
	}
	return opinion
}

func originText(of origin.Origin) string {
	if of.IsOpaque() {
		return ""
	}
	return of.String()
}

// readStakes finds the sums to show. For a payment they may stand anywhere on the page; otherwise only on the control.
func (c *Call) readStakes(p *proposal) error {
	around := []string{p.action.Words}
	if c.Element != nil {
		stakes, err := c.Element.Stakes(c.Ctx)
		if err != nil {
			return err
		}
		p.entered, around = stakes.Entered, []string{p.facts.Control.Name}
		if slices.Contains(p.categories, risk.Payment) {
			around = append(around, stakes.Around...)
			p.question.Subject.Amounts = enteredAmounts(c.maskAll(stakes.Entered))
		}
	}
	for _, text := range around {
		if amounts := risk.Amounts(c.Mask(text)); len(amounts) > 0 {
			p.amounts = append(p.amounts, amounts)
		}
	}
	if len(p.amounts) > 0 {
		p.question.Subject.Amounts = append(p.question.Subject.Amounts, p.amounts[0]...)
	}
	return nil
}

// lookAgain proposes afresh, and refuses unless all that the operator answered about still holds.
func (c *Call) lookAgain(answered *proposal) (*proposal, error) {
	p, err := c.propose()
	if err != nil {
		return nil, err
	}
	p.weighed.Opinion = answered.weighed.Opinion
	if err := cmp.Or(policy.Decide(p.weighed).Err(), c.readStakes(p), c.gate.checkJournal(c.Profile)); err != nil {
		return nil, err
	}
	if p.page != answered.page || p.context != answered.context || p.action.Dialog != answered.action.Dialog || !slices.Equal(p.entered, answered.entered) ||
		!reflect.DeepEqual([]any{p.question, p.facts, p.amounts}, []any{answered.question, answered.facts, answered.amounts}) {
		return nil, fault.New(fault.ElementStale, "The target, amount or destination changed while the operator was being asked, so the answer is void. Observe the tab again.")
	}
	p.granted = true
	return p, nil
}
