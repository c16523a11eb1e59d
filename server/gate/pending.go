package gate

import (
	"context"
	"errors"
	"time"

	"diwall/server/fault"
	"diwall/server/journal"
	"diwall/server/operator"
	"diwall/server/origin"
)

// A client gives up on a call after a minute or so, and a person may take longer. So a call returns before that with
// confirmation_pending, and its question stays up.

// unclaimedTime is how long the answer to such a question waits for the model to repeat its call.
const unclaimedTime = 2 * time.Minute

// errCallOver ends the context of a call that has returned, as opposed to one that was cancelled.
var errCallOver = errors.New("the call has returned")

// openQuestion is a question in a window or a console.
type openQuestion struct {
	withdraw func()
	// answer and answeredAt are set once done is closed.
	done       chan struct{}
	answer     operator.Answer
	answeredAt time.Time
	// about is the gesture that it is about, once its call has returned.
	about *gesture
}

// openQuestion shows a question, or takes up the one that an earlier call left about the very same gesture. Any other
// that was left would stand in its way, and is withdrawn.
func (g *Gate) openQuestion(p *proposal, by proposer, question operator.Question) *openQuestion {
	if left := g.pending.Swap(nil); left != nil {
		if again, isGesture := by.(*gesture); isGesture && left.isStillAbout(again) {
			return left
		}
		left.withdraw()
	}
	ctx, withdraw := context.WithCancel(g.life)
	open := &openQuestion{withdraw: withdraw, done: make(chan struct{})}
	go g.withdrawWhenImpossible(ctx, p, withdraw)
	go func() {
		defer close(open.done)
		defer withdraw()
		open.answer, open.answeredAt = g.operator.Confirm(ctx, p.profile, question), time.Now()
	}()
	return open
}

func (q *openQuestion) isStillAbout(again *gesture) bool {
	select {
	case <-q.done:
		if time.Since(q.answeredAt) > unclaimedTime {
			return false
		}
	default:
	}
	return q.about.tab == again.tab && q.about.profile == again.profile && q.about.isSameAs(again)
}

// await returns the answer, or the refusal of a gesture whose call cannot wait for it any longer.
func (q *openQuestion) await(ctx context.Context, p *proposal, by proposer) (operator.Answer, error) {
	cancelled, outOfTime := ctx.Done(), p.call.outOfTime()
	for {
		select {
		case <-q.done:
			if wasCancelled(ctx) {
				return operator.Expired, nil
			}
			return q.answer, nil
		case <-cancelled:
			if cancelled = nil; wasCancelled(ctx) {
				q.withdraw()
			}
		case <-outOfTime:
			if err := by.outlastCall(q); err != nil {
				return "", err
			}
		}
	}
}

func wasCancelled(ctx context.Context) bool {
	return ctx.Err() != nil && !errors.Is(context.Cause(ctx), errCallOver)
}

// outOfTime fires when the call must return, but not before a window could say that it cannot be shown. Without a call
// it never fires.
func (c *Call) outOfTime() <-chan time.Time {
	if c == nil {
		return nil
	}
	return time.After(max(windowFailureTime, time.Until(c.began.Add(c.gate.clientTimeout()))))
}

func (g *Gate) clientTimeout() time.Duration {
	p, err := g.profiles.Load()
	if err != nil {
		return 0
	}
	return p.Limits.ClientTimeout
}

func errPending() *fault.Error {
	return fault.New(fault.ConfirmationPending, "The operator has not answered yet, and the question is still open.")
}

func errCallAgain() error { return errPending().WithHint("Repeat the same action to go on waiting.") }

// outlastCall leaves the question for a repetition of the call. Without one, a yes does nothing.
func (p *gesture) outlastCall(question *openQuestion) error {
	question.about = p
	if earlier := p.call.gate.pending.Swap(question); earlier != nil {
		earlier.withdraw()
	}
	return errCallAgain()
}

// outlastCall lets the call return, and goes on as a request between calls does.
func (r *request) outlastCall(*openQuestion) error {
	if r.entry == r.call.entry {
		line := r.entry.read()
		r.entry = newEntry(requestTool)
		line.ID, line.Tool = r.entry.id, requestTool
		r.entry.update(func(own *journal.Operation) { *own = line })
	}
	r.isLate = true
	r.episode.mu.Lock()
	defer r.episode.mu.Unlock()
	if r.episode.call == r.call {
		r.episode.call = nil
		r.episode.stopped = errPending().After("The page is trying to send %s, which goes if they allow it.", r.kind()).
			WithHint("Do not repeat the action. Wait; a later result gives the answer.").Partly()
		r.call.end(errCallOver)
	}
	return nil
}

// discover asks about a new site. The operator's answer is kept, so the question can outlast the call.
func (c *Call) discover(site origin.Origin) error {
	ctx, withdraw := context.WithCancel(c.gate.life)
	p, answered := c.Profile, make(chan error, 1)
	go func() {
		defer withdraw()
		answered <- c.gate.operator.Discover(ctx, p, site)
	}()
	defer context.AfterFunc(c.Ctx, withdraw)()
	select {
	case err := <-answered:
		return err
	case <-c.outOfTime():
		return errCallAgain()
	}
}
