package risk

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"diwall/server/redact"
)

// mostEdits bounds what is remembered of one page. The oldest edit that locks nothing goes first.
const mostEdits = 200

// Edits is what the model has typed, chosen and emptied in one tab. The page cannot alter it, and it means the same
// in every language. The zero value is ready, and it is safe for concurrent use.
type Edits struct {
	mu    sync.Mutex
	page  any
	edits []*edit
	// path is the route of the present page, once a gesture was made on it.
	path string
	// left are the locked edits of earlier pages, which the browser puts back into a form after Back.
	left []*edit
	// earlier holds the values entered on the page before, which a confirmation page sends again.
	earlier []string
	// latest is the edit that the last gesture made, if it made one.
	latest *edit
}

// edit is the model's work on one field.
type edit struct {
	// field is as it was before the first change, and value is what the model left in it.
	field Field
	value string
	// path is the route of the field's page.
	path string
	// entered holds each text that was typed, or the words and the value of the choice.
	entered []string
	// findings are why saving it is locked. They last until a yes, or until the change is undone.
	findings []Finding
	// selectedAll says that the last key selected the whole text, and typing that it added a character.
	selectedAll, typing bool
	// unseen says that a key has changed a terminal's line in a way that cannot be followed.
	unseen bool
	// byKey says that the last change was made by a key, and so put no stored credential there.
	byKey bool
	ran   bool
}

func (e *edit) description() string {
	caption := e.field.title()
	switch {
	case e.isLockedBy(ruleBulkChoice):
		return e.value
	case e.isLockedBy(ruleEmptied):
		return caption + ": " + cmp.Or(strings.TrimSpace(e.value), "∅")
	case e.isLockedBy(ruleSecretValue):
		return caption
	case e.field.Kind == ToggleField && e.value == toggledOn:
		return caption + ": ✓"
	case e.field.Kind == ToggleField:
		return caption + ": ✗"
	}
	return caption + ": " + e.value
}

// title names a field in a question. A paragraph that stands before a text is no name for it, but its first words are.
func (f Field) title() string {
	const namingWords, longestCaption = 6, 12
	words := strings.Fields(f.Value[:min(len(f.Value), longText)])
	beginning := strings.Join(words[:min(len(words), namingWords)], " ") + "…"
	if f.takesText() && len(words) > 0 && len(strings.Fields(f.Caption)) > longestCaption && !f.Secret && !f.NamesSecret {
		return beginning
	}
	return cmp.Or(strings.TrimRight(f.Caption, ": "), f.Name, beginning)
}

func (e *edit) isLockedBy(rule Rule) bool {
	return slices.ContainsFunc(e.findings, func(finding Finding) bool { return finding.Rule == rule })
}

// TurnTo says which top document the tab shows, by any comparable value. The edits of another count only in what
// is sent from their own page again.
func (e *Edits) TurnTo(page any) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if page != e.page {
		left := slices.DeleteFunc(slices.Concat(e.left, e.edits), func(old *edit) bool { return len(old.findings) == 0 })
		e.left = left[max(0, len(left)-mostEdits):]
		e.page, e.earlier, e.edits, e.path, e.latest = page, e.values(), nil, "", nil
	}
}

// Note records a gesture that is about to be made.
func (e *Edits) Note(gesture Gesture) {
	e.mu.Lock()
	defer e.mu.Unlock()
	s := newScene(gesture)
	for _, typed := range e.runBy(s) {
		if done := e.find(typed.field); done != nil {
			done.ran = true
		}
	}
	e.latest, e.path = nil, cmp.Or(s.Path, e.path)
	if s.Field == nil {
		return
	}
	changed := e.after(s)
	if known := e.find(*s.Field); known != nil {
		*known, changed = *changed, known
	} else {
		e.makeRoom()
		e.edits = append(e.edits, changed)
	}
	if gesture.Enters || gesture.Key != "" || gesture.Presses && s.Field.Offers != "" {
		e.latest = changed
	}
}

