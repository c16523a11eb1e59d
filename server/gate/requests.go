package gate

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"diwall/server/browser"
	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/gate/approval"
	"diwall/server/operator"
	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/risk"
)

const (
	// burstGap is the longest pause between the requests of one bulk act, and longestBurst bounds the wait for its end.
	burstGap     = 200 * time.Millisecond
	longestBurst = 2 * time.Second
	// longestForm bounds the bodies whose fields are kept, to recognise the confirmation that sends them again.
	longestForm = 64 << 10
	// unreadableTime is how long after a control was pressed a request that says nothing is taken for its effect.
	unreadableTime = 10 * time.Second
)

// request is a held request or socket message that is not harmless.
type request struct {
	proposal
	gate    *Gate
	held    *browser.HeldRequest
	effect  risk.Effect
	episode *episode
	// changes describes the model's locked edits that it would save.
	changes []string
	// others are the requests that its question also showed.
	others []*request
	// granted says that the operator said yes to its own question, and wasShown, to another's that showed it too.
	// The episode's deciding lock guards both.
	granted, wasShown bool
	// isLate says that the call returned while the operator was being asked.
	isLate bool
}

// AllowRequest judges a request or a socket message that has not left the browser.
func (h host) AllowRequest(held *browser.HeldRequest) bool {
	e := h.episodeOf(held.Tab)
	r := &request{gate: h.Gate, held: held, effect: h.judge(held, e), episode: e}
	r.judgeEdits()
	isAllowed := r.isHarmless() || r.decide()
	if isAllowed && r.mayChange() {
		e.noteSent(r.act())
	} else if held.Method == http.MethodGet {
		e.answers.NoteFetched(held.URL)
	}
	return isAllowed
}

// Notify passes on what the browser has to tell the model.
func (h host) Notify(notice string) { h.notify(notice) }

// judge is the one place where a request or a message gets its effect.
func (g *Gate) judge(held *browser.HeldRequest, e *episode) (effect risk.Effect) {
	if held.IsMessage {
		effect = risk.JudgeMessage(risk.Message{
			URL: held.URL, Data: held.Body, Unread: held.BodyUnread, Entered: e.edits.Entered(),
		})
	} else {
		effect = risk.JudgeRequest(risk.HTTPRequest{
			Method: held.Method, URL: held.URL, Headers: held.Headers, Body: held.Body, BodyUnread: held.BodyUnread,
			Entered: e.edits.Entered(), ByScript: held.ByScript && held.ByGesture && !e.wasLocked,
		})
	}
	if e.unreadable && effect.SaysNothing && time.Since(e.began) < unreadableTime {
		effect.Unknown = append(effect.Unknown, ruleUnreadableControl)
	}
	return effect
}

func (r *request) isRisky() bool { return r.effect.Locked() || r.effect.IsUnknown() }

// mayChange leaves out the messages that say nothing, since a socket is never silent.
func (r *request) mayChange() bool {
	return r.isRisky() || r.effect.Changes || !r.held.IsMessage && r.held.Method != http.MethodGet
}

// isHarmless lets go what no rule is about. The exemptions that it took go in the line of the call that sent it.
func (r *request) isHarmless() bool {
	if r.isRisky() {
		return false
	}
	if r.effect.Changes {
		if p, err := r.gate.profiles.Load(); err != nil || r.gate.modeOn(p, r.origins()) == policy.Plan {
			return false
		}
	}
	if call := r.episode.runningCall(); call != nil && len(r.effect.Exemptions) > 0 {
		call.entry.noteDecision(r.effect.Decision)
	}
	return true
}

// origins are those of the page that sends it, of the frame within that, and of its address.
func (r *request) origins() []origin.Origin {
	return []origin.Origin{r.held.Page.Origin, r.held.Frame.Origin, r.addressee()}
}

func (r *request) addressee() origin.Origin {
	to, _ := origin.Of(r.held.URL)
	return to
}

// isOpenedAddress reports whether it is the address that the model opened, or one that this redirects to.
func (r *request) isOpenedAddress() bool {
	return r.episode.opens && r.held.Method == http.MethodGet && r.episode.runningCall() != nil
}

func (r *request) site() page.Site {
	if r.isOpenedAddress() {
		return page.Site{Origin: r.addressee()}
	}
	return r.held.Page
}

func (r *request) decide() bool {
	g, e := r.gate, r.episode
	if !r.held.Park() {
		return false
	}
	defer e.awaitTurn(r)()
	p, err := g.profiles.Load()
	if err != nil {
		return false
	}
	ctx, call := g.life, e.runningCall()
	r.describe(p)
	if call != nil {
		ctx, r.call = call.Ctx, call
	}
	if err = r.checkStanding(); err == nil {
		// A line holds one question, so a request gets its own unless the call that sent it has asked nothing.
		if call != nil && r.isRisky() && !call.entry.hasAsked() {
			r.entry = call.entry
		}
		err = g.authorise(ctx, &r.proposal, r)
	}
	if wasCancelled(ctx) {
		r.tab.WithdrawHolds() // Nobody refused it, so its tab may stay open when the server ends.
	}
	if err == nil && r.granted {
		g.grant(g.life, e, r.tab, r.act())
		e.edits.Allowed(r.changes)
		for _, other := range r.others {
			other.wasShown = true
		}
	}
	r.conclude(call, err)
	return err == nil
}

