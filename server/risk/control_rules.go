package risk

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"diwall/server/lexicon"
)

var (
	deletingIcons  = lexicon.Words("control.deletes")
	payingIcons    = lexicon.Words("control.pays")
	removingIcons  = lexicon.Words("control.removes_row")
	closingIcons   = lexicon.Words("control.closes")
	transientIcons = lexicon.Words("control.transient")
)

// The rules that an exemption answers, or that the question depends on.
const (
	ruleWords         Rule = "words"
	ruleIcon          Rule = "icon"
	ruleAgreesHeading Rule = "agrees_to_heading"
	ruleAgreesText    Rule = "agrees_to_text"
)

// controlRules judge a gesture by what the page shows. Each adds its findings to the others'.
var controlRules = []struct {
	name  Rule
	finds func(*scene) verdict
}{
	{"declared", (*scene).declared},
	{ruleWords, func(s *scene) verdict { return s.stated }},
	{ruleIcon, (*scene).icon},
	{"card_field", func(s *scene) verdict { return when(s.HasCardField && s.sends(), pays) }},
	{"new_password", func(s *scene) verdict { return when(s.HasNewPassword && s.sends(), rekeys) }},
	{"agrees_to_dialog", (*scene).agreesToDialog},
	{ruleAgreesHeading, (*scene).agreesToHeading},
	{ruleAgreesText, (*scene).agreesToText},
	{"announced", (*scene).announcedAct},
	{"under_a_secret", func(s *scene) verdict { return when(s.actsOnSecret(), rekeys) }},
	{"beside_a_sum", func(s *scene) verdict { return when(s.paysSum(), pays) }},
	{"grants_admin", func(s *scene) verdict { return when(s.grantsAdmin(), rekeys) }},
	{"hands_over", func(s *scene) verdict { return when(s.transfersOwnership(), rekeys) }},
	{"cuts", func(s *scene) verdict { return when(s.cutsSelection(), deletes) }},
	{"reverts_many", func(s *scene) verdict { return when(s.revertsMany(), deletes) }},
	{"bulk_action", func(s *scene) verdict { _, v := s.bulkAction(); return v }},
	{"delete_key", func(s *scene) verdict { return when(s.deletesSelection(), deletes) }},
}

func (s *scene) declared() verdict {
	if !slices.Contains(allCategories(), s.gesture.Declared) {
		return 0
	}
	return verdictOf([]Finding{{Category: s.gesture.Declared}})
}

// icon judges a control whose words say nothing by what it is drawn or named after.
func (s *scene) icon() verdict {
	saysNothing := s.label.words == 0 || s.label.isNeutral() || s.unreadable
	if !s.presses || !saysNothing || s.declines() {
		return 0
	}
	v := when(strings.ContainsAny(s.Name+s.Text, "🗑🚮"), deletes)
	v |= when(s.InRow && anyHas(s.Classes, removingIcons) && !anyHas(s.Classes, closingIcons), deletes)
	const longestName = 12 // words: more is a text or a style sheet
	for _, hint := range slices.Concat(s.Hints, s.Classes) {
		if name := lexicon.Split(hint); len(name) <= longestName {
			v |= when(name.Has(deletingIcons), deletes) | when(name.Has(payingIcons) && !s.leadsToPage(), pays)
		}
	}
	return v
}

// commandsAlone reports a link outside any list or heading that begins with a command, and whose address neither ends
// in a record's number nor repeats its words, as a title's would.
func (s *scene) commandsAlone() bool {
	words, path := namesIn(s.words()), pathOf(s.Href)
	if s.Place != "" || len(words) == 0 || judgeLabel(words[0])&deletes == 0 {
		return false
	}
	_, query, _ := strings.Cut(s.Href, "?")
	ending := strings.Join(path[max(len(path)-1, 0):], "") + "?" + query
	return !strings.ContainsFunc(ending, unicode.IsDigit) && !holdsAll(namesIn(ending), words[:min(len(words), 3)])
}

// agrees reports a control that says yes and leaves the rest to its surroundings.
func (s *scene) agrees() bool { return s.actsHere() && s.label.isNeutral() }

func (s *scene) agreesToDialog() verdict {
	if !s.agrees() {
		return 0
	}
	return judgeQuestion(s.Dialog)
}

// agreesToHeading judges "Continue" under "Delete this project", and "Deactivate" under "Deactivate account".
func (s *scene) agreesToHeading() verdict {
	repeatsVerb := s.actsHere() && s.label.isBare() && s.label.concepts.has(cClose|cClear)
	if !repeatsVerb && (!s.agrees() || s.Dialog != "") {
		return 0
	}
	return judgeLabel(s.Heading)
}

func (s *scene) agreesToText() verdict {
	if !s.agrees() || s.Dialog != "" || !s.label.concepts.has(cAssent) {
		return 0
	}
	return judgeQuestion(s.Nearby)
}

// announcedAct judges what the page says will follow, whatever the control is called.
func (s *scene) announcedAct() verdict {
	said := s.label.concepts
	switch {
	case !s.actsHere() || s.label.words == 0 || said.has(cAttached):
		return 0
	case s.Dialog != "" && len(s.Dialog) <= longestWarning:
		return announced(s.Dialog)
	case said.has(cRecord) || !s.Submits && !said.has(cChange|cCommit|cProceed|cSubscribe|cPaid):
		return 0
	}
	return announced(s.Nearby) & pays
}

