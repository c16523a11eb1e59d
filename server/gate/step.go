package gate

import (
	"context"

	"diwall/server/browser"
	"diwall/server/browser/page"
	"diwall/server/naming"
	"diwall/server/operator"
	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/risk"
)

// Need is how far into the browser a tool reaches. The zero value gets every check.
type Need int

// The needs, from the greatest.
const (
	// NeedsPage is a tab whose page is admitted and shows no dialog.
	NeedsPage Need = iota
	// NeedsPageOrDialog is the same, whether or not a dialog is open.
	NeedsPageOrDialog
	// NeedsTab is a tab, whatever it shows.
	NeedsTab
	// NeedsTabOrItsReturn is the same, even while the operator has it.
	NeedsTabOrItsReturn
	// NeedsTabToClose is NeedsTab or one that a dead run left; its held requests are given up.
	NeedsTabToClose
	NeedsBrowser
	// NeedsNothing runs even without a valid profile.
	NeedsNothing
)

func (n Need) profile() bool { return n != NeedsNothing }

func (n Need) tab() bool { return n != NeedsBrowser && n != NeedsNothing }

// AdmittedPage reports whether the tab's page must be admitted before the tool plans.
func (n Need) AdmittedPage() bool { return n == NeedsPage || n == NeedsPageOrDialog }

// Kind is what a tool does to a tab.
type Kind int

// The kinds. All but Looks count as actions, and Navigates as a page too.
const (
	// Gestures press, type or point: they end the previous answer's cover, and earn downloads.
	Gestures Kind = iota
	Navigates
	Scrolls
	// Records keeps something of the page without touching it.
	Records
	Looks
)

// WorksThePage reports whether the tool sets something going in the tab, which the gate then waits for.
func (k Kind) WorksThePage() bool { return k != Records && k != Looks }

// isRepeatable reports whether doing it twice does no harm.
func (k Kind) isRepeatable() bool { return k != Gestures && k != Navigates }

func (k Kind) isCounted() bool { return k != Looks }

// Step is one call of a tool, with its arguments read.
type Step struct {
	Tool string
	// Given is the arguments as the model sent them.
	Given any
	// Invalid is why the arguments were refused; the other fields may then be empty.
	Invalid error
	Need    Need
	Kind    Kind
	// Effect is the mildest that the tool can have, so that a mode can refuse it before it touches the browser.
	Effect policy.Effect
	// TabID is empty for the tab that was used last. If there is none, a step with MayOpenTab runs without one.
	TabID      string
	MayOpenTab bool
	// ByName says that the model gives names and no marks, so the result can spare it some marks.
	ByName bool
	// Intent is the model's note for the journal.
	Intent string
	// Target is the element that the step works on, and Second another, such as where a drag ends.
	Target, Second *Target
	// Plan says what would be done. After a question it runs again, and must come out the same.
	Plan func(*View) (Action, error)
}

// Target is the element that a step works on: a mark or, without one, whatever has the focus.
type Target struct {
	// SnapshotID is empty for the tab's latest snapshot.
	SnapshotID string
	Mark       int
	// Named stands for the mark, if it has a name.
	Named naming.Wanted
	// Enter asks for a field to be judged by the button that Enter presses.
	Enter bool
	// At is a point of the element, from its top left. By is a movement, whose end becomes the second element.
	At, By *page.Offset
}

// Action is what a step would do, in the terms that it is judged and asked about.
type Action struct {
	Effect policy.Effect
	// Judged is what the rules found in it.
	Judged risk.Act
	// gesture is what View.Judge judged.
	gesture risk.Gesture
	// Key, Text and Paths are what is pressed, typed or uploaded. Text is never a credential.
	Key, Text string
	Paths     []string
	// Overwrites is all that the target holds, not masked, if Text takes the place of all of it.
	Overwrites string
	// Alters is what the target holds, if Key changes it wherever the cursor is.
	Alters page.FieldText
	// Words stand for the target's name, where there is no target or more than one.
	Words string
	// Address is where a navigation goes, and To its origin.
	Address string
	To      origin.Origin
	// IsPagesOwn says that Address is a link of the page's or comes from the history, so the model put nothing in it.
	IsPagesOwn bool
	// NewTab has the gate open the tab that Do works on.
	NewTab bool
	// Dialog is the dialog that the action answers, which makes it part of the gesture that opened it.
	Dialog *browser.Dialog
	// NeedsPage has the gate admit the tab's page, for a tool that needs that only now and then.
	NeedsPage bool
	Do        func(*Call) error
	// Check, if set, runs once the action has settled, and can still fail the call.
	Check func(*Call) error
	// Report describes the page once the action has settled.
	Report func(*Call) error
}

// Look is the action of a tool that changes nothing.
func Look(do func(*Call) error) (Action, error) { return Action{Effect: policy.Read, Do: do}, nil }

// Elicit puts a question to the person at the MCP client.
type Elicit func(ctx context.Context, form operator.Form) operator.Answer
