package input

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"diwall/server/browser/cdp"
	"diwall/server/browser/page"
	"diwall/server/browser/pilot"
)

// Driver is Playwright's driver, which all tabs share.
type Driver = pilot.Pilot

type devices struct {
	Setting
	seat atomic.Pointer[pilot.Seat]
}

func newDevices(s Setting) *devices { return &devices{Setting: s} }

func (d *devices) disconnect() {
	if seat := d.seat.Load(); seat != nil {
		seat.Leave()
	}
}

func (d *devices) pilotSeat(ctx context.Context) (*pilot.Seat, error) {
	if seat := d.seat.Load(); seat != nil && seat.Alive() {
		return seat, nil
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	seat, err := d.Driver.Sit(ctx, d.Tab.BrowserURL(), d.TargetID)
	d.seat.Store(seat)
	return seat, err
}

func (d *devices) command(method string, params cdp.Params) cdp.Pending[cdp.None] {
	session := d.Tab.Session()
	return session.Conn.Send(session.ID, method, params)
}

func (d *devices) mouse(kind string, at page.Point, extra cdp.Params) cdp.Pending[cdp.None] {
	extra["type"], extra["x"], extra["y"] = kind, at.X, at.Y
	return d.command("Input.dispatchMouseEvent", extra)
}

func (d *devices) move(ctx context.Context, at page.Point) error {
	_, err := d.mouse("mouseMoved", at, cdp.Params{}).Await(ctx)
	return err
}

func (d *devices) click(ctx context.Context, at page.Point, button string, count int) error {
	bits := map[string]int{"left": 1, "right": 2, "middle": 4}
	last := d.mouse("mouseMoved", at, cdp.Params{})
	for click := 1; click <= count; click++ {
		d.mouse("mousePressed", at, cdp.Params{"button": button, "buttons": bits[button], "clickCount": click})
		last = d.mouse("mouseReleased", at, cdp.Params{"button": button, "clickCount": click})
	}
	_, err := last.Await(ctx)
	return err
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

func (d *devices) strike(ctx context.Context, key stroke) error {
	var last cdp.Pending[cdp.None]
	for _, kind := range []string{"keyDown", "keyUp"} {
		last = d.command("Input.dispatchKeyEvent", cdp.Params{
			"type": kind, "key": key.key, "code": key.code, "text": key.text,
			"windowsVirtualKeyCode": key.virtualKey, "modifiers": key.modifiers,
		})
	}
	_, err := last.Await(ctx)
	return err
}

func (d *devices) selectAll(ctx context.Context) error {
	const control, meta = 2, 4
	if runtime.GOOS == "darwin" {
		return d.strike(ctx, stroke{"a", "KeyA", "", 'A', meta})
	}
	return d.strike(ctx, stroke{"a", "KeyA", "", 'A', control})
}

func (d *devices) insert(ctx context.Context, text string) error {
	if text == "" {
		return d.strike(ctx, plainKeys["Backspace"])
	}
	_, err := d.command("Input.insertText", cdp.Params{"text": text}).Await(ctx)
	return err
}
