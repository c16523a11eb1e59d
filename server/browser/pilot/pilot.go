// Package pilot presses keys and drags through Playwright, which knows keyboard layouts and Chromium's drag protocol.
// The driver starts on first use, and is shown one tab at a time.
package pilot

import (
	"context"
	"errors"
	"sync"
	"unicode/utf8"

	"github.com/mxschmitt/playwright-go"

	"diwall/server/browser/driver"
	"diwall/server/fault"
)

const (
	attachTimeoutMS = 10_000
	dragSteps       = 8
)

// Pilot owns the driver. The zero value is ready.
type Pilot struct {
	mu     sync.Mutex
	driver *playwright.Playwright
}

// Seat is Playwright attached to one tab.
type Seat struct {
	relay *relay
	page  playwright.Page
}

// Sit attaches Playwright to a tab. A driver that has died is started again.
func (p *Pilot) Sit(ctx context.Context, browserURL, targetID string) (*Seat, error) {
	var seat *Seat
	err := within(ctx, func() (err error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		wasRunning := p.driver != nil
		seat, err = p.sit(ctx, browserURL, targetID)
		if err != nil && wasRunning {
			seat, err = p.sit(ctx, browserURL, targetID)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return seat, nil
}

func (p *Pilot) sit(ctx context.Context, browserURL, targetID string) (seat *Seat, err error) {
	if p.driver == nil {
		if p.driver, err = driver.Start(); err != nil {
			return nil, err
		}
	}
	relay, err := openRelay(ctx, browserURL, targetID)
	if err != nil {
		return nil, err
	}
	browser, err := p.driver.Chromium.ConnectOverCDP(relay.address(), playwright.BrowserTypeConnectOverCDPOptions{
		NoDefaults: new(true), Timeout: new(float64(attachTimeoutMS)),
	})
	if err != nil || len(browser.Contexts()) == 0 || len(browser.Contexts()[0].Pages()) == 0 {
		relay.close()
		go func(stale *playwright.Playwright) { _ = stale.Stop() }(p.driver)
		p.driver = nil
		return nil, errDriverLost()
	}
	page := browser.Contexts()[0].Pages()[0]
	page.OnDialog(func(playwright.Dialog) {}) // Without a listener Playwright answers dialogs itself.
	return &Seat{relay, page}, nil
}

// Alive reports whether the driver is still attached.
func (s *Seat) Alive() bool { return s.relay.alive() }

// Leave detaches Playwright from the tab.
func (s *Seat) Leave() { s.relay.close() }

// Press presses a key or chord, by Playwright's names. A character that its layout lacks is typed.
func (s *Seat) Press(ctx context.Context, key string) error {
	err := within(ctx, func() error {
		if key[0] >= utf8.RuneSelf {
			return s.page.Keyboard().Type(key)
		}
		return s.page.Keyboard().Press(key)
	})
	if err != nil {
		s.Leave() // Playwright would keep the chord's modifiers down for the next key.
	}
	return err
}

// Drag presses at one point of the viewport, moves to another, and releases.
func (s *Seat) Drag(ctx context.Context, fromX, fromY, toX, toY float64) error {
	return within(ctx, func() error {
		mouse := s.page.Mouse()
		if err := errors.Join(mouse.Move(fromX, fromY), mouse.Down()); err != nil {
			return err
		}
		return errors.Join(mouse.Move(toX, toY, playwright.MouseMoveOptions{Steps: new(dragSteps)}), mouse.Move(toX, toY), mouse.Up())
	})
}

// within gives Playwright's calls, which take no context, a deadline.
func within(ctx context.Context, call func() error) error {
	done := make(chan error, 1)
	go func() { done <- call() }()
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case err := <-done:
		if _, isRefusal := errors.AsType[*fault.Error](err); err == nil || isRefusal {
			return err
		}
		return errDriverLost()
	}
}

func errDriverLost() error {
	return fault.New(fault.BrowserUnreachable, "The Playwright driver lost the tab. Observe it, then try again: the driver restarts by itself.")
}
