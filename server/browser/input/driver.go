package input

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/mxschmitt/playwright-go"

	"diwall/server/browser/concurrent"
	"diwall/server/browser/input/driver"
	"diwall/server/fault"
	"diwall/server/rundir"
)

const (
	// startDelay lets the first page load before the driver competes with it, and ends before a model has read that
	// page. A gesture does not wait for it.
	startDelay = 1200 * time.Millisecond
	idleTime   = time.Minute
	// startTimeout allows for a busy machine, and stopTimeout for a driver that hangs.
	startTimeout = 30 * time.Second
	stopTimeout  = time.Second
	// spareDevices is how many are kept for the next gestures. Each that is under way has its own.
	spareDevices = 4
)

// Driver runs Playwright for all tabs: in the background from a tab's first use, until none has been used for a while.
type Driver struct {
	tasks                *concurrent.Group
	startDelay, idleTime time.Duration
	// turn is held while the process is started, stopped or connected to. It guards process.
	turn    chan struct{}
	process *playwright.Playwright

	mu      sync.Mutex
	spare   []*devices
	lent    int
	usedAt  time.Time
	watched bool
}

// NewDriver returns a driver that has not started. It stops for good when the group of tasks ends.
func NewDriver(tasks *concurrent.Group) *Driver {
	return &Driver{tasks: tasks, startDelay: startDelay, idleTime: idleTime, turn: make(chan struct{}, 1)}
}

// Check starts the driver, makes a gesture that reaches no page, and stops it.
func Check(ctx context.Context) error {
	tasks := concurrent.NewGroup()
	defer tasks.Wait(2 * stopTimeout)
	defer tasks.End()
	devices, err := NewDriver(tasks).borrow(ctx)
	if err != nil {
		return err
	}
	return asRefusal(press("Enter")(devices))
}

func (d *Driver) lock() (unlock func()) {
	d.mu.Lock()
	return d.mu.Unlock
}

// Prepare says that a tab is in use, so that a gesture may follow. It returns at once.
func (d *Driver) Prepare() {
	defer d.lock()()
	d.usedAt = time.Now()
	if !d.watched {
		d.watched = true
		d.tasks.Go(d.runUntilIdle)
	}
}

func (d *Driver) runUntilIdle(ctx context.Context) {
	if pause(ctx, d.startDelay) && d.hasNoDevices() {
		if devices, err := d.connect(ctx); err == nil { // The first gesture meets any failure again, and reports it.
			d.keep(devices)
		}
	}
	for pause(ctx, d.idleTime/4) {
		if d.stopIf(d.hasBeenIdle) {
			debug.FreeOSMemory() // An idle server gives its own spare memory back too.
			return
		}
	}
	d.stopIf(func() bool { return true })
}

// pause reports whether the time passed before the context ended.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
		return true
	case <-ctx.Done():
		return false
	}
}

func (d *Driver) hasNoDevices() bool {
	defer d.lock()()
	return d.lent == 0 && len(d.spare) == 0
}

func (d *Driver) hasBeenIdle() bool { return d.lent == 0 && time.Since(d.usedAt) >= d.idleTime }

// stopIf tests the condition under the lock, so that no gesture can begin between that and the stop.
func (d *Driver) stopIf(condition func() bool) bool {
	d.turn <- struct{}{}
	defer func() { <-d.turn }()
	unlock := d.lock()
	spare, stops := d.spare, condition()
	if stops {
		d.spare, d.watched = nil, false
	}
	unlock()
	if stops {
		for _, devices := range spare {
			devices.relay.close()
		}
		d.stopProcess()
	}
	return stops
}

func (d *Driver) stopProcess() {
	if d.process == nil {
		return
	}
	if process, err := os.FindProcess(d.process.Pid()); err == nil {
		defer time.AfterFunc(stopTimeout, func() { _ = process.Kill() }).Stop()
	}
	_ = d.process.Stop() // It fails if the process has died, which is as good.
	d.process = nil
}

// borrow returns a mouse and keyboard with nothing held down, to be given back.
func (d *Driver) borrow(ctx context.Context) (*devices, error) {
	spare := d.takeSpare()
	d.Prepare()
	if spare != nil {
		return spare, nil
	}
	type outcome struct {
		devices *devices
		err     error
	}
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, errDriverLost())
	defer cancel()
	connected := make(chan outcome)
	d.tasks.Go(func(life context.Context) {
		devices, err := d.connect(life)
		select {
		case connected <- outcome{devices, err}:
			if err != nil {
				d.giveBack(nil)
			}
		case <-ctx.Done():
			d.giveBack(devices)
		}
	})
	select {
	case result := <-connected:
		return result.devices, result.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// takeSpare counts a loan, whether or not there are spare devices for it.
func (d *Driver) takeSpare() *devices {
	defer d.lock()()
	d.lent++
	for len(d.spare) > 0 {
		devices := d.spare[0]
		if d.spare = d.spare[1:]; devices.relay.isAlive() {
			return devices
		}
	}
	return nil
}

func (d *Driver) giveBack(devices *devices) {
	if devices != nil {
		d.keep(devices)
	}
	defer d.lock()()
	d.lent--
}

func (d *Driver) keep(devices *devices) {
	defer d.lock()()
	if len(d.spare) < spareDevices {
		d.spare = append(d.spare, devices)
	} else {
		devices.relay.close()
	}
}

// connect makes new devices. No page takes part in that, so a failure means that the process has died or hangs, and
// it is started again.
func (d *Driver) connect(ctx context.Context) (*devices, error) {
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return nil, errDriverLost()
	}
	if d.process != nil {
		if devices, err := d.connectToProcess(); err == nil {
			return devices, nil
		}
		d.stopProcess()
	}
	var err error
	if d.process, err = driver.Start(); err != nil {
		return nil, err
	}
	return d.connectToProcess()
}

func (d *Driver) connectToProcess() (*devices, error) {
	dir, err := rundir.Dir()
	if err != nil {
		return nil, err
	}
	relay, err := openRelay(d.tasks.Child(), dir)
	if err != nil {
		return nil, err
	}
	browser, err := d.process.Chromium.ConnectOverCDP(relay.address(), playwright.BrowserTypeConnectOverCDPOptions{
		NoDefaults: new(true), Timeout: new(float64(startTimeout.Milliseconds())),
		ArtifactsDir: &dir, // It writes none, but would leave a temporary directory of its own behind.
	})
	if err != nil || len(browser.Contexts()) == 0 || len(browser.Contexts()[0].Pages()) == 0 {
		relay.close()
		return nil, errDriverLost()
	}
	tab := browser.Contexts()[0].Pages()[0]
	return &devices{relay, tab.Mouse(), tab.Keyboard()}, nil
}

// asRefusal hides Playwright's own message, which may repeat what was typed.
func asRefusal(err error) error {
	if _, isRefusal := errors.AsType[*fault.Error](err); err == nil || isRefusal {
		return err
	}
	return errDriverLost()
}

func errDriverLost() error {
	return fault.New(fault.BrowserUnreachable, "Playwright's driver stopped answering.").
		WithHint("Observe the tab, then try again: the driver restarts by itself.")
}
