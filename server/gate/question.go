package gate

import (
	"context"
	"time"

	"diwall/server/fault"
	"diwall/server/journal"
	"diwall/server/operator"
	"diwall/server/policy"
	"diwall/server/profile"
)

// lifeCheckInterval is how soon an open question notices that its tab or the browser has gone.
const lifeCheckInterval = 200 * time.Millisecond

// ask puts one question, with all its reasons, after writing that it does. It returns nil only for a yes.
func (g *Gate) ask(ctx context.Context, p *proposal, by proposer, decision policy.Decision) error {
	question := p.question
	question.Reasons, question.Mode, question.Intents = decision.Reasons, p.weighed.Mode, g.operator.Intents(p.profile)
	if err := g.recordQuestion(p, question); err != nil {
		return err
	}
	answer, err := g.openQuestion(p, by, question).await(ctx, p, by)
	if err != nil {
		return err
	}
	if answer == operator.Unavailable && p.call != nil && g.mayElicit(p.profile, p.call.elicit) {
		answer = g.elicitAnswer(ctx, p, question)
	}
	if answer == operator.Waived {
		if p.weighed.Unknown { // A client can send a field that its form did not have.
			g.operator.Waive(question.Origin)
		}
		answer = operator.Granted
	}
	p.entry.noteAnswer(string(answer))
	if err := g.checkStillPossible(p); err != nil {
		return err
	}
	return answer.Err()
}

// recordQuestion leaves out what the model would type, which the journal never holds. An option is the page's text.
func (g *Gate) recordQuestion(p *proposal, question operator.Question) error {
	if question.Text != "" && question.Tool != "select_option" {
		question.Text = "…"
	}
	p.entry.update(func(line *journal.Operation) {
		p.entry.asked, line.Gates.Confirmation = true, journal.ResultRequested
		line.Destination, line.Amounts = question.Destination, question.Subject.Amounts
		if total := question.Subject.Total.Text; total != "" {
			line.Amounts = append([]string{total}, line.Amounts...)
		}
	})
	return g.record(p.entry, p.profile, journal.ResultRequested, question.Render(p.profile.Language))
}

func (g *Gate) elicitAnswer(ctx context.Context, p *proposal, question operator.Question) operator.Answer {
	ctx, withdraw := context.WithTimeout(ctx, p.profile.Limits.ConfirmationTimeout)
	defer withdraw()
	go g.withdrawWhenImpossible(ctx, p, withdraw)
	answer := p.call.elicit(ctx, question.Form(p.profile.Language))
	if ctx.Err() != nil {
		return operator.Expired
	}
	return answer
}

// withdrawWhenImpossible closes a question whose act can no longer be done.
func (g *Gate) withdrawWhenImpossible(ctx context.Context, p *proposal, withdraw func()) {
	defer withdraw()
	for g.checkStillPossible(p) == nil {
		select {
		case <-ctx.Done():
			return
		case <-p.withdrawn:
		case <-time.After(lifeCheckInterval):
		}
	}
}

// checkStillPossible refuses an act whose tab or browser has gone.
func (g *Gate) checkStillPossible(p *proposal) error {
	if !g.browser.Attached() {
		return fault.New(fault.BrowserUnreachable, "The browser went away while the operator was being asked.").
			WithHint("Call again to reconnect.")
	}
	isGone := p.tab != nil && p.tab.Closed()
	select {
	case <-p.withdrawn:
		isGone = true
	default:
	}
	if isGone {
		return fault.New(fault.ConfirmationExpired, "The tab closed while the operator was being asked.")
	}
	return nil
}

func (g *Gate) mayElicit(p *profile.Profile, elicit Elicit) bool {
	return elicit != nil && p.Declarations.ClientDoesNotAutoConfirm && !g.options.NonInteractive
}

// Channel names the way that a question would reach the operator now.
func (c *Call) Channel() string {
	channel := c.gate.operator.Channel()
	if channel == operator.ChannelNone && c.gate.mayElicit(c.profileOrDefault(), c.elicit) {
		return "elicitation"
	}
	return string(channel)
}
