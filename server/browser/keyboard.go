package browser

import (
	"context"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/browser/pilot"
	"diwall/server/fault"
)

// seatTimeout allows for the driver's start on a busy machine.
const seatTimeout = 30 * time.Second

func (t *Tab) pilotSeat(ctx context.Context) (*pilot.Seat, error) {
	t.browser.mu.Lock()
	seat, url := t.seat, t.browser.url
	t.browser.mu.Unlock()
	if seat != nil && seat.Alive() {
		return seat, nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, seatTimeout, errUnreachable())
	defer cancel()
	seat, err := t.browser.pilot.Sit(ctx, url, t.targetID)
	if err == nil {
		t.locked(func() { t.seat = seat })
	}
	return seat, err
}

// piloted runs a gesture of the driver under a raised shield. It returns as soon as a dialog blocks the page.
func (e *Element) piloted(ctx context.Context, gesture func(context.Context) error) error {
	tab := e.document.tab
	done := make(chan cdp.Reply, 1)
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*answerTimeout)
		defer cancel()
		done <- cdp.Reply{Err: gesture(ctx)}
	}()
	if err := tab.wait(ctx, done, nil); err != nil {
		e.document.start("lowerShield", nil)
		return tab.unlessEffect(err)
	}
	return e.verdict(ctx)
}

// Press sends a key or chord to the element, and to nothing else.
func (e *Element) Press(ctx context.Context, key string) error {
	seat, err := e.document.tab.pilotSeat(ctx)
	if err != nil {
		return err
	}
	defer e.shieldBystanders(ctx, "key")()
	err = e.document.call(ctx, "aimKeys", struct {
		aim
		ID int `json:"id"`
	}{e.aim, e.Facts.ID}, nil)
	if err != nil {
		return err
	}
	return e.piloted(ctx, func(ctx context.Context) error { return seat.Press(ctx, key) })
}

// Fill replaces the element's text, and checks that the page kept it.
func (e *Element) Fill(ctx context.Context, text string) error {
	tab, secret := e.document.tab, e.Facts.Secrecy != ""
	var typed bool
	err := e.document.call(ctx, "fillField", struct {
		aim
		Text   string `json:"text"`
		Secret bool   `json:"secret"`
	}{e.aim, text, secret}, &typed)
	if err == nil && !typed {
		err = e.typeIntoEditor(ctx, text)
	}
	if err != nil {
		return tab.unlessEffect(err)
	}
	tab.Settle(ctx)
	kept := true
	if !secret { // A secret field often shows something other than what it took.
		_ = e.document.callUnlessLeaving(ctx, "keptText", map[string]any{"mark": e.aim.Mark, "text": text}, &kept)
	}
	if !kept {
		return fault.New(fault.UnsupportedElement, "The text was typed, but the page did not keep it. Observe the field; it may want another format, or single keys.").Partly()
	}
	return nil
}

func (e *Element) typeIntoEditor(ctx context.Context, text string) error {
	tab := e.document.tab
	defer e.shieldBystanders(ctx, "key")()
	tab.awaitDrawing(ctx, time.Now().Add(frameTimeout)) // Editors learn of a new selection a task later.
	var last <-chan cdp.Reply
	if text == "" {
		tab.command("Input.dispatchKeyEvent", cdp.Params{"type": "rawKeyDown", "key": "Backspace", "code": "Backspace", "windowsVirtualKeyCode": 8})
		last = tab.command("Input.dispatchKeyEvent", cdp.Params{"type": "keyUp", "key": "Backspace", "code": "Backspace", "windowsVirtualKeyCode": 8})
	} else {
		last = tab.command("Input.insertText", cdp.Params{"text": text})
	}
	if err := tab.wait(ctx, last, nil); err != nil {
		return err
	}
	return e.verdict(ctx)
}
