package risk

import (
	"slices"
	"strings"

	"diwall/server/lexicon"
)

var (
	runningIcons   = lexicon.Words("control.runs")
	proseFields    = lexicon.Words("field.prose")
	sqlFields      = lexicon.Words("field.sql")
	terminalFields = lexicon.Words("field.terminal")
	commandFields  = lexicon.Words("field.command")
	codeFields     = lexicon.Words("field.code")
	notebookBoxes  = lexicon.Words("field.notebook")
	markupBoxes    = lexicon.Words("field.markup_cell")
)

// typedText is the text of a box that a gesture would run.
type typedText struct {
	field Field
	text  string
	// explicit says that the gesture can only mean "run": a run button, or a notebook's chord.
	explicit bool
}

func (f Field) isTerminal() bool {
	isNamedSo := f.calledBy(func(name lexicon.Name) bool { return name.Without(fieldPadding).Is(terminalFields) })
	isDrawnSo := anyHas(f.Containers[:min(len(f.Containers), 4)], terminalFields)
	return f.takesText() && !f.InForm && (isNamedSo || isDrawnSo)
}

// isProse reports a box for words that people read, in which a statement is only mentioned.
func (f Field) isProse() bool {
	isCode := f.isCalled(sqlFields) || f.isCalled(codeFields)
	return anyHas(f.Containers, markupBoxes) || f.isCalled(proseFields) && !isCode
}

// typeIntoTerminal follows the line of a terminal, whose field hands each key on and stays empty.
func (e *edit) typeIntoTerminal(gesture Gesture) {
	switch {
	case gesture.Enters:
		e.value += gesture.Typed
		e.value = e.value[strings.LastIndexAny(e.value, "\r\n")+1:]
	case endsLine(gesture), gesture.Command && (gesture.Key == "c" || gesture.Key == "u"):
		e.value, e.unseen = "", false
	case gesture.Key == "Backspace":
		e.value = withoutLastCharacter(e.value)
	case gesture.character() != "":
		e.value += gesture.character()
	case gesture.Key != "":
		e.unseen = true
	}
	e.ran = false
}

func endsLine(gesture Gesture) bool {
	return gesture.Key == "Enter" || gesture.Command && slices.Contains([]string{"j", "m", "o"}, gesture.Key)
}

// runBy returns the texts that the gesture would run.
func (e *Edits) runBy(s *scene) []typedText {
	gesture := s.gesture
	isChord := gesture.Key == "Enter" && (gesture.Command || gesture.Shift || gesture.Alt)
	if target := s.Field; target != nil && target.takesText() {
		switch {
		case target.isTerminal():
			return e.terminalLine(*target, gesture)
		case isChord, gesture.Key == "Enter" && target.Kind == LineField:
			return []typedText{{*target, e.textOf(*target), isChord}}
		}
	}
	saysRun := isChord || s.saysRun()
	sendsBox := s.sends() && !s.caption.concepts.has(cSave) || s.sends() && s.label.concepts.has(cProceed)
	var run []typedText
	for _, field := range s.Fields {
		typed := e.find(field)
		isPending := typed != nil && !typed.ran && typed.value != ""
		isReached := saysRun && (field.Near || isPending) || sendsBox && field.Near
		if isReached && field.takesText() && !field.isTerminal() {
			run = append(run, typedText{field, e.textOf(field), saysRun})
		}
	}
	return run
}

// saysRun reports a control that runs a text, wherever it stands on the page.
func (s *scene) saysRun() bool {
	hasIcon := (s.label.words == 0 || s.unreadable) &&
		(anyHas(s.Classes, runningIcons) || strings.ContainsAny(s.words(), "▶►▷"))
	// "Run query" and "Run search" run, though they name something transient.
	turnsAway := s.label.concepts.has(cDismiss | cShow | cRecord)
	return s.presses && !s.leadsToPage() && !turnsAway && !s.HasPopup && (s.caption.concepts.has(cRun) || hasIcon)
}

func (e *Edits) terminalLine(terminal Field, gesture Gesture) []typedText {
	line, unseen := terminal.Value, false
	if known := e.find(terminal); known != nil && line == "" {
		line, unseen = known.value, known.unseen
	}
	switch {
	case gesture.Enters && strings.ContainsAny(gesture.Typed, "\r\n"):
		line += gesture.Typed
	case !endsLine(gesture), strings.TrimSpace(line) == "" && !unseen:
		return nil
	}
	if unseen {
		line += " …"
	}
	return []typedText{{terminal, line, true}}
}

// textOf returns a box's text. An editor draws only the lines in view, so there it is what the model typed.
func (e *Edits) textOf(field Field) string {
	known := e.find(field)
	firstLine, _, _ := strings.Cut(strings.TrimSpace(field.Value), "\n")
	if field.Kind == EditorField && known != nil && len(known.value) > len(field.Value) &&
		strings.Contains(known.value, firstLine) {
		return known.value
	}
	return field.Value
}

// language returns what would run the text. If that is only a guess, what cannot be read there is not asked about.
func (t typedText) language() (language Language, isCertain bool) {
	field := t.field
	isBox := field.Kind != LineField
	switch {
	case field.isTerminal():
		return Shell, true
	case strings.TrimSpace(t.text) == "", field.Secret, field.isProse():
		return "", false
	case isBox && anyHas(field.Containers, notebookBoxes) && t.explicit && !IsSQL(t.text):
		return Code, true
	case isBox && field.isCalled(sqlFields), IsSQL(t.text) && (isBox || t.explicit || field.isCalled(sqlFields)):
		return SQL, true
	case field.isCalled(commandFields) && !field.isCalled(codeFields):
		return Shell, t.explicit
	case t.explicit && isBox:
		return Code, field.Kind == EditorField || field.isCalled(codeFields)
	case IsSQL(t.text) && isWrittenAsSQL(t.text):
		return SQL, false
	case field.isCalled(commandFields), !isBox && t.isWrittenForShell():
		return Shell, false
	}
	return "", false
}

// isWrittenAsSQL tells "DROP TABLE a" and "drop table a;" from a sentence that starts alike.
func isWrittenAsSQL(text string) bool {
	first := strings.Fields(text)[0]
	return first == strings.ToUpper(first) || strings.HasSuffix(strings.TrimSpace(text), ";")
}

// isWrittenForShell reports a line that follows a prompt, or whose second word is an option or a path.
func (t typedText) isWrittenForShell() bool {
	words := strings.Fields(t.text)
	hasArgument := len(words) > 1 && len(words[1]) > 1 && strings.ContainsAny(words[1][:1], "-/~.*")
	caption := strings.TrimSpace(t.field.Caption)
	return hasArgument || strings.HasSuffix(caption, "$") || strings.HasSuffix(caption, ">")
}

func (a *Act) addStatement(typed typedText) {
	language, isCertain := typed.language()
	if language == "" {
		return
	}
	effect := JudgeText(language, typed.text)
	a.UncoversSecret = a.UncoversSecret || effect.UncoversSecret
	if !isCertain {
		effect.Unknown = nil
	}
	if !effect.Locked() && !effect.IsUnknown() {
		return
	}
	a.Decision = a.Join(effect.Decision)
	a.Subject.Statement = strings.TrimSpace(a.Subject.Statement + "\n" + typed.text)
	if effect.Locked() {
		a.Subject.Decisive = strings.TrimSpace(a.Subject.Decisive + "\n" + effect.Statement)
	}
}
