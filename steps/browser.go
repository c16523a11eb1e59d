package steps

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"diwall/harness"
)

// person is the operator at the browser: their own tab, and a session in which
// they see a tab's dialogs.
type person struct {
	tab      harness.Tab
	watching harness.Session
}

func init() {
	define(`no browser is running`, func(s *Scenario) error { return s.Browser.Kill() })
	define(`the browser is killed`, func(s *Scenario) error { return s.Browser.Kill() })
	define(`the operator starts the browser again`, func(s *Scenario) error { return s.Browser.Start() })
	define(`the browser runs at a screen scale of {text} and a zoom of {int} %`, func(s *Scenario, scale string, zoom int) error {
		return errors.Join(s.Browser.Kill(), s.Browser.StartZoomed(zoom, "--force-device-scale-factor="+scale))
	})
	define(`the browser has a window`, func(s *Scenario) error {
		display, err := harness.StartDisplay(filepath.Join(s.Dir, "Xauthority"))
		if err != nil {
			return err
		}
		s.Defer(display.Close)
		return errors.Join(s.Browser.Kill(), s.Browser.StartOn(display))
	})
	define(`the debugging port is one where nothing listens`, func(s *Scenario) error {
		port, err := harness.FreePort()
		return errors.Join(err, s.Set("browser.debug_port", port))
	})
	define(`the debugging port is one that listens on every interface`, func(s *Scenario) error {
		port, err := harness.FreePort()
		if err != nil {
			return err
		}
		// No browser is behind it, and it accepts no connection.
		listener, err := net.Listen("tcp4", ":"+strconv.Itoa(port))
		if err != nil {
			return harness.SetupError{Err: err}
		}
		s.Defer(listener.Close)
		return s.Set("browser.debug_port", port)
	})
	defineOperatorTab()
	defineServerTab()
}

func defineOperatorTab() {
	define(`the operator has a tab on {text}`, func(s *Scenario, address string) (err error) {
		state[person](s).tab, err = s.OpenOperatorTab(address)
		return err
	})
	define(`the operator's tab runs {json}`, func(s *Scenario, script string) error {
		return state[person](s).tab.Command("Runtime.evaluate", object{"expression": script, "userGesture": true}, nil)
	})
	define(`in the operator's tab, {json} is {text}`, func(s *Scenario, expression, expected string) error {
		return harness.Eventually(func() error {
			value, err := state[person](s).tab.Evaluate(expression)
			return errors.Join(err, differ("the value", expected, plainText(value)))
		})
	})
	define(`the operator's tab is stuck in a loop`, func(s *Scenario) error { return s.hang(state[person](s).tab) })
	define(`the operator's tab has crashed`, func(s *Scenario) error { return crash(state[person](s).tab) })
	define(`the operator's tab is frozen`, func(s *Scenario) error {
		session, err := state[person](s).tab.Attach()
		return errors.Join(err, session.Command("Page.setWebLifecycleState", object{"state": "frozen"}, nil))
	})
	define(`the operator's tab shows a dialog`, func(s *Scenario) error {
		p := state[person](s)
		if err := p.watch(p.tab); err != nil {
			return err
		}
		return s.runBlocking(p.watching, `confirm("Keep the draft?")`)
	})
	define(`the operator's dialog is still theirs to answer`, dismissDialog)
	define(`the operator's download folder holds {text}`, func(s *Scenario, expected string) error {
		return harness.Eventually(func() error {
			entries, _ := os.ReadDir(s.Browser.Downloads) // Absent until the first download.
			var names []string
			for _, entry := range entries {
				names = append(names, entry.Name())
			}
			return differ("the folder", expected, strings.Join(names, ", "))
		})
	})
}

func defineServerTab() {
	onServerTab := func(act func(*Scenario, harness.Tab) error) func(*Scenario) error {
		return func(s *Scenario) error {
			tabs, err := s.ServerTabs()
			if err != nil || len(tabs) != 1 {
				return errors.Join(fmt.Errorf("the server has %d tabs, not one", len(tabs)), err)
			}
			return act(s, tabs[0])
		}
	}
	define(`the server's tab crashes`, onServerTab(func(_ *Scenario, tab harness.Tab) error { return crash(tab) }))
	define(`the server's tab is stuck in a loop`, onServerTab((*Scenario).hang))
	define(`the operator closes the server's tab`, onServerTab(func(_ *Scenario, tab harness.Tab) error { return tab.Close() }))
	define(`the person at the browser is watching the tab`, onServerTab(func(s *Scenario, tab harness.Tab) error {
		return state[person](s).watch(tab)
	}))
	define(`the operator presses a key in the server's tab`, onServerTab(func(_ *Scenario, tab harness.Tab) error {
		return tab.Command("Input.dispatchKeyEvent", object{"type": "keyDown", "key": "a"}, nil)
	}))
	define(`that person dismisses the dialog`, dismissDialog)
}

func (p *person) watch(tab harness.Tab) (err error) {
	if p.watching, err = tab.Attach(); err != nil {
		return err
	}
	return p.watching.Command("Page.enable", object{}, nil)
}

func dismissDialog(s *Scenario) error {
	return harness.Eventually(func() error {
		return state[person](s).watching.Command("Page.handleJavaScriptDialog", object{"accept": false}, nil)
	})
}

// runBlocking starts a script that does not return, and waits until it has begun.
func (s *Scenario) runBlocking(session harness.Session, script string) error {
	const signal = "https://signal.example.invalid/begun"
	script = `{ const r = new XMLHttpRequest(); r.open("GET", "` + signal + `", false); r.send(); }` + script
	return errors.Join(session.Post("Runtime.evaluate", object{"expression": script}), s.awaitRequest(signal))
}

func (s *Scenario) hang(tab harness.Tab) error {
	session, err := tab.Attach()
	if err != nil {
		return err
	}
	return s.runBlocking(session, "for (;;);")
}

func crash(tab harness.Tab) error {
	session, err := tab.Attach()
	if err != nil {
		return err
	}
	return session.Crash()
}
