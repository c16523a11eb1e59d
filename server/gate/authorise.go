package gate

import (
	"cmp"
	"context"
	"log"
	"slices"

	"diwall/server/browser"
	"diwall/server/classifier"
	"diwall/server/fault"
	"diwall/server/journal"
	"diwall/server/operator"
	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/risk"
)

// proposal is a gesture, a request or a socket message that waits to be authorised.
type proposal struct {
	entry   *entry
	profile *profile.Profile
	tab     *browser.Tab
	// call is the call that waits for the decision. A request between calls has none.
	call *Call
	// withdrawn, if set, is closed once the act can no longer be done.
	withdrawn <-chan struct{}

	judged risk.Decision
	// weighed lacks what authorise fills in: the mode, the locks and the waiver.
	weighed policy.Action
	// sites are the origins that it acts on.
	sites    []origin.Origin
	question operator.Question
	// wantsOpinion says that it is the model's own act, on which a classifier may be consulted.
	wantsOpinion bool
}

// proposer is what differs between a gesture and a request on the way through authorise.
type proposer interface {
	// useEarlierYes reports whether a yes that was already given stands for the act.
	useEarlierYes() (bool, error)
	// completeQuestion runs just before the operator is asked.
	completeQuestion(*operator.Question)
	// acceptYes refuses unless all that the operator answered about still holds.
	acceptYes() error
	// outlastCall runs when the call must return before the answer. It returns the refusal, or nil to go on waiting.
	outlastCall(*openQuestion) error
}

// authorise is the one place that lets an act go. It returns nil if the rules allow the act, if an earlier yes stands
// for it, or if the operator says yes now.
func (g *Gate) authorise(ctx context.Context, p *proposal, by proposer) error {
	g.weigh(p)
	if err := g.checkAllowed(p); err != nil {
		return err
	}
	if p.wantsOpinion && p.profile.Permissions.Classifier != nil && policy.NeedsOpinion(p.weighed) {
		p.weighed.Opinion = g.seekOpinion(ctx, p)
	}
	if decision := policy.Decide(p.weighed); !decision.Asks() {
		return decision.Err()
	}
	answered, err := by.useEarlierYes()
	if err != nil {
		return err
	}
	if p.weighed.Answered = answered; answered {
		p.entry.noteRules(ruleEarlierYes)
	}
	decision := policy.Decide(p.weighed)
	if !decision.Asks() {
		p.entry.noteAnswer(string(operator.Granted))
		return nil
	}
	if p.weighed.Locked {
		g.keepEvidence(ctx, p.entry, p.tab, "before")
	}
	by.completeQuestion(&p.question)
	if err := g.ask(ctx, p, by, decision); err != nil {
		return err
	}
	return g.confirmYes(p, by)
}

// weigh completes what the policy decides on, and puts it in the journal line.
func (g *Gate) weigh(p *proposal) {
	p.weighed.Mode = g.modeOn(p.profile, p.sites)
	p.weighed.Locked, p.weighed.Unknown = p.judged.Locked(), p.judged.IsUnknown()
	p.entry.noteDecision(p.judged)
	if p.weighed.Unknown && g.operator.HasWaived(p.question.Origin) {
		p.weighed.Waived = true
		p.entry.noteRules(ruleWaived)
	}
	p.entry.update(func(line *journal.Operation) {
		p.entry.sites = p.sites
		line.Mutating = line.Mutating || p.weighed.Changes()
		line.Control = cmp.Or(line.Control, p.question.Control)
		line.Destination = cmp.Or(line.Destination, p.question.Destination)
	})
}

// modeOn returns the mode in force for an act on some sites: plan if one of them is read-only.
func (g *Gate) modeOn(p *profile.Profile, sites []origin.Origin) policy.Mode {
	if p != nil && slices.ContainsFunc(sites, p.Permissions.ReadOnlyOrigins.Covers) {
		return policy.Plan
	}
	return g.operator.Mode(p)
}

// checkAllowed refuses what no answer could allow, and a change that would leave no line in the journal.
func (g *Gate) checkAllowed(p *proposal) error {
	p.weighed.ReadOnlySite = slices.ContainsFunc(p.sites, p.profile.Permissions.ReadOnlyOrigins.Covers)
	err := policy.Decide(p.weighed).Err()
	g.endYesesInPlan(p.profile)
	if err == nil && p.weighed.Changes() {
		err = g.checkJournal(p.profile)
	}
	return err
}

// confirmYes voids a yes if the act, the profile or the mode changed while the operator was being asked.
func (g *Gate) confirmYes(p *proposal, by proposer) error {
	asked := p.profile
	p.weighed.Mode = g.modeOn(asked, p.sites)
	if err := cmp.Or(g.checkAllowed(p), by.acceptYes()); err != nil {
		return err
	}
	now, err := g.profiles.Load()
	if err == nil && now != asked {
		const cause = "The profile changed while the operator was being asked, so the answer is void."
		return fault.New(fault.ConfirmationExpired, cause).WithHint("Call again.")
	}
	return err
}

func (g *Gate) seekOpinion(ctx context.Context, p *proposal) policy.Opinion {
	question := p.question
	action := classifier.Action{
		Tool: question.Tool, Key: question.Key, Control: question.Control,
		Destination: question.Destination, Text: question.Text,
	}
	if !question.Origin.IsOpaque() {
		action.Origin = question.Origin.String()
	}
	opinion, err := classifier.Judge(ctx, *p.profile.Permissions.Classifier, g.operator.Intents(p.profile), action)
	if err != nil {
		log.Printf("classifier: %v", err)
	}
	return opinion
}
