package steps

import (
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"strconv"

	"diwall/fakesites"
	"diwall/harness"
)

// person is the operator at the browser: their own tab, and a session in which
// they see a tab's dialogs.
type person struct {
	tab      harness.Tab
	watching harness.Session
}

func init() {
	define(`the browser is {killed|started again|restarted with a window}`, func(s *Scenario, fate string) error {
		switch fate {
		case "killed":
			return s.Browser.Kill()
		case "started again":
			return s.Browser.Start()
		}
		return s.restartWithWindow()
	})
	define(`the browser runs at a screen scale of {text} and a zoom of {int} %`, func(s *Scenario, scale string, zoom int) error {
		return errors.Join(s.Browser.Kill(), s.Browser.StartZoomed(zoom, "--force-device-scale-factor="+scale))
	})
	define(`the debugging port is one {where nothing listens|that listens on every interface}`,
		(*Scenario).moveDebuggingPort)
	defineTabs()
}

func (s *Scenario) restartWithWindow() error {
	display, err := harness.StartDisplay(filepath.Join(s.Dir, "Xauthority"))
	if err != nil {
		return err
	}
	s.Defer(display.Close)
	return errors.Join(s.Browser.Kill(), s.Browser.StartOn(display))
}

// moveDebuggingPort names a port that has no browser behind it, and that accepts no connection.
func (s *Scenario) moveDebuggingPort(kind string) error {
	port, err := harness.FreePort()
	if err != nil {
		return err
	}
	if kind != "where nothing listens" {
		listener, err := net.Listen("tcp4", ":"+strconv.Itoa(port))
		if err != nil {
			return harness.SetupError{Err: err}
		}
		s.Defer(listener.Close)
	}
	return s.Set("browser.debug_port", port)
}

func defineTabs() {
	define(`the operator has a tab on {text}`, func(s *Scenario, address string) (err error) {
		state[person](s).tab, err = s.OpenOperatorTab(address)
		return err
	})
	define(`the {server's|operator's} tab is {text}`, func(s *Scenario, whose, condition string) error {
		if whose == "operator's" {
			return s.putTabIn(state[person](s).tab, condition)
		}
		tabs, err := s.ServerTabs()
		if err != nil || len(tabs) != 1 {
			return errors.Join(fmt.Errorf("the server has %d tabs, not one", len(tabs)), err)
		}
		return s.putTabIn(tabs[0], condition)
	})
	define(`the operator dismisses the dialog`, func(s *Scenario) error {
		return harness.Eventually(func() error {
			return state[person](s).watching.Command("Page.handleJavaScriptDialog", object{"accept": false}, nil)
		})
	})
}

func (p *person) watch(tab harness.Tab) (err error) {
	if p.watching, err = tab.Attach(); err != nil {
		return err
	}
	return p.watching.Command("Page.enable", object{}, nil)
}

// runBlocking starts a script that does not return, and waits until it has begun.
func (s *Scenario) runBlocking(session harness.Session, script string) error {
	const signal = fakesites.SignalOrigin + "/begun"
	script = `{ const r = new XMLHttpRequest(); r.open("GET", "` + signal + `", false); r.send(); }` + script
	return errors.Join(session.Post("Runtime.evaluate", object{"expression": script}), s.awaitRequest(signal))
}

func (s *Scenario) putTabIn(tab harness.Tab, condition string) error {
	p := state[person](s)
	switch condition {
	case "closed":
		return tab.Close()
	case "used by a person":
		return tab.Command("Input.dispatchKeyEvent", object{"type": "keyDown", "key": "a"}, nil)
	case "opening a popup": // The browser blocks one that follows no gesture.
		return tab.Command("Runtime.evaluate", object{"expression": "open('/popup'); 0", "userGesture": true}, nil)
	case "watched by a person":
		return p.watch(tab)
	case "showing a dialog":
		if err := p.watch(tab); err != nil {
			return err
		}
		return s.runBlocking(p.watching, `confirm("Keep the draft?")`)
	}
	session, err := tab.Attach()
	if err != nil {
		return err
	}
	switch condition {
	case "stuck in a loop":
		return s.runBlocking(session, "for (;;);")
	case "crashed":
		return session.Crash()
	case "frozen":
		return session.Command("Page.setWebLifecycleState", object{"state": "frozen"}, nil)
	}
	return fmt.Errorf("a tab cannot be %q", condition)
}