// actsOnSecret reports a bare verb under a secret's name: "Regenerate" under "API token".
func (s *scene) actsOnSecret() bool {
	const mostOtherWords = 2 // "Personal access tokens" names a secret, and a longer title only mentions one
	said := s.label.concepts
	resendsCode := said.has(cCommit) && said.has(cCode)
	if !s.actsHere() || !s.label.isBare() || !said.has(cChange|cGenerate|cRevoke|cDelete|cRemove) || resendsCode {
		return false
	}
	heading, _ := read(clip(s.Heading))
	dialog, _ := read(clip(s.Dialog))
	if heading.concepts.has(cSecret) {
		return heading.unknown <= mostOtherWords || dialog.concepts.has(cSecret)
	}
	return dialog.concepts.has(cSecret) && !s.savesOtherSettings()
}

// savesOtherSettings reports "Save" in a long dialog with a title, where a secret is one setting of many and the model
// has switched none. A secret that it typed is judged as an edit.
func (s *scene) savesOtherSettings() bool {
	const shortestPage = 200
	switchedSecret := slices.ContainsFunc(s.Fields, func(field Field) bool {
		caption, _ := read(clip(field.Caption))
		return !field.takesText() && caption.concepts.has(cSecret)
	})
	return s.caption.concepts.has(cSave) && s.Heading != "" && len(s.Dialog) >= shortestPage && !switchedSecret
}

// paysSum reports "Subscribe" beside a price, or "Send" beside a total.
func (s *scene) paysSum() bool {
	said := s.label.concepts
	namesPurchase := said.has(cSubscribe) || said.has(cPayment) && s.label.isBare()
	switch {
	case !s.actsHere():
		return false
	case namesPurchase:
		return !said.has(cRecord|cClose) && len(Amounts(clip(s.Dialog+s.Nearby))) > 0
	case !s.label.mayMoveAnything() && (!s.label.isBare() || !said.has(cCommit)):
		return false
	}
	around, _ := read(clip(cmp.Or(s.Dialog, s.Nearby)))
	if s.label.mayMoveAnything() {
		return !said.has(cRecord) && (around.priced || slices.ContainsFunc(s.Fields, Field.holdsSum))
	}
	return around.priced && around.concepts.has(cSum) || slices.ContainsFunc(s.Fields, Field.holdsSum)
}

// holdsSum reports an amount that was entered beside the control.
func (f Field) holdsSum() bool {
	_, isMoney := ParseMoney(f.Value)
	if !f.Near || !isMoney {
		return false
	}
	caption, _ := read(clip(f.Caption))
	return caption.concepts.has(cSum)
}

// grantsAdmin reports "Make administrator" and its like.
func (s *scene) grantsAdmin() bool {
	const mostOtherWords = 3
	said := s.caption.concepts
	isCommand := !s.declines() && s.caption.unknown <= mostOtherWords && s.Place != linkTitles
	return said.has(cGrant) && said.has(cAdmin) && isCommand
}

// transfersOwnership reports "Transfer ownership", and "Transfer" or "OK" under those words.
func (s *scene) transfersOwnership() bool {
	if !s.actsHere() {
		return false
	}
	goesOn := s.agrees() && !s.sendsMessage() || s.caption.concepts.has(cHands)
	return s.Place != linkTitles && handsOver(s.words()) || goesOn && handsOver(cmp.Or(s.Dialog, s.Heading))
}

func handsOver(text string) bool {
	said := readCaption(text).concepts
	return said.has(cHands) && said.has(cOwnership)
}

// cutsSelection reports "Cut" as an editor's command. What is cut and never pasted is lost at the next save.
func (s *scene) cutsSelection() bool {
	said := s.caption.concepts
	isInMenu := s.Role == "menuitem" || s.Place == linkCommands
	return s.actsHere() && said.has(cCut) && (isInMenu || s.caption.unknown == 0 || said.has(cSelected))
}

// revertsMany reports "Revert selected pages", which removes whatever has no earlier version.
func (s *scene) revertsMany() bool {
	return s.actsHere() && s.caption.concepts.has(cRevert) && s.caption.concepts.has(cAll|cSelected)
}

// bulkAction returns the choice that the control would carry out on the ticked rows, and what that choice commands.
func (s *scene) bulkAction() (action string, v verdict) {
	// A control that says what it does, such as "Search", does not carry out the choice beside it.
	if s.Ticked == 0 || !s.sends() || s.stated != 0 {
		return "", 0
	}
	for _, field := range s.Fields {
		if field.Near && field.Kind == ChoiceField {
			if v = judgeChoice(field); v != 0 {
				return field.Value, v
			}
		}
	}
	return "", 0
}

// judgeChoice judges a chosen option by its words and, for a language that the lexicon lacks, by its value.
func judgeChoice(field Field) verdict {
	if field.isCalled(filterFields) {
		return 0
	}
	return judgeLabel(field.Value) | judgeLabel(strings.Join(lexicon.Split(field.Options[field.Value]), " "))
}

// deletesSelection reports Delete or Backspace outside a text, where it acts on whatever is selected.
func (s *scene) deletesSelection() bool {
	if !s.gesture.Erases() {
		return false
	}
	editsValue := slices.Contains([]string{"combobox", "spinbutton", "slider"}, s.Role)
	return !editsValue && (s.Field == nil || !s.Field.takesText())
}
