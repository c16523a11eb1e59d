// Package journal keeps ROOT/journal: a line per call and per event, and the trace of profile changes.
package journal

import (
	"strings"

	"diwall/server/operator/plain"
	"diwall/server/profile"
)

// Results other than a refusal's code.
const (
	ResultOK = "ok"
	// ResultRequested marks the line written before a question.
	ResultRequested = "requested"
)

// Operation is the record of one call.
type Operation struct {
	ID       string `json:"operation_id"`
	Tool     string `json:"tool"`
	Origin   string `json:"origin"`
	Result   string `json:"result"`
	Mutating bool   `json:"mutating"`
	// Intent is the model's note.
	Intent string `json:"intent"`
	// Control is the words of what was pressed, and Destination the address that it leads to.
	Control     string `json:"control,omitempty"`
	Destination string `json:"destination,omitempty"`
	// Amounts are the sums that the operator was shown, the total first.
	Amounts []string `json:"amounts,omitempty"`
	// Question is the text that the operator was shown. It is on the line whose result is ResultRequested.
	Question string `json:"question,omitempty"`
	Gates    Gates  `json:"gates"`
	// OperatorIntents are the operator's stated intents at the time of a change.
	OperatorIntents []string `json:"operator_intents,omitempty"`
}

// Subject names the control and the first amount in a few words, or is empty.
func (o Operation) Subject() string {
	const longest = 40
	var words []string
	if o.Control != "" {
		words = append(words, plain.Quoted(o.Control, longest))
	}
	if len(o.Amounts) > 0 && !strings.Contains(plain.Line(o.Control, longest), o.Amounts[0]) {
		words = append(words, plain.Line(o.Amounts[0], longest))
	}
	return strings.Join(words, " ")
}

// Gates records what the gate decided.
type Gates struct {
	RedList bool `json:"red_list"`
	// Confirmation is none (also when left empty), requested, granted, denied, expired or unavailable.
	Confirmation   string   `json:"confirmation"`
	OriginPolicy   string   `json:"origin_policy"`
	PermissionMode string   `json:"permission_mode"`
	Categories     []string `json:"categories,omitempty"`
	// Rules names the rules and exemptions that decided.
	Rules []string `json:"rules,omitempty"`
}

// Event is a record that is not a call. The functions below make each kind.
type Event struct {
	Name    string          `json:"event"`
	Changes profile.Changes `json:"changes,omitempty"`
	Origin  string          `json:"origin,omitempty"`
	Answer  string          `json:"answer,omitempty"`
	Policy  string          `json:"policy,omitempty"`
	Mode    string          `json:"mode,omitempty"`
	Intent  string          `json:"intent,omitempty"`
}

// OriginDecision records the answer to a discovery window: refused, expired, session or add.
func OriginDecision(origin, answer, policy string) Event {
	return Event{Name: "origin_decision", Origin: origin, Answer: answer, Policy: policy}
}

// OriginNotSaved records that an origin could not be added to the profile.
func OriginNotSaved(origin string) Event { return Event{Name: "origin_not_saved", Origin: origin} }

// UnknownWaived records that changes which cannot be read no longer ask on a site, until the server stops.
func UnknownWaived(origin string) Event { return Event{Name: "unknown_waived", Origin: origin} }

// ModeChanged records the permission mode that the console set.
func ModeChanged(mode string) Event { return Event{Name: "mode_changed", Mode: mode} }

// IntentStated records an intent that the operator stated.
func IntentStated(text string) Event { return Event{Name: "intent_stated", Intent: text} }

// Client is how the MCP client named itself.
type Client struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// author ends every line.
type author struct {
	// Run is the same on all the lines of one process.
	Run    string `json:"run"`
	Client Client `json:"client"`
	Host   string `json:"host"`
	User   string `json:"user"`
}
