package gate

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"diwall/server/journal"
	"diwall/server/operator"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/risk"
)

// ask puts one question, with all its reasons, after writing that it does. It returns nil only for a yes that counts.
func (c *Call) ask(ctx context.Context, p *profile.Profile, question operator.Question, decision policy.Decision) error {
	g := c.gate
	question.Reasons, question.Mode, question.Intents = decision.Reasons, g.operator.Mode(p), g.operator.Intents(p)
	c.with(func() { c.confirmation = "requested" })
	if err := c.record(p, journal.ResultRequested); err != nil {
		return err
	}
	answer := g.operator.Confirm(ctx, p, question)
	if answer == operator.Unavailable && c.mayElicit(p) {
		ctx, cancel := context.WithTimeout(ctx, p.Limits.ConfirmationTimeout)
		_, allow := operator.Labels(p.Language)
		answer = c.elicit(ctx, question.Render(p.Language), allow)
		cancel()
	}
	if ctx.Err() != nil {
		answer = operator.Expired
	}
	c.with(func() { c.confirmation = string(answer) })
	return answer.Err()
}

func (c *Call) mayElicit(p *profile.Profile) bool {
	return c.elicit != nil && p.Declarations.ClientDoesNotAutoConfirm && !c.gate.options.NonInteractive
}

// Channel names the way that a question would reach the operator now.
func (c *Call) Channel() string {
	channel := c.gate.operator.Channel()
	if channel == operator.ChannelNone && c.mayElicit(c.profileOrDefault()) {
		return "elicitation"
	}
	return string(channel)
}

// enteredAmounts returns the sums among a form's "name: value" entries, such as a transfer's.
func enteredAmounts(entries []string) []string {
	fields := url.Values{}
	for _, entry := range entries {
		if at := strings.LastIndex(entry, ": "); at >= 0 {
			fields.Add(entry[:at], entry[at+len(": "):])
		}
	}
	return risk.RequestAmounts(risk.HTTPRequest{
		Method: http.MethodPost, Headers: map[string]string{"Content-Type": "application/x-www-form-urlencoded"}, Body: []byte(fields.Encode()),
	})
}
