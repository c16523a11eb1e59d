package browser

import (
	"context"
	"runtime"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/browser/pilot"
	"diwall/server/fault"
)

const (
	// seatTimeout allows for the driver's start on a busy machine.
	seatTimeout = 30 * time.Second
	// DevTools' bits for modifier keys.
	controlModifier = 2
	metaModifier    = 4
)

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

// deliver runs a gesture under a raised shield. It returns as soon as a dialog blocks the page.
func (e *Element) deliver(ctx context.Context, gesture func(context.Context) error) error {
	tab := e.document.tab
	done := make(chan cdp.Reply, 1)
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*answerTimeout)
		defer cancel()
		done <- cdp.Reply{Err: gesture(ctx)}
	}()
	if err := tab.wait(ctx, done, nil); err != nil && !fault.Is(err, fault.PageChangedDuringCapture) {
		e.document.start("lowerShield", nil)
		return tab.unlessEffect(err)
	}
	return e.verdict(ctx)
}

// stroke is a key as DevTools wants it.
type stroke struct {
	key, code, text       string
	virtualKey, modifiers int
}

// plainKeys are pressed without the driver, which takes a second to start.
var plainKeys = map[string]stroke{
	"Enter":      {"Enter", "Enter", "\r", 13, 0},
	"Space":      {" ", "Space", " ", 32, 0},
	"Tab":        {"Tab", "Tab", "", 9, 0},
	"Escape":     {"Escape", "Escape", "", 27, 0},
	"Backspace":  {"Backspace", "Backspace", "", 8, 0},
	"ArrowLeft":  {"ArrowLeft", "ArrowLeft", "", 37, 0},
	"ArrowUp":    {"ArrowUp", "ArrowUp", "", 38, 0},
	"ArrowRight": {"ArrowRight", "ArrowRight", "", 39, 0},
	"ArrowDown":  {"ArrowDown", "ArrowDown", "", 40, 0},
}

// Press sends a key or chord to the element, and to nothing else.
func (e *Element) Press(ctx context.Context, key string) error {
	tab := e.document.tab
	press := func(ctx context.Context) error { return tab.wait(ctx, tab.strike(plainKeys[key]), nil) }
	if _, isPlain := plainKeys[key]; !isPlain {
		seat, err := tab.pilotSeat(ctx)
		if err != nil {
			return err
		}
		press = func(ctx context.Context) error { return seat.Press(ctx, key) }
	}
	defer e.shieldBystanders(ctx, "key")()
	err := e.document.call(ctx, "aimKeys", struct {
		aim
		ID int `json:"id"`
	}{e.aim, e.Facts.ID}, nil)
	if err != nil {
		return err
	}
	return e.deliver(ctx, press)
}

// Fill replaces the element's text.
func (e *Element) Fill(ctx context.Context, text string) error {
	tab, secret := e.document.tab, e.Facts.Secrecy != ""
	var state string
	err := e.document.call(ctx, "fillField", struct {
		aim
		Text   string `json:"text"`
		Secret bool   `json:"secret"`
	}{e.aim, text, secret}, &state)
	if err == nil && state != "typed" {
		err = e.typeIntoEditor(ctx, text, state == "selected")
	}
	return tab.unlessEffect(err)
}

// CheckKept refuses if the page, once settled, has thrown away the text that Fill typed.
func (e *Element) CheckKept(ctx context.Context, text string) error {
	isKept := func() bool {
		kept := true
		_ = e.document.callUnlessLeaving(ctx, "keptText", map[string]any{"mark": e.aim.Mark, "text": text}, &kept)
		return kept
	}
	if e.Facts.Secrecy != "" || isKept() { // A secret field often shows something other than what it took.
		return nil
	}
	if e.Hover(ctx) == nil { // A picker that opened under the pointer shows the day that it points at.
		e.document.tab.awaitDrawing(ctx, time.Now().Add(frameTimeout))
	}
	if !isKept() {
		return fault.New(fault.UnsupportedElement, "The text was typed, but the page did not keep it. Observe the field; it may want another format, or single keys.").Partly()
	}
	return nil
}

func (e *Element) typeIntoEditor(ctx context.Context, text string, isSelected bool) error {
	tab := e.document.tab
	defer e.shieldBystanders(ctx, "key")()
	if !isSelected {
		command := controlModifier
		if runtime.GOOS == "darwin" {
			command = metaModifier
		}
		_ = tab.wait(ctx, tab.strike(stroke{"a", "KeyA", "", 'A', command}), nil) // A failure shows in the next command too.
	}
	tab.awaitDrawing(ctx, time.Now().Add(frameTimeout)) // Editors learn of a new selection a task later.
	var last <-chan cdp.Reply
	if text == "" {
		last = tab.strike(plainKeys["Backspace"])
	} else {
		last = tab.command("Input.insertText", cdp.Params{"text": text})
	}
	if err := tab.wait(ctx, last, nil); err != nil {
		return err
	}
	return e.verdict(ctx)
}

func (t *Tab) strike(key stroke) (released <-chan cdp.Reply) {
	for _, kind := range []string{"keyDown", "keyUp"} {
		released = t.command("Input.dispatchKeyEvent", cdp.Params{
			"type": kind, "key": key.key, "code": key.code, "text": key.text, "windowsVirtualKeyCode": key.virtualKey, "modifiers": key.modifiers,
		})
	}
	return released
}