// awaitTurn returns once no other request of the episode is being decided.
func (e *episode) awaitTurn(r *request) (release func()) {
	e.mu.Lock()
	e.waiting = append(e.waiting, r)
	e.mu.Unlock()
	e.deciding.Lock()
	e.mu.Lock()
	e.waiting = slices.DeleteFunc(e.waiting, func(other *request) bool { return other == r })
	e.mu.Unlock()
	return e.deciding.Unlock
}

func (r *request) describe(p *profile.Profile) {
	mask, held, e := r.gate.options.Redactor.Text, r.held, r.episode
	r.proposal = proposal{
		entry: newEntry(requestTool), profile: p, tab: held.Tab, withdrawn: held.Withdrawn,
		judged: r.effect.Decision, sites: r.origins(),
		weighed: policy.Action{Tool: cmp.Or(e.tool, requestTool), SentByPage: true},
		question: operator.Question{
			Origin: r.site().Origin, Tool: e.tool, Method: held.Method, Control: e.words, Destination: mask(held.URL),
			Categories: categoryNames(r.effect.Categories()), Subject: maskSubject(r.subject(), mask),
		},
	}
	// A statement may give a password in so many words.
	r.question.Subject.Statement = r.gate.options.Redactor.Content(r.effect.Statement)
	r.entry.noteOrigin(r.site().Origin)
}

func (r *request) subject() risk.Subject {
	subject := risk.Subject{Recipient: r.effect.Recipient, Statement: r.effect.Statement, Changes: r.changes}
	if slices.Contains(r.effect.Categories(), risk.Payment) {
		for _, sum := range r.effect.Amounts {
			subject.Amounts = append(subject.Amounts, sum.Text)
		}
	}
	if r.effect.Count > 1 && r.effect.Count == len(r.effect.Items) {
		subject.Things, subject.Count = r.effect.Items, r.effect.Count
	} else if len(r.effect.Items) > 0 {
		subject.Things = []string{strings.Join(r.effect.Items, ", ")}
	}
	return subject
}

// act is the request as a yes is bound to it.
func (r *request) act() approval.Act {
	act := approval.Act{
		Categories: r.effect.Categories(), Unknown: r.effect.IsUnknown(), Site: r.site().Origin, Address: r.held.URL,
		Recipient: r.effect.Recipient, Items: r.effect.Items, Count: r.effect.Count,
		Statement: r.gate.options.Redactor.Text(r.effect.Statement), NamesOnlyPart: r.effect.NamesOnlyParts,
		OnlyOpens: !r.held.IsMessage && r.held.Method == http.MethodGet,
	}
	if len(r.held.Body) <= longestForm {
		act.Fields, _ = url.ParseQuery(string(r.held.Body)) // Any other body gives fields that repeat nothing.
	}
	if len(r.effect.Amounts) > 0 {
		act.Total = &r.effect.Amounts[0]
	}
	return act
}

// comesFromAdmitted lets a payment provider's frame act for the page when the model has just pressed something there.
func (r *request) comesFromAdmitted(p *profile.Profile) bool {
	g, held := r.gate, r.held
	return g.admits(p, r.site()) && (r.isOpenedAddress() || held.ByGesture || g.admits(p, held.Frame))
}

// checkStanding drops, without a question, what comes from a site that is not admitted and what was refused before.
func (r *request) checkStanding() error {
	var rule string
	var refusal error
	switch {
	case !r.isRisky():
		return nil
	case !r.comesFromAdmitted(r.profile) && !r.wasOpenedWithYes():
		rule, refusal = ruleNotAdmitted, fault.New(fault.OriginNotAllowed, "Its page or frame is not admitted.")
	case r.episode.answers.WasRefused(r.act()):
		rule, refusal = ruleEarlierRefusal, fault.New(fault.ConfirmationDenied, "One of its kind was refused before.")
	default:
		return nil
	}
	r.gate.weigh(&r.proposal)
	r.entry.noteRules(rule)
	return refusal
}

// wasOpenedWithYes recognises the very address that the operator agreed to open, which may be on any site.
func (r *request) wasOpenedWithYes() bool {
	return r.isOpenedAddress() && r.episode.agreedAddress == r.held.URL
}

func (r *request) useEarlierYes() (bool, error) {
	return r.wasShown || r.episode.answers.Spend(r.act(), time.Now()), nil
}

// completeQuestion makes one question of the deletions that a page sends at once.
func (r *request) completeQuestion(question *operator.Question) {
	if !slices.Equal(r.effect.Categories(), []risk.Category{risk.Deletion}) {
		return
	}
	for began, count := time.Now(), -1; count != len(r.others) && time.Since(began) < longestBurst; {
		time.Sleep(burstGap)
		count, r.others = len(r.others), r.episode.waitingLike(r)
	}
	if len(r.others) == 0 {
		return
	}
	question.Subject = risk.Subject{Count: 1 + len(r.others)}
	for _, one := range append([]*request{r}, r.others...) {
		name := cmp.Or(strings.Join(one.effect.Items, ", "), one.held.URL)
		question.Subject.Things = append(question.Subject.Things, r.gate.options.Redactor.Text(name))
	}
}

// waitingLike returns the waiting requests that differ from one only in the thing that they are about.
func (e *episode) waitingLike(r *request) []*request {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(e.waiting), func(other *request) bool {
		isAlike := other.held.Method == r.held.Method && slices.Equal(other.origins(), r.origins()) &&
			slices.Equal(other.effect.Findings, r.effect.Findings)
		return !isAlike || other.effect.Statement != "" || r.effect.Statement != ""
	})
}

// acceptYes has nothing to look at again: a held request cannot change.
func (r *request) acceptYes() error {
	r.granted = true
	return nil
}
