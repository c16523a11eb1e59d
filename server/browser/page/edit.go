package page

import (
	"context"

	"github.com/chromedp/cdproto/dom"

	"diwall/server/browser/cdp"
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

// FillField replaces a plain field's text, or readies an editor for it.
func (e *Element) FillField(ctx context.Context, text string) (state FillState, err error) {
	err = e.document.call(ctx, "fillField", struct {
		aim
		Text   string `json:"text"`
		Secret bool   `json:"secret"`
	}{e.aim, text, e.Facts.Secrecy != ""}, &state)
	return state, err
}

// KeptText is false only if the page is known to have thrown the text away.
func (e *Element) KeptText(ctx context.Context, text string) bool {
	kept := true
	_ = e.document.callUnlessLeaving(ctx, "keptText", map[string]any{"mark": e.aim.Mark, "text": text}, &kept)
	return kept
}

// FindOption returns the option of a list that has that name, or nil if the list shows no options at all.
func (e *Element) FindOption(ctx context.Context, name string) (*Element, error) {
	memory := &e.document.frames.memory
	var found struct {
		aim
		NextMark int `json:"next_mark"`
	}
	request := map[string]any{"mark": e.aim.Mark, "option": name, "next_mark": memory.nextMark}
	if err := e.document.call(ctx, "findOption", request, &found); err != nil || found.Mark == 0 {
		return nil, err
	}
	memory.nextMark = found.NextMark
	return &Element{document: e.document, aim: found.aim}, nil
}

// ChooseOption selects an option of a native select. With toggle, it can take one out of a multiple choice.
func (e *Element) ChooseOption(ctx context.Context, toggle bool) error {
	return e.document.call(ctx, "chooseOption", struct {
		aim
		Toggle bool `json:"toggle"`
	}{e.aim, toggle}, nil)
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
