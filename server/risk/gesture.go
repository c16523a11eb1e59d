package risk

import (
	"slices"
	"strings"
	"unicode"
)

// Gesture is one thing that the model does to a control.
type Gesture struct {
	Control Control
	// Presses says that it activates the control: a click, a drop, or a key that stands for a click.
	Presses bool
	// Key is the key that it presses, in its plainest spelling, or "".
	Key                 string
	Command, Alt, Shift bool
	// Enters says that it gives the control's field a value. Value is the whole of that, and Typed what is new in it.
	// For a key, Typed is the key as the model spelled it.
	Enters       bool
	Value, Typed string
	// Declared is the category that the model itself gave it, if any.
	Declared Category
}

// Act is what a gesture would do, as far as it can be read before it is made.
type Act struct {
	Decision
	// Unreadable says that the control has no word or icon that the lexicon knows, or is in a language that it lacks.
	// That alone asks nothing. It is unknown once its request says nothing either.
	Unreadable bool
	// Subject is the part of the question that judging found: the statement, the changed fields, the chosen action.
	Subject Subject
	// UncoversSecret says that it runs a query which would show a secret column in a way that is not masked.
	UncoversSecret bool
}

// scene is a gesture with its texts read once, for all the rules.
type scene struct {
	Control
	gesture Gesture
	// label and caption are the two readings of the control's words, and stated is what they command.
	label, caption reading
	stated         verdict
	// presses says that the gesture makes the control act, and does not merely focus it or choose it.
	presses    bool
	unreadable bool
}

func newScene(gesture Gesture) *scene {
	s := &scene{Control: gesture.Control, gesture: gesture}
	if !gesture.Presses {
		return s
	}
	if s.Lead != "" && len(Amounts(s.Text)) == 0 {
		s.Name, s.Text = s.Lead, s.Lead
	}
	if judgeLabel(s.Tooltip) != 0 && isSign(s.words()) {
		s.Name = s.Tooltip
	}
	words := withoutNames(clip(s.words()))
	s.label, _ = read(words)
	if s.presses = s.Submits || !s.onlySelects(); !s.presses {
		return s
	}
	s.caption, s.stated = readCaption(words), judgeLabel(s.Name)
	if s.Text != s.Name {
		s.stated |= judgeLabel(s.Text)
	}
	s.unreadable = s.isUnreadable()
	return s
}

// isSign reports a drawing made of characters, such as "×", or the letter that stands for it.
func isSign(words string) bool {
	letters := strings.TrimFunc(words, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return letters == "" || strings.EqualFold(letters, "x")
}

// onlySelects reports a control that takes the focus or holds a choice. If the page sends that choice
// at once, the request is judged.
func (s *scene) onlySelects() bool {
	switch s.Role {
	case "textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider", "radio", "checkbox", "tab":
		return true
	case "option": // Some menus of commands are marked up as lists, and a command is short.
		return s.label.unknown > 1
	}
	return false
}

// declines reports words that turn away from what the surroundings offer: "Cancel", "Show password", "Sign in".
func (s *scene) declines() bool {
	turnsAway := s.label.concepts.has(cDismiss | cShow | cTopic | cTransient | cSignIn)
	return turnsAway && s.stated == 0 && !s.label.concepts.has(cAssent)
}

// actsHere reports a control whose surroundings say what it does.
func (s *scene) actsHere() bool { return s.presses && !s.leadsToPage() && !s.declines() }

// sends reports a control that sends the fields around it.
func (s *scene) sends() bool {
	said := s.label.concepts
	goesOn := said.has(cAssent|cProceed|cCommit|cSubscribe) && !said.has(cAttached)
	saves := said.has(cChange) && s.label.isBare() || s.caption.concepts.has(cSave) && !said.has(cAttached)
	return s.actsHere() && (s.Submits || s.label.words == 0 || s.unreadable || goesOn || saves)
}

// Judge judges a gesture by its control, and by what the model has done in the tab before it. It changes nothing.
func (e *Edits) Judge(gesture Gesture) Act {
	s := newScene(gesture)
	act := Act{Unreadable: s.unreadable}
	for _, rule := range controlRules {
		act.add(s, rule.name, rule.finds(s))
	}
	if s.presses && s.Submits {
		form := judgeForm(s.FormMethod, s.FormAction, s.FormFields)
		act.Decision = act.Join(Decision{Findings: form.Findings, Exemptions: form.Exemptions})
	}
	if s.presses && strings.HasPrefix(s.Href, "http") {
		act.Decision = act.Join(JudgeAddress(s.Href).Decision)
	}
	act.Subject.Action, _ = s.bulkAction()

	e.mu.Lock()
	defer e.mu.Unlock()
	for _, edit := range e.savedBy(s) {
		for _, finding := range edit.findings {
			act.add(s, finding.Rule, verdictOf([]Finding{finding}))
		}
		if slices.ContainsFunc(edit.findings, act.holds) {
			act.Subject.Changes = appendNew(act.Subject.Changes, edit.description())
		}
	}
	for _, typed := range e.runBy(s) {
		act.addStatement(typed)
	}
	act.addWarnings(s)
	return act
}

func (a *Act) holds(finding Finding) bool { return slices.Contains(a.Findings, finding) }

// add records what a rule found, less what its exemptions answer.
func (a *Act) add(s *scene, rule Rule, found verdict) {
	for _, exemption := range controlExemptions {
		if exemption.answers == rule && found&exemption.clears != 0 && exemption.applies(s) {
			found &^= exemption.clears
			a.Exemptions = appendNew(a.Exemptions, Exemption{Name: exemption.name, Answers: rule})
		}
	}
	(*findings)(&a.Findings).add(found, rule)
}
