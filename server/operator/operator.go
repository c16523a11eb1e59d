// Package operator asks the person who lends the browser, and keeps what they said during this run.
package operator

import (
	"context"
	"errors"
	"sync"

	"diwall/server/fault"
	"diwall/server/journal"
	"diwall/server/operator/window"
	"diwall/server/operator/wire"
	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/profile"
)

// Options are the server's flags that concern the operator.
type Options struct {
	// NonInteractive makes every question unavailable.
	NonInteractive bool
	// Mode is --permission-mode, or empty.
	Mode policy.Mode
	// Intents are the values of --intent.
	Intents []string
	// Record journals an event: origin_decision, origin_not_saved, mode_changed or intent_stated.
	// It is called from any goroutine, with no lock held.
	Record func(journal.Event)
}

// Operator is one server's line to its operator. It is safe for concurrent use.
type Operator struct {
	options Options
	// turn is held while a question is up.
	turn      chan struct{}
	consoles  consoles
	discovery discovery

	mu          sync.Mutex
	client      string
	consoleMode policy.Mode
	stated      []statedIntent
	waived      []origin.Origin
}

// New does no I/O; call Listen to let consoles attach.
func New(options Options) *Operator {
	return &Operator{options: options, turn: make(chan struct{}, 1)}
}

// Channel is a way to reach the operator, as status names it.
type Channel string

// The channels of this package. Elicitation belongs to the MCP session.
const (
	ChannelConsole Channel = "console"
	ChannelNative  Channel = "native"
	ChannelNone    Channel = "none"
)

// Channel returns the channel that a question would take now.
func (o *Operator) Channel() Channel {
	if o.options.NonInteractive {
		return ChannelNone
	}
	if o.consoles.attached() {
		return ChannelConsole
	}
	if _, err := window.Find(); err == nil {
		return ChannelNative
	}
	return ChannelNone
}

// Answer is the outcome of a question, as the journal names it.
type Answer string

// The answers.
const (
	Granted     Answer = "granted"
	Denied      Answer = "denied"
	Expired     Answer = "expired"
	Unavailable Answer = "unavailable"
	// Waived is a yes to a change that cannot be read, and to all such changes on its site.
	Waived Answer = "waived"
)

// Err returns the refusal that an answer stands for, and nil for Granted.
func (a Answer) Err() error {
	switch a {
	case Granted, Waived:
		return nil
	case Expired:
		return fault.New(fault.ConfirmationExpired, "The operator did not answer in time.").
			WithHint("Try again once they say that they are there.")
	case Unavailable:
		return fault.New(fault.ConfirmationUnavailable, "This needs the operator's answer, and they cannot be asked.").
			WithHint("A question needs a console, or zenity or kdialog on a desktop; --non-interactive allows none.").
			WithCommand("console").Expecting(fault.OperatorInstallsKdialogOrZenity)
	default:
		return fault.New(fault.ConfirmationDenied, "The operator refused.").
			WithHint("Do not try another way; ask them what they want.")
	}
}

// Confirm asks about one action, in the profile's language and for its confirmation timeout, which starts
// once earlier questions are answered. When ctx ends, the question is withdrawn and the answer is Expired.
func (o *Operator) Confirm(ctx context.Context, p *profile.Profile, question Question) Answer {
	if !o.takeTurn(ctx) {
		return Expired
	}
	defer o.endTurn()
	words := wordsOf(p.Language)
	choice, err := o.show(ctx, wire.Prompt{
		Title:   words.confirmTitle,
		Text:    question.Render(p.Language),
		Choices: question.choices(words),
		Timeout: p.Limits.ConfirmationTimeout,
	})
	switch {
	case errors.Is(err, window.ErrUnavailable):
		return Unavailable
	case errors.Is(err, window.ErrNoAnswer):
		return Expired
	case choice == wire.Session && question.canBeWaived():
		return Waived
	case choice == wire.Allow:
		return Granted
	default:
		return Denied
	}
}

// HandOver tells the operator that a tab is theirs, and blocks until they give it back (Granted), ctx ends
// (Expired) or they turn out to be unreachable (Unavailable). It has no time limit and holds up no question.
// reason is sign_in, captcha or other.
func (o *Operator) HandOver(ctx context.Context, p *profile.Profile, site origin.Origin, reason string) Answer {
	words := wordsOf(p.Language)
	prompt := wire.Prompt{
		Title:   words.handOverTitle,
		Text:    words.handOverText(site, reason),
		Choices: []wire.Choice{{ID: wire.GiveBack, Label: words.giveBack}},
	}
	_, err := o.show(ctx, prompt)
	for errors.Is(err, errConsoleLeft) {
		_, err = o.show(ctx, prompt)
	}
	switch {
	case err == nil:
		return Granted
	case errors.Is(err, window.ErrNoAnswer):
		return Expired
	default:
		return Unavailable
	}
}

func (o *Operator) takeTurn(ctx context.Context) bool {
	select {
	case o.turn <- struct{}{}:
		if ctx.Err() == nil {
			return true
		}
		o.endTurn()
	case <-ctx.Done():
	}
	return false
}

func (o *Operator) endTurn() { <-o.turn }

// show is the one place that picks a channel. It returns a choice's ID,
// or window.ErrNoAnswer, window.ErrUnavailable or errConsoleLeft.
func (o *Operator) show(ctx context.Context, prompt wire.Prompt) (string, error) {
	if o.options.NonInteractive {
		return "", window.ErrUnavailable
	}
	if prompt.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, prompt.Timeout)
		defer cancel()
	}
	if pending := o.consoles.post(prompt); pending != nil {
		return o.awaitConsole(ctx, pending)
	}
	return window.Show(ctx, prompt)
}