// Allowed records the operator's yes to the changes of a Subject, which are then no longer locked.
func (e *Edits) Allowed(changes []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, edit := range slices.Concat(e.edits, e.left) {
		if slices.Contains(changes, edit.description()) {
			edit.findings, edit.field.Value, edit.field.SecretsBeside = nil, edit.value, 0
		}
	}
}

// Entered returns what the model entered on this page and the one before.
func (e *Edits) Entered() Entered {
	e.mu.Lock()
	defer e.mu.Unlock()
	return Entered{Known: true, Values: append(e.values(), e.earlier...)}
}

func (e *Edits) values() []string {
	var values []string
	for _, edit := range e.edits {
		// A switch's value is that of every other switch of its form, so one that its name clears is left out.
		isCleared := !edit.field.takesText() && edit.field.Name != "" && len(edit.findings) == 0
		for _, value := range edit.entered {
			if !isCleared || !slices.Contains([]string{toggledOn, "1", "true", "yes"}, strings.ToLower(value)) {
				values = append(values, value)
			}
		}
	}
	return values
}

func (e *Edits) find(field Field) *edit {
	at := slices.IndexFunc(e.edits, func(known *edit) bool { return known.field.isSame(field) })
	if at < 0 {
		return nil
	}
	return e.edits[at]
}

func (e *Edits) makeRoom() {
	if len(e.edits) >= mostEdits {
		at := max(0, slices.IndexFunc(e.edits, func(old *edit) bool { return len(old.findings) == 0 }))
		e.edits = slices.Delete(e.edits, at, at+1)
	}
}

// after returns the edit of the gesture's field as the gesture would leave it.
func (e *Edits) after(s *scene) *edit {
	field, gesture := *s.Field, s.gesture
	next := &edit{field: field, path: s.Path}
	// A combobox is a text while it is typed into, and a choice once an option is pressed.
	if known := e.find(field); known != nil && (known.field.Kind == field.Kind || len(known.findings) > 0) {
		*next = *known
	}
	wasTyping, selectedAll := next.typing, next.selectedAll || field.isAllSelected()
	next.selectedAll, next.typing = gesture.Command && gesture.Key == "a", gesture.character() != ""

	var value, typed string
	switch {
	case field.isTerminal() && field.Value == "":
		next.typeIntoTerminal(gesture)
		return next
	case gesture.Enters && field.Kind == ChoiceField:
		value = field.optionNamed(gesture.Value)
	case gesture.Enters:
		value, typed = gesture.Value, gesture.Typed
	case gesture.Presses && field.Offers != "":
		value = field.Offers
	case field.takesText() && (gesture.Erases() || next.typing):
		value, typed = afterKey(field, gesture, selectedAll), gesture.character()
	default:
		return next
	}
	next.value, next.ran, next.byKey = value, false, gesture.Key != ""
	next.enter(field, typed, wasTyping && next.typing)
	next.findings = judgeEdit(change{edit: next, current: field, control: s.Control})
	return next
}

// enter remembers what was typed or chosen. Keys pressed one after another make one text.
func (e *edit) enter(field Field, typed string, continues bool) {
	const mostTexts = 20
	entered := slices.Clone(e.entered[max(0, len(e.entered)-mostTexts):])
	switch {
	case !field.takesText():
		entered = []string{e.value, cmp.Or(field.Options[e.value], e.value)}
	case continues && len(entered) > 0:
		entered[len(entered)-1] += typed
	case typed != "":
		entered = append(entered, typed)
	}
	e.entered = entered
}

// optionNamed returns the words of the option that is chosen by its words, in any case, or by its value.
func (f Field) optionNamed(wanted string) string {
	named := wanted
	for words, value := range f.Options {
		if strings.EqualFold(words, wanted) {
			return words
		}
		if value == wanted && (named == wanted || words < named) {
			named = words
		}
	}
	return named
}

func (f Field) isAllSelected() bool {
	return f.Selected > 0 && f.Selected >= utf8.RuneCountInString(strings.Join(strings.Fields(f.Value), ""))
}

// character returns what the key types, or "".
func (g Gesture) character() string {
	switch {
	case g.Command || g.Alt:
		return ""
	case g.Key == "Space":
		return " "
	case utf8.RuneCountInString(g.Key) != 1:
		return ""
	case g.Shift, g.Typed == strings.ToUpper(g.Key):
		return strings.ToUpper(g.Key)
	}
	return g.Key
}

