package gate

import (
	"cmp"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"

	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/gate/approval"
	"diwall/server/operator"
	"diwall/server/origin"
	"diwall/server/risk"
)

// gesture is what a tool plans, with everything that deciding on it, and asking about it, rests on.
type gesture struct {
	proposal
	action Action
	page   *page.Document
	// facts are the target's, without those that change by themselves.
	facts page.ElementFacts
	// unshown is what a yes rests on besides the question, such as the form's entries. readSubject sets it.
	unshown []string
	// otherButtons are the words of the buttons beside the target. readSubject sets them too.
	otherButtons []string

	// granted says that the operator said yes to it, and carried is the earlier yes that it only confirms.
	granted bool
	carried *approval.Yes
}

// propose finds the page and the target, and has the tool plan its action.
func (c *Call) propose() (*gesture, error) {
	if c.step.Need.AdmittedPage() {
		if err := c.AdmitPage(); err != nil {
			return nil, err
		}
		if err := c.Tab.Interruption(); err != nil && (c.step.Need == NeedsPage || c.Tab.Dialog() == nil) {
			return nil, err
		}
		if err := c.target(); err != nil {
			return nil, err
		}
	}
	action, err := c.step.Plan(c.view())
	if err == nil {
		err = cmp.Or(c.refuseLosses(action), refuseUncovering(action))
	}
	if err == nil && action.NeedsPage {
		err = c.AdmitPage()
	}
	if err != nil {
		return nil, err
	}
	p := &gesture{action: action, page: c.Page, proposal: proposal{
		entry: c.entry, profile: c.Profile, tab: c.Tab, call: c, wantsOpinion: true,
		judged: action.Judged.Decision, weighed: c.weigh(action.Effect), sites: c.sitesActedOn(action),
	}}
	if c.step.Need.profile() {
		p.weighed.Uploads = len(action.Paths) > 0
		p.weighed.LeavesAdmittedSites = !action.To.IsOpaque() && !c.Admits(page.Site{Origin: action.To})
		p.weighed.ConfirmEachChange = slices.ContainsFunc(p.sites, c.Profile.ConfirmEachChange.Covers)
		p.describe()
		err = p.findDisclosure()
	}
	return p, err
}

// sitesActedOn lists the address that the action opens, or the document that it touches and those around that.
func (c *Call) sitesActedOn(action Action) (origins []origin.Origin) {
	var sites []page.Site
	switch {
	case action.Dialog != nil:
		sites = action.Dialog.Sites
	case c.Element != nil:
		sites = c.Element.Document().Sites()
	case c.Page != nil:
		sites = c.Page.Sites()
	}
	if !action.To.IsOpaque() || len(sites) == 0 {
		origins = append(origins, action.To)
	}
	for _, site := range sites {
		origins = append(origins, site.Origin)
	}
	return origins
}

func (p *gesture) describe() {
	c, action := p.call, p.action
	if c.Element != nil {
		p.facts = c.Element.Facts
		p.facts.Control, p.facts.Whole = p.facts.Control.Steady(), nil // A lock on the whole shows in the question.
	}
	c.entry.noteOrigin(p.sites[0])
	p.question = operator.Question{
		Origin: p.sites[0], Tool: c.step.Tool, Key: action.Key, Text: c.Mask(action.Text), Paths: action.Paths,
		Control:     c.Mask(cmp.Or(action.Words, wordsOf(p.facts.Control))),
		Destination: c.Mask(p.destination()), Categories: categoryNames(p.judged.Categories()),
	}
	if action.gesture.Erases() { // It acts on the selection, which the subject names, and not on all that has the focus.
		p.question.Control = ""
	}
}

func (p *gesture) destination() string {
	if p.facts.Control.Submits {
		return p.facts.Control.FormAction
	}
	return cmp.Or(p.action.Address, p.facts.Control.Href)
}

// wordsOf gives what a person reads on a control, and its accessible name too where that says something else.
func wordsOf(control risk.Control) string {
	if control.Text == "" || strings.TrimSpace(strings.ReplaceAll(control.Name, control.Text, "")) == "" {
		return cmp.Or(control.Text, control.Name)
	}
	return control.Text + " (" + control.Name + ")"
}

// place is where the gesture is made, for telling a confirmation from another act.
func (p *gesture) place() approval.Gesture {
	at := approval.Gesture{Document: p.page, AnswersDialog: p.action.Dialog != nil}
	if p.page != nil {
		at.PageAddress = p.page.URL()
	}
	if element := p.call.Element; element != nil {
		at.InDialog, at.IsLink = element.Facts.Control.Dialog != "", element.Facts.Control.Href != ""
	}
	return at
}

// act is the gesture as a yes is bound to it.
func (p *gesture) act() approval.Act {
	subject := p.question.Subject
	act := approval.Act{
		Categories: p.judged.Categories(), Unknown: p.judged.IsUnknown(), Gesture: new(p.place()),
		Site: p.action.To, Address: p.destination(), OnlyOpens: p.facts.Control.Href != "",
		Count: subject.Count, Fields: url.Values{},
		Statement: p.call.gate.options.Redactor.Text(p.action.Judged.Subject.Statement),
		Wording: risk.Wording{
			Words: p.question.Control, Things: subject.Things, NamesRows: subject.Count > 0, Others: p.otherButtons,
		},
	}
	for name, value := range p.facts.Control.FormFields {
		act.Fields.Set(name, value)
	}
	if p.page != nil {
		act.Site = p.page.Site().Origin
	}
	if total, ok := risk.ParseMoney(subject.Total.Text); ok {
		act.Total = &total
	}
	for _, text := range subject.Amounts {
		if sum, ok := risk.ParseMoney(text); ok {
			act.Amounts = append(act.Amounts, sum)
		}
	}
	return act
}

func (p *gesture) useEarlierYes() (_ bool, err error) {
	if p.question.Subject, err = p.call.readSubject(p); err != nil || p.tab == nil {
		return false, err
	}
	p.carried = p.call.gate.episodeOf(p.tab).answers.Carry(p.act(), time.Now())
	return p.carried != nil, nil
}

func (p *gesture) completeQuestion(*operator.Question) {}

// acceptYes proposes afresh, and takes the new plan only if it comes out the same.
func (p *gesture) acceptYes() error {
	c := p.call
	if err := c.reloadProfile(); err != nil {
		return err
	}
	again, err := c.propose()
	if err == nil {
		again.question.Subject, err = c.readSubject(again)
	}
	if err != nil {
		return err
	}
	if !p.isSameAs(again) {
		const cause = "The target, amount or destination changed while the operator was being asked, so the answer is void."
		return fault.New(fault.ElementStale, cause).WithHint("Observe the tab again.")
	}
	p.action, p.granted = again.action, true
	return nil
}

func (p *gesture) isSameAs(other *gesture) bool {
	isSamePlace := p.page == other.page && p.action.Dialog == other.action.Dialog
	return isSamePlace && reflect.DeepEqual(
		[]any{p.question, p.facts, p.unshown, p.judged.IsUnknown()},
		[]any{other.question, other.facts, other.unshown, other.judged.IsUnknown()})
}
