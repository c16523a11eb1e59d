// Package input makes the gestures, through Playwright: pointer, keys and text. Each is made under the shield, so that
// it reaches the element that was judged or nothing.
package input

import (
	"context"
	"errors"
	"sync/atomic"

	cdpinput "github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"

	"diwall/server/browser/cdp"
	"diwall/server/browser/concurrent"
	"diwall/server/browser/page"
	"diwall/server/fault"
)

// Tab is what the gestures need of their tab.
type Tab interface {
	Session() cdp.Session
	ShowsDialog() bool
	// Settle waits for what the present step has set going.
	Settle(ctx context.Context) bool
}

// Setting is what a tab's gestures are made with.
type Setting struct {
	Tab     Tab
	Frames  *page.Frames
	Changed *concurrent.Signal
	Tasks   *concurrent.Group
	Driver  *Driver
}

// Gestures works one tab. The caller of a gesture must have the tab's turn.
type Gestures struct {
	tab     Tab
	frames  *page.Frames
	changed *concurrent.Signal
	tasks   *concurrent.Group
	driver  *Driver
	// devices are borrowed from the beginning of a gesture until the page has taken its last event.
	devices atomic.Pointer[devices]
	// chooser is the file chooser that the page has opened and that has been given no file.
	chooser atomic.Pointer[fileChooser]

	// sending delivers when the page has taken the events last sent, and finishing when the last gesture is cleared away.
	// Each is nil once that is known.
	sending, finishing cdp.Pending[cdp.None]
	// hasArrived says that the present gesture has reached its element, whose shield is down.
	hasArrived bool
}

// New returns a tab's gestures.
func New(s Setting) *Gestures {
	return &Gestures{tab: s.Tab, frames: s.Frames, changed: s.Changed, tasks: s.Tasks, driver: s.Driver}
}

// Handle takes in an event of one of the tab's sessions.
func (g *Gestures) Handle(session cdp.Session, event cdp.Event) {
	cdp.On(event, cdppage.FileChooserOpened, func(opened cdppage.EventFileChooserOpened) {
		g.chooser.Store(&fileChooser{session, opened})
	})
	if devices := g.devices.Load(); devices != nil && event.Method == cdpinput.DragIntercepted.Method {
		g.tasks.Go(func(context.Context) { devices.relay.emit(event.Method, event.Params) })
	}
}

// begin readies the devices for a gesture on the element, and shields the tab's other documents from it. The caller
// raises the element's own shield, and calls end whatever happens.
func (g *Gestures) begin(ctx context.Context, e *page.Element, shield page.Shield) (end func(), err error) {
	if err := g.awaitLastGesture(ctx); err != nil {
		return nil, err
	}
	devices, err := g.driver.borrow(ctx)
	if err != nil {
		return nil, err
	}
	g.devices.Store(devices)
	lowerOthers := e.Document().ShieldOthers(ctx, shield)
	g.hasArrived = false
	clearAway := func() {
		if !g.hasArrived {
			e.Document().DropShield()
		}
		lowerOthers()
		g.devices.Store(nil)
		g.driver.giveBack(devices)
	}
	return func() { g.afterSending(clearAway) }, nil
}

func (g *Gestures) awaitLastGesture(ctx context.Context) error {
	if g.finishing == nil {
		return nil
	}
	_, err := page.Await(ctx, g.frames, g.finishing)
	if devices := g.devices.Load(); devices != nil && fault.Is(err, fault.BrowserUnreachable) {
		devices.relay.close() // The page will never take that event, and must not stay closed to the next.
	}
	if err == nil {
		g.finishing = nil
	}
	return err
}

// afterSending keeps the shields up for as long as an event of a gesture that was given up may still arrive.
func (g *Gestures) afterSending(clearAway func()) {
	sending := g.sending
	if g.sending = nil; sending == nil {
		clearAway()
		return
	}
	g.finishing = g.inBackground(func(context.Context) error {
		<-sending
		clearAway()
		return nil
	})
}

func (g *Gestures) inBackground(task func(context.Context) error) cdp.Pending[cdp.None] {
	done := make(chan cdp.Reply, 1)
	g.tasks.Go(func(ctx context.Context) {
		defer close(done)
		done <- cdp.Reply{Result: []byte("{}"), Err: task(ctx)}
	})
	return done
}

// send returns when the page has taken the events. If a dialog, a time limit or the caller ends the wait first, the
// events that have not left yet never do.
func (g *Gestures) send(ctx context.Context, e *page.Element, events events) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	if g.sending != nil {
		return errMissed // The earlier events of this gesture were given up.
	}
	devices := g.devices.Load()
	world, _ := e.Document().World()
	devices.relay.open(g.tab.Session(), world)
	defer devices.relay.shut()
	var isTaken atomic.Bool
	g.sending = g.inBackground(func(life context.Context) error {
		defer isTaken.Store(true)
		defer context.AfterFunc(life, devices.relay.close)()
		err := events(devices)
		if err != nil {
			devices.relay.close() // Playwright may think that a key is still down.
		}
		return asRefusal(err)
	})
	_, err := page.Await(ctx, g.frames, g.sending)
	if isTaken.Load() {
		g.sending = nil
	}
	return err
}

var errMissed = fault.New(fault.ElementObscured, "The gesture did not reach the element. Observe the tab again.")

// deliver sends events under the element's raised shield, lowers it, and tells whether they arrived. It returns as soon
// as a dialog blocks the page.
func (g *Gestures) deliver(ctx context.Context, e *page.Element, events events) error {
	if err := g.send(ctx, e, events); err != nil {
		return g.unlessEffect(err)
	}
	arrived, err := e.Document().LowerShield(ctx)
	g.hasArrived = arrived
	switch {
	case err == nil && !arrived:
		return errMissed
	case errors.Is(err, page.ErrOvertaken), fault.Is(err, fault.PageChangedDuringCapture):
		return nil // Only a gesture that arrived can have left the page.
	}
	return g.unlessEffect(err)
}

// unlessEffect drops an error that is only the gesture's own effect: a dialog, or a popup that closed itself.
func (g *Gestures) unlessEffect(err error) error {
	if g.tab.ShowsDialog() || fault.Is(err, fault.TabNotOwned) {
		return nil
	}
	return err
}