// Erases reports Delete and Backspace.
func (g Gesture) Erases() bool { return g.Key == "Backspace" || g.Key == "Delete" }

// afterKey guesses a text after one key. In a line, the caret is taken to be at the end. In a longer text, the key
// is taken to change any secret on the caret's lines.
func afterKey(field Field, gesture Gesture, selectedAll bool) string {
	switch {
	case selectedAll:
		return gesture.character()
	case field.Kind != LineField:
		lines := strings.Split(field.Value, "\n")
		first, last := 0, len(lines)-1
		if caret := field.Caret; len(caret) == 3 && caret[2] == len(lines) {
			first, last = caret[0], caret[1]
		}
		for at := max(first, 0); at <= min(last, len(lines)-1); at++ {
			lines[at] = strings.ReplaceAll(lines[at], redact.Mask, "(changed)")
		}
		return strings.Join(append(lines, gesture.character()), "\n")
	case gesture.Erases():
		return withoutLastCharacter(field.Value)
	}
	return field.Value + gesture.character()
}

func withoutLastCharacter(text string) string {
	_, size := utf8.DecodeLastRuneInString(text)
	return text[:len(text)-size]
}

// savedBy returns the locked edits that the gesture would save.
func (e *Edits) savedBy(s *scene) []*edit {
	gesture := s.gesture
	isShortcut := gesture.Command && (gesture.Key == "s" || gesture.Key == "Enter")
	var saved []*edit
	for _, edit := range e.edits {
		now, isShown := s.current(edit.field)
		isElsewhere := edit.field.Document != s.Document
		entersLine := gesture.Key == "Enter" && !s.Submits && now.Kind == LineField && s.isTarget(now)
		if isShown && edit.dropsSecret(now) {
			edit = edit.with(Finding{SecretChange, ruleSecretDropped})
		}
		switch {
		case len(edit.findings) == 0, edit.isLockedBy(ruleBulkChoice), isShown && edit.isUndone(now):
		case edit.maySignIn() && !s.label.concepts.has(cChange):
		case entersLine, isShortcut, s.saysSave() && (isShown || isElsewhere),
			s.sends() && (now.Near || isElsewhere && s.Submits):
			saved = append(saved, edit)
		}
	}
	return saved
}

// maySignIn reports a stored credential that was put over a password, which may only prove who the operator is.
func (e *edit) maySignIn() bool { return e.field.Secret && !e.byKey }

// dropsSecret reports a box or a choice after which the page has emptied or taken away a secret beside it.
func (e *edit) dropsSecret(now Field) bool {
	return !now.takesText() && e.value != "" && now.Value != e.field.Value && now.SecretsBeside < e.field.SecretsBeside
}

func (e *edit) with(finding Finding) *edit {
	locked := *e
	locked.findings = appendNew(slices.Clone(e.findings), finding)
	return &locked
}

// saysSave reports a control that saves, wherever it stands on the page.
func (s *scene) saysSave() bool {
	isIcon := s.label.words == 0 && anyHas(s.Classes, savingIcons)
	return s.actsHere() && (s.caption.concepts.has(cSave) && !s.label.concepts.has(cAttached) || isIcon)
}

func (s *scene) isTarget(field Field) bool { return s.Field != nil && s.Field.isSame(field) }

// current returns the field as the page holds it now.
func (s *scene) current(field Field) (now Field, isShown bool) {
	at := slices.IndexFunc(s.Fields, field.isSame)
	if at < 0 {
		return Field{}, false
	}
	return s.Fields[at], true
}

// isUndone reports a field that the page, or an undo, has put back.
func (e *edit) isUndone(now Field) bool {
	if e.isLockedBy(ruleEmptied) {
		return !isEmptied(now.Value)
	}
	// A choice that a script draws keeps its value elsewhere, and one mask looks like another.
	isComparable := (now.takesText() || len(now.Options) > 1) && !strings.Contains(now.Value, redact.Mask)
	return isComparable && now.Value == e.field.Value
}
