// Package input makes the gestures: pointer, keys, text and files. Each is made under the shield, so that it reaches the
// element that was judged or nothing.
package input

import (
	"context"
	"errors"
	"sync/atomic"

	"diwall/server/browser/cdp"
	"diwall/server/browser/concurrent"
	"diwall/server/browser/page"
	"diwall/server/fault"
)

// Tab is what the gestures need of their tab.
type Tab interface {
	Session() cdp.Session
	// BrowserURL is where the tab's browser is reached.
	BrowserURL() string
	ShowsDialog() bool
	// Settle waits for what the present step has set going.
	Settle(ctx context.Context) bool
}

// Setting is what a tab's gestures are made with.
type Setting struct {
	Tab      Tab
	TargetID string
	Frames   *page.Frames
	Changed  *concurrent.Signal
	Tasks    *concurrent.Group
	Driver   *Driver
}

// Gestures works one tab. The caller of a gesture must have the tab's turn.
type Gestures struct {
	tab     Tab
	frames  *page.Frames
	changed *concurrent.Signal
	tasks   *concurrent.Group
	devices *devices
	// chooser is the file chooser that the page has opened and that has been given no file.
	chooser atomic.Pointer[fileChooser]
}

// New returns a tab's gestures.
func New(s Setting) *Gestures {
	return &Gestures{tab: s.Tab, frames: s.Frames, changed: s.Changed, tasks: s.Tasks, devices: newDevices(s)}
}

// Disconnect lets go of a tab that has closed, or whose browser is lost.
func (g *Gestures) Disconnect() { g.devices.disconnect() }

var errMissed = fault.New(fault.ElementObscured, "The gesture did not reach the element. Observe the tab again.")

// deliver sends events under the element's raised shield, lowers it, and tells whether they arrived. It returns as soon
// as a dialog blocks the page.
func (g *Gestures) deliver(ctx context.Context, e *page.Element, send func(context.Context) error) error {
	if err := g.send(ctx, send); err != nil && !fault.Is(err, fault.PageChangedDuringCapture) {
		e.Document().DropShield()
		return g.unlessEffect(err)
	}
	arrived, err := e.Document().LowerShield(ctx)
	switch {
	case err == nil && !arrived:
		return errMissed
	case errors.Is(err, page.ErrOvertaken), fault.Is(err, fault.PageChangedDuringCapture):
		return nil // Only a gesture that arrived can have left the page.
	}
	return g.unlessEffect(err)
}

func (g *Gestures) send(ctx context.Context, send func(context.Context) error) error {
	done := make(chan cdp.Reply, 1)
	g.tasks.Go(func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, 2*page.AnswerTimeout)
		defer cancel()
		done <- cdp.Reply{Result: []byte("{}"), Err: send(ctx)}
	})
	_, err := page.Await(ctx, g.frames, cdp.Pending[cdp.None](done))
	return err
}

// unlessEffect drops an error that is only the gesture's own effect: a dialog, or a popup that closed itself.
func (g *Gestures) unlessEffect(err error) error {
	if g.tab.ShowsDialog() || fault.Is(err, fault.TabNotOwned) {
		return nil
	}
	return err
}
