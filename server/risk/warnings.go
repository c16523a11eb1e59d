package risk

import (
	"slices"
	"strings"

	"diwall/server/lexicon"
)

// A page often warns of an act whose verb the lexicon lacks. A warning does not say what is lost, so it is read only
// when nothing else has locked the gesture.

const (
	ruleIrreversible Rule = "irreversible"
	ruleDangerous    Rule = "marked_dangerous"
)

// longestWarning bounds a text that speaks of one act. A longer one is a whole settings page, with other buttons.
const longestWarning = 600

var dangerClasses = lexicon.Words("control.danger")

func (a *Act) addWarnings(s *scene) {
	switch {
	case a.Locked() || !s.mayBeWarnedOf():
	case s.isSaidToBeFinal():
		a.add(s, ruleIrreversible, deletes)
	case s.Dialog != "" && s.isDrawnAsDanger():
		a.Unknown = appendNew(a.Unknown, ruleDangerous)
	}
}

// mayBeWarnedOf reports a worded control that goes on. "Restore" usually declines, but not when it sends a form.
func (s *scene) mayBeWarnedOf() bool {
	said := s.label.concepts
	if !s.presses || s.leadsToPage() || s.HasPopup || s.label.words == 0 || isSign(s.words()) {
		return false
	}
	return !s.declines() || !said.has(cDismiss|cTopic|cTransient|cSignIn) && (s.Submits || s.caption.concepts.has(cAll))
}

// isSaidToBeFinal reads the control's dialog, or else its form or group and the text that introduces it.
func (s *scene) isSaidToBeFinal() bool {
	warns := func(text string) bool { return len(text) <= longestWarning && saysFinal(text) }
	if s.Dialog != "" {
		return warns(s.Dialog)
	}
	// The text of a row, or around a reply, is other people's. A bare "Save" or "Edit" is not what a section warns of.
	said := s.label.concepts
	onlyEdits := s.label.isBare() && said.has(cChange) && !said.has(cClear)
	if s.InRow && !s.Submits || s.sendsMessage() || onlyEdits {
		return false
	}
	return warns(s.Nearby) || warns(s.Preamble)
}

func saysFinal(text string) bool { return readCaption(text).concepts.has(cFinal) }

// isDrawnAsDanger leaves out a class such as "invalid:border-destructive", which holds only in some state.
func (s *scene) isDrawnAsDanger() bool {
	return slices.ContainsFunc(strings.Fields(strings.Join(s.Classes, " ")), func(class string) bool {
		return !strings.Contains(class, ":") && lexicon.Split(class).Has(dangerClasses)
	})
}
