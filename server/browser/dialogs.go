package browser

import (
	"context"
	"errors"

	cdppage "github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page"
	"diwall/server/fault"
)

// Dialog is an open alert, confirm, prompt or beforeunload.
type Dialog struct {
	Type, Message string
	// Sites are those of the frame that opened it, and of that frame's ancestors.
	Sites []page.Site
}

// Readable reports whether the model may see the dialog's message.
func (d *Dialog) Readable(admits page.Admits) bool { return admits.All(d.Sites) }

func (s *session) dialogOpened(event cdppage.EventJavascriptDialogOpening) {
	tab := s.tab
	if view(tab, func() bool { return tab.leaving }) {
		answer := cdppage.HandleJavaScriptDialogParams{Accept: event.Type == cdppage.DialogTypeBeforeunload}
		cdp.Send(s.Session, cdppage.HandleJavaScriptDialog, answer)
		return
	}
	sites, _ := tab.frames.SitesOfFrame(string(event.FrameID))
	refusal := fault.New(fault.ElementObscured, "A dialog is open in this tab. Answer it with handle_dialog.")
	dialog := &Dialog{string(event.Type), event.Message, sites}
	tab.update(func() { tab.dialog, tab.interruption = dialog, refusal.Expecting(fault.HandleDialog) })
}

func (t *Tab) dialogClosed(event cdppage.EventJavascriptDialogClosed) {
	dialog := t.Dialog()
	if dialog == nil {
		return
	}
	if dialog.Type == string(cdppage.DialogTypeBeforeunload) {
		t.activity.SetNavigating(event.Result)
	}
	t.update(func() { t.dialog, t.interruption = nil, nil })
}

// Dialog returns the open dialog, or nil.
func (t *Tab) Dialog() *Dialog { return view(t, func() *Dialog { return t.dialog }) }

// ErrNoDialog is the refusal to answer a dialog that is not there.
var ErrNoDialog error = fault.New(fault.UnsupportedElement,
	"No dialog is open in this tab. Observe it to see where it stands.")

// Answer closes the dialog, if it is still the one that is open. The browser's reply decides that: news of a person
// closing it may still be on its way.
func (t *Tab) Answer(ctx context.Context, dialog *Dialog, accept bool, text string) error {
	if t.Dialog() != dialog {
		return ErrNoDialog
	}
	ctx, cancel := context.WithTimeoutCause(ctx, page.AnswerTimeout, errUnreachable())
	defer cancel()
	answer := cdppage.HandleJavaScriptDialogParams{Accept: accept, PromptText: text}
	_, err := cdp.Call(ctx, t.session(), cdppage.HandleJavaScriptDialog, answer)
	if _, rejected := errors.AsType[*cdp.Error](err); rejected {
		return ErrNoDialog
	}
	if !t.changed.Await(ctx, page.AnswerTimeout, func() bool { return t.Dialog() != dialog || t.Closed() }) {
		return errUnreachable()
	}
	return nil
}

// PushPastDialogs runs a navigation away from a page whose dialogs nobody may read.
func (t *Tab) PushPastDialogs(ctx context.Context, navigate func() error) error {
	t.update(func() { t.leaving = true })
	defer t.update(func() { t.leaving = false })
	if dialog := t.Dialog(); dialog != nil {
		if err := t.Answer(ctx, dialog, false, ""); err != nil && !errors.Is(err, ErrNoDialog) {
			return err
		}
	}
	return navigate()
}
