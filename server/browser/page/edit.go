package page

import (
	"context"
	"fmt"
	"unicode/utf16"

	"github.com/chromedp/cdproto/dom"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
)

// FillState says how far the script got with a field.
type FillState string

// The states. An editor wants its text from the keyboard, so the script only focuses it, selects its text if it can,
// and raises the shield.
const (
	Typed    FillState = "typed"
	Selected FillState = "selected"
	Focused  FillState = "focused"
)

// Entry is a text for a field.
type Entry struct {
	Text string `json:"text"`
	// Span is the part of what ReadField last gave that Text takes the place of. Without one, it takes that of all.
	Span *Span `json:"span,omitempty"`
}

// Span is a part of a text, counted in UTF-16 units as a script does.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// SpanOf returns the span between two byte offsets.
func SpanOf(text string, start, end int) *Span {
	units := func(part string) int { return len(utf16.Encode([]rune(part))) }
	return &Span{Start: units(text[:start]), End: units(text[:end])}
}

// FieldText is all that a field or an editor holds, whether it is drawn or not.
type FieldText struct {
	// Text is not masked yet. It is nil if the field is Masked as a whole, or does not give its text.
	Text   *string
	Masked bool
}

// ReadField leaves the text as it is. A code editor gives it only when it has the focus, so its cursor moves.
func (e *Element) ReadField(ctx context.Context) (FieldText, error) {
	return e.fieldText(ctx, "readField")
}

// GlanceAtField moves no cursor, and so gets only the lines that a code editor draws.
func (e *Element) GlanceAtField(ctx context.Context) (FieldText, error) {
	return e.fieldText(ctx, "glanceAtField")
}

func (e *Element) fieldText(ctx context.Context, operation string) (FieldText, error) {
	var answer struct {
		FieldText
		Secrets []string
	}
	err := e.document.call(ctx, operation, e.aim, &answer)
	e.document.learn(answer.Secrets)
	return answer.FieldText, err
}

// FillField changes a field's text, or readies it for the keyboard.
func (e *Element) FillField(ctx context.Context, entry Entry) (state FillState, err error) {
	err = e.document.call(ctx, "fillField", struct {
		aim
		Entry
		Secret bool `json:"secret"`
	}{e.aim, entry, e.Facts.Secrecy != ""}, &state)
	return state, err
}

// Verdict says what a page made of a text. See script/kept.js.
type Verdict string

// The verdicts.
const (
	Same        Verdict = "same"
	Reformatted Verdict = "reformatted"
	Changed     Verdict = "changed"
	Unknown     Verdict = "unknown"
)

// Kept is what a field holds after it was filled.
type Kept struct {
	Verdict Verdict
	// Text is set if it differs from what was asked for. It is not masked yet.
	Text string
}

// Kept compares the field with what FillField last asked for. A page that has moved on has taken the text as it was.
func (e *Element) Kept(ctx context.Context) Kept {
	answer := struct {
		Kept
		Secrets []string
	}{Kept: Kept{Verdict: Same}}
	_ = e.document.callUnlessLeaving(ctx, "keptText", aim{Mark: e.aim.Mark}, &answer)
	e.document.learn(answer.Secrets)
	return answer.Kept
}

// FindOption returns the option of a list that has that name, or nil if the list shows no options at all.
func (e *Element) FindOption(ctx context.Context, name string) (*Element, error) {
	memory := &e.document.frames.memory
	var found struct {
		aim
		NextMark int `json:"next_mark"`
		// Namesakes are the ids of the options, if several have the name.
		Namesakes []int
	}
	request := map[string]any{"mark": e.aim.Mark, "option": name, "next_mark": memory.nextMark}
	if err := e.document.call(ctx, "findOption", request, &found); err != nil {
		return nil, err
	}
	if len(found.Namesakes) > 0 {
		return nil, e.document.ambiguousOption(ctx, name, found.Namesakes)
	}
	if found.Mark == 0 {
		return nil, nil
	}
	memory.nextMark = found.NextMark
	return &Element{document: e.document, aim: found.aim}, nil
}

func (d *Document) ambiguousOption(ctx context.Context, name string, ids []int) error {
	var lines []string
	for _, id := range ids {
		offer, err := d.offer(ctx, id)
		if err != nil {
			return err
		}
		line := fmt.Sprintf("[%d] option %q", offer.Mark, name)
		for _, words := range offer.Surroundings {
			line += fmt.Sprintf(" in %q", words)
		}
		lines = append(lines, line)
	}
	refusal := fault.New(fault.ElementAmbiguous, "%d options have that name.", len(ids))
	refusal.Page = map[string]any{"candidates": lines}
	return refusal.WithHint("Click a mark of page_content.candidates.")
}

// ChooseOption selects an option of a native select. With toggle, it can take one out of a multiple choice.
func (e *Element) ChooseOption(ctx context.Context, toggle bool) error {
	return e.document.call(ctx, "chooseOption", struct {
		aim
		Toggle bool `json:"toggle"`
	}{e.aim, toggle}, nil)
}

// ChooseOptionByKey is ChooseOption, except that it leaves the choice to the next ArrowDown where that key can make it.
func (e *Element) ChooseOptionByKey(ctx context.Context) (awaitsKey bool, err error) {
	err = e.document.call(ctx, "chooseOption", struct {
		aim
		ByKey bool `json:"by_key"`
	}{e.aim, true}, &awaitsKey)
	return awaitsKey, err
}

// SetFiles gives files to a file input.
func (e *Element) SetFiles(ctx context.Context, paths []string) error {
	object, release, err := e.document.object(ctx, e.Facts.ID)
	if err != nil {
		return err
	}
	defer release()
	files := dom.SetFileInputFilesParams{Files: paths, ObjectID: object}
	_, err = Await(ctx, e.document.frames, cdp.Send(e.document.context.session, dom.SetFileInputFiles, files))
	return err
}
