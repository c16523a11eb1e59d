package policy

import (
	"slices"

	"diwall/server/fault"
)

// Effect is what an action can do to a site. The zero value is the least trusted.
type Effect int

// The effects.
const (
	// Opaque is any action whose effect is not known: a click, a drag, an upload, an accepted dialog.
	Opaque Effect = iota
	// Edit changes a field and nothing else.
	Edit
	// Read changes nothing.
	Read
)

// Changes reports whether an action of this class may change a site.
func (e Effect) Changes() bool { return e != Read }

// Opinion is the classifier's answer. The zero value means that none was sought.
type Opinion string

// The classifier's opinions.
const (
	OpinionAllow Opinion = "allow"
	OpinionAsk   Opinion = "ask"
	OpinionDeny  Opinion = "deny"
)

// Rules are the operator's lists of whole tool names.
type Rules struct {
	Allowed    []string
	Disallowed []string
}

// Join returns the rules of both, such as the flags' and the profile's.
func (r Rules) Join(other Rules) Rules {
	return Rules{slices.Concat(r.Allowed, other.Allowed), slices.Concat(r.Disallowed, other.Disallowed)}
}

// Action is everything that Decide weighs. Intents are absent on purpose: none ever spares a question.
type Action struct {
	Tool   string
	Effect Effect
	Mode   Mode
	Rules  Rules
	// ConfirmEachChange says that the profile's list of that name covers the site.
	ConfirmEachChange bool
	// Locked says that a guard found a payment, a deletion or a change of secret. It makes even a read a change.
	Locked bool
	// Unknown says that it is a change that could not be read, and Waived that the operator lets those go on its site.
	Unknown, Waived bool
	// Answered says that an earlier yes stands for its locks and for the mode's question.
	Answered bool
	// SentByPage says that it is a request or a message. The mode asks about the gesture, not about these.
	SentByPage bool
	// ReadOnlySite says that permissions.read_only_origins is why the mode is plan.
	ReadOnlySite bool
	// Discloses says that what was read on a listed site would go to one that is not listed.
	Discloses bool
	// Uploads says that files of this machine would be given to the page.
	Uploads bool
	// LeavesAdmittedSites says that the action is a navigation to an origin that is not admitted.
	LeavesAdmittedSites bool
	Opinion             Opinion
}

// Changes reports whether the action may change a site.
func (a Action) Changes() bool { return a.Effect.Changes() || a.Locked || a.Unknown || a.Uploads }

// Verdict is what happens to an action. The zero value refuses.
type Verdict int

// The verdicts, from the strictest.
const (
	Refuse Verdict = iota
	Ask
	Run
)

// Reason is a ground for asking or refusing.
type Reason string

// The reasons.
const (
	ReasonToolDenied        Reason = "disallowed_tools"
	ReasonLocked            Reason = "locked"
	ReasonUnknown           Reason = "unknown"
	ReasonDisclosure        Reason = "disclosure"
	ReasonUpload            Reason = "upload"
	ReasonConfirmEachChange Reason = "confirm_each_change"
	ReasonMode              Reason = "mode"
	ReasonClassifier        Reason = "classifier"
)

// Decision is a verdict with every reason for it; Run has none.
type Decision struct {
	Verdict Verdict
	Reasons []Reason
	// refusal is set when the verdict is Refuse.
	refusal *fault.Error
}

// Asks reports whether the action waits for the operator.
func (d Decision) Asks() bool { return d.Verdict == Ask }

// Err returns the refusal, or nil if the action may run or ask.
func (d Decision) Err() error {
	if d.Verdict != Refuse {
		return nil
	}
	return d.refusal
}

// Decide returns the one decision on an action. A fact that is added to the action (a lock, an opinion)
// can only make it stricter, so a caller may decide early with what it knows and again when it knows more.
func Decide(action Action) Decision {
	changes := action.Changes()
	switch {
	case slices.Contains(action.Rules.Disallowed, action.Tool):
		return refuse(ReasonToolDenied, fault.New(fault.ToolDenied, "The operator has disallowed %s.", action.Tool).
			WithHint("Only they can lift that, in --disallowed-tools or permissions.disallowed_tools."))
	case changes && action.ReadOnlySite:
		return refuse(ReasonMode, fault.New(fault.ModeRefused, "This site is read-only.").
			WithHint("Tell the operator what you would do; only they can take it off permissions.read_only_origins."))
	case changes && action.Mode == Plan:
		return refuse(ReasonMode, fault.New(fault.ModeRefused, "The permission mode is plan, which only reads.").
			WithHint("Tell the operator what you would do; they can change the mode in the console, "+
				"--permission-mode or permissions.mode."))
	case action.Opinion == OpinionDeny:
		const cause = "The operator's classifier found this action outside what they asked for."
		return refuse(ReasonClassifier, fault.New(fault.ClassifierRefused, cause).WithCommand("intent"))
	}
	var reasons []Reason
	because := func(reason Reason, holds bool) {
		if holds {
			reasons = append(reasons, reason)
		}
	}
	because(ReasonLocked, action.Locked && !action.Answered)
	because(ReasonUnknown, action.Unknown && !action.Answered && !action.Waived)
	because(ReasonDisclosure, action.Discloses)
	because(ReasonUpload, action.Uploads)
	because(ReasonConfirmEachChange, changes && action.ConfirmEachChange)
	because(ReasonMode, modeAsks(action) && !slices.Contains(action.Rules.Allowed, action.Tool))
	because(ReasonClassifier, action.Opinion != "" && action.Opinion != OpinionAllow)
	if len(reasons) > 0 {
		return Decision{Verdict: Ask, Reasons: reasons}
	}
	return Decision{Verdict: Run}
}

// NeedsOpinion reports whether a classifier, if the profile names one, must be consulted on the action.
func NeedsOpinion(action Action) bool {
	judged := action.Changes() || action.LeavesAdmittedSites
	return action.Mode == Auto && judged && Decide(action).Verdict != Refuse
}

func modeAsks(action Action) bool {
	switch {
	case !action.Effect.Changes(), action.Mode == Auto, action.Answered, action.SentByPage:
		return false
	case action.Mode == AcceptEdits:
		return action.Effect != Edit
	default:
		return true
	}
}

func refuse(reason Reason, refusal *fault.Error) Decision {
	return Decision{Verdict: Refuse, Reasons: []Reason{reason}, refusal: refusal}
}
