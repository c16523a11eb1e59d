package gate

import (
	"net/http"
	"time"

	"diwall/server/policy"
	"diwall/server/risk"
)

// reactionTime is how long after a choice any request is taken to save it.
const reactionTime = 3 * time.Second

// Judge returns the action of a gesture, judged by its control and by what the model has done in the tab before.
// The gate records the gesture once it is authorised.
func (v *View) Judge(gesture risk.Gesture) Action {
	edits := v.call.edits()
	edits.TurnTo(v.call.Page)
	return Action{Judged: edits.Judge(gesture), gesture: gesture}
}

// JudgeAddress returns the action of opening an address. With a page's anti-forgery token it is a change, since a
// site asks for that token only where something is done.
func (v *View) JudgeAddress(address string) Action {
	action := Action{Effect: policy.Read, Address: address}
	action.Judged.Decision = risk.JudgeAddress(address).Decision
	if v.call.gate.options.Redactor.CarriesForgeryToken(address) {
		asForm := risk.JudgeRequest(risk.HTTPRequest{Method: http.MethodPost, URL: address})
		action.Effect, action.Judged.Decision = policy.Opaque, action.Judged.Join(asForm.Decision)
	}
	return action
}

// Control returns what is known of the target, with its field's text as the model was shown it.
func (v *View) Control() risk.Control {
	control := v.Element.Control
	if control.Field != nil {
		field := *control.Field
		field.Value = v.call.gate.options.Redactor.Text(field.Value)
		control.Field = &field
	}
	return control
}

// edits returns the record of the call's tab. A popup shares its opener's only until its own first gesture.
func (c *Call) edits() *risk.Edits {
	if e := c.gate.episodeOf(c.Tab); e.tab == c.Tab {
		return e.edits
	}
	return new(risk.Edits)
}

// noteEdit records an authorised gesture, before it is made, since the page may save at the first key.
func (e *episode) noteEdit(p *gesture) {
	if p.granted {
		e.edits.Allowed(p.action.Judged.Subject.Changes)
	}
	e.edits.Note(p.action.gesture)
}

// judgeEdits adds to a request's effect the locked edits that it would save.
func (r *request) judgeEdits() {
	sent := risk.Sent{URL: r.held.URL, Body: r.held.Body, AtOnce: time.Since(r.episode.began) < reactionTime}
	if !r.held.IsMessage {
		sent.Method = r.held.Method
	}
	var saved risk.Decision
	saved, r.changes = r.episode.edits.JudgeSent(sent)
	r.effect.Decision = r.effect.Join(saved)
}
