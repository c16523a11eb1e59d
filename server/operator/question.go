package operator

import (
	"cmp"
	"fmt"
	"strings"

	"diwall/server/operator/plain"
	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/risk"
)

// How much of each part a question shows, so that its buttons stay on the screen.
const (
	shortText    = 40
	longText     = 200
	shownPaths   = 20
	shownIntents = 3
)

// Question is one action that waits for the operator. Empty fields are not shown.
// Its text may come straight from a page or a model, but secrets must already be masked.
type Question struct {
	Origin origin.Origin
	// Tool names the gesture. It is empty for a request that the page sent by itself.
	Tool string
	// Key is the key of press_key.
	Key string
	// Method is the method of a held request.
	Method string
	// Control is the control's words, or a dialog's message.
	Control string
	// Text is what would be typed or chosen.
	Text string
	// Destination is the address that the data goes to.
	Destination string
	// Subject is what the act is about: its total, recipient, things or statement.
	Subject risk.Subject
	// Paths are the files of an upload.
	Paths []string
	// Leaving is what was read on listed sites and would go to another.
	Leaving []Leaving
	// Reasons are those of the policy.Decision.
	Reasons []policy.Reason
	// Categories are the locks: payment, deletion, secret_change.
	Categories []string
	// Mode is named when it is among the reasons.
	Mode policy.Mode
	// Intents are the operator's own, oldest first; see Operator.Intents.
	Intents []string
}

// Leaving is a piece of one site's text that would go to another.
type Leaving struct {
	From, To origin.Origin
	Text     string
}

// Render returns the question as plain lines in a profile's language, as windows, consoles and elicitation show it.
// Every line starts with fixed words, and foreign text stands between « and ».
func (q Question) Render(language string) string {
	words := wordsOf(language)
	lines := []string{words.confirmLead, ""}
	add := func(label, value string) {
		if value != "" {
			lines = append(lines, label+words.colon+value)
		}
	}
	add(words.site, wrappable(q.Origin))
	add(words.gesture, q.gesture(words))
	add(words.control, quoted(longText, q.Control))
	describeSubject(q.Subject, language, add)
	add(words.text, quoted(longText, q.Text))
	add(words.destination, quoted(longText, q.Destination))
	for _, path := range firstOf(q.Paths, shownPaths) {
		add(words.file, quoted(longText, path))
	}
	add(words.file, strings.TrimSpace(omitted(q.Paths, shownPaths)))
	for _, leaving := range q.Leaving {
		add(fmt.Sprintf(words.leaving, wrappable(leaving.From), wrappable(leaving.To)), quoted(longText, leaving.Text))
	}
	lines = append(lines, "")
	for _, reason := range q.reasons(words) {
		add(words.why, reason)
	}
	for _, intent := range q.Intents[max(0, len(q.Intents)-shownIntents):] {
		add(words.intent, quoted(longText, intent))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// Form is a question as the client's own prompt shows it.
type Form struct {
	Text string
	// Allow labels the yes. Waive labels the yes for the whole site, and is empty unless that can be given.
	Allow, Waive string
}

// Form returns the question for elicitation, in a profile's language.
func (q Question) Form(language string) Form {
	words := wordsOf(language)
	form := Form{Text: q.Render(language), Allow: words.allow}
	if q.canBeWaived() {
		form.Waive = words.waive
	}
	return form
}

func (q Question) gesture(words *words) string {
	var parts []string
	if q.Tool != "" {
		tool := plain.Line(q.Tool, shortText)
		parts = append(parts, strings.Join(strings.Fields(fmt.Sprintf("%s %s (%s)", words.gestures[q.Tool], quoted(shortText, q.Key), tool)), " "))
	}
	if q.Method != "" {
		parts = append(parts, words.request+" "+quoted(shortText, q.Method))
	}
	return strings.Join(parts, ", ")
}

func (q Question) reasons(words *words) []string {
	var reasons []string
	for _, category := range q.Categories {
		reasons = append(reasons, cmp.Or(words.reasons[category], words.reasons[string(policy.ReasonLocked)]))
	}
	for _, reason := range q.Reasons {
		switch {
		case reason == policy.ReasonLocked && len(q.Categories) > 0:
		case reason == policy.ReasonMode:
			reasons = append(reasons, fmt.Sprintf(words.reasons[string(reason)], q.Mode))
		default:
			reasons = append(reasons, words.reasons[string(reason)])
		}
	}
	return reasons
}

func quoted(limit int, texts ...string) string {
	var parts []string
	for _, text := range texts {
		if text != "" {
			parts = append(parts, plain.Quoted(text, limit))
		}
	}
	return strings.Join(parts, ", ")
}

func firstOf(items []string, count int) []string { return items[:min(len(items), count)] }

func omitted(items []string, shown int) string {
	if len(items) <= shown {
		return ""
	}
	return fmt.Sprintf(" +%d", len(items)-shown)
}
