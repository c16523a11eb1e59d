package browser

import (
	"context"
	"errors"

	"diwall/server/browser/cdp"
	"diwall/server/fault"
)

// Dialog is an open alert, confirm, prompt or beforeunload.
type Dialog struct {
	Type, Message string
	// Sites are those of the frame that opened it, and of that frame's ancestors.
	Sites []Site
}

// Readable reports whether the model may see the dialog's message.
func (d *Dialog) Readable(admits Admits) bool { return admits.all(d.Sites) }

func (s *session) dialogOpened(event struct{ Type, Message, FrameID string }) {
	tab := s.tab
	if tab.leaving {
		s.send("Page.handleJavaScriptDialog", cdp.Params{"accept": event.Type == "beforeunload"})
		return
	}
	tab.dialog = &Dialog{event.Type, event.Message, tab.sitesOf(tab.frames[event.FrameID])}
	tab.ailment = fault.New(fault.ElementObscured, "A dialog is open in this tab. Answer it with handle_dialog.").Expecting(fault.HandleDialog)
}

func (s *session) dialogClosed(event struct{ Result bool }) {
	tab := s.tab
	if tab.dialog == nil {
		return
	}
	if tab.dialog.Type == "beforeunload" {
		tab.activity.navigating = event.Result
	}
	tab.dialog, tab.ailment = nil, nil
}

// Dialog returns the open dialog, or nil.
func (t *Tab) Dialog() *Dialog { return view(t, func() *Dialog { return t.dialog }) }

// ErrNoDialog is the refusal to answer a dialog that is not there.
var ErrNoDialog error = fault.New(fault.UnsupportedElement, "No dialog is open in this tab. Observe it to see where it stands.")

// Answer closes the dialog, if it is still the one that is open. The browser's reply decides that: news of a person
// closing it may still be on its way.
func (t *Tab) Answer(ctx context.Context, dialog *Dialog, accept bool, text string) error {
	if t.Dialog() != dialog {
		return ErrNoDialog
	}
	reply, err := t.askBrowser(ctx, "Page.handleJavaScriptDialog", cdp.Params{"accept": accept, "promptText": text})
	if err != nil {
		return err
	}
	if _, rejected := errors.AsType[*cdp.Error](reply.Err); rejected {
		return ErrNoDialog
	}
	if !t.await(ctx, answerTimeout, func() bool { return t.dialog != dialog || t.session == nil }) {
		return errUnreachable()
	}
	return nil
}

// PushPastDialogs runs a navigation away from a page whose dialogs nobody may read.
func (t *Tab) PushPastDialogs(ctx context.Context, navigate func() error) error {
	t.locked(func() { t.leaving = true })
	defer t.locked(func() { t.leaving = false })
	if dialog := t.Dialog(); dialog != nil {
		if err := t.Answer(ctx, dialog, false, ""); err != nil && !errors.Is(err, ErrNoDialog) {
			return err
		}
	}
	return navigate()
}
