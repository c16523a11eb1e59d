package harness

import (
	"errors"
	"fmt"
	"slices"
)

// Tab is a browser tab as the person at the browser sees it.
type Tab struct {
	ID   string `json:"targetId"`
	URL  string `json:"url"`
	Type string `json:"type"`

	browser *Browser
}

// Tabs lists every open tab.
func (b *Browser) Tabs() ([]Tab, error) {
	var reply struct{ TargetInfos []Tab }
	err := b.Command("Target.getTargets", Object{}, &reply)
	tabs := slices.DeleteFunc(reply.TargetInfos, func(t Tab) bool { return t.Type != "page" })
	for i := range tabs {
		tabs[i].browser = b
	}
	return tabs, err
}

// OpenTab opens a tab in front, and returns once its page has loaded.
func (b *Browser) OpenTab(address string) (Tab, error) {
	tab := Tab{URL: address, browser: b}
	if err := b.Command("Target.createTarget", Object{"url": address}, &tab); err != nil {
		return tab, err
	}
	return tab, Eventually(func() error {
		loaded, err := tab.Evaluate(`location.href != "about:blank" && document.readyState == "complete"`)
		if err == nil && loaded != true {
			return fmt.Errorf("%s has not loaded", address)
		}
		return err
	})
}

// Close closes the tab.
func (t Tab) Close() error {
	return t.browser.Command("Target.closeTarget", Object{"targetId": t.ID}, nil)
}

// Session is a DevTools session on a tab. It lasts as long as the tab.
type Session struct {
	ID       string `json:"sessionId"`
	devtools *devtools
}

// Attach opens a session on the tab.
func (t Tab) Attach() (Session, error) {
	var s Session
	err := t.browser.Command("Target.attachToTarget", Object{"targetId": t.ID, "flatten": true}, &s)
	s.devtools = t.browser.devtools
	return s, err
}

// Command sends a command and waits for its reply.
func (s Session) Command(method string, params Object, result any) error {
	return s.devtools.call(s.ID, method, params, result)
}

// Post sends a command that may never be answered, such as one that freezes the page.
func (s Session) Post(method string, params Object) error {
	_, err := s.devtools.post(s.ID, method, params)
	return err
}

// Crash ends the tab's renderer, and returns once the browser knows.
func (s Session) Crash() error {
	if err := s.Post("Page.crash", Object{}); err != nil {
		return err
	}
	return Eventually(func() error {
		if _, crashed := s.devtools.crashed.Load(s.ID); !crashed {
			return errors.New("the tab has not crashed")
		}
		return nil
	})
}

// Command sends one command in a session of its own.
func (t Tab) Command(method string, params Object, result any) error {
	session, err := t.Attach()
	if err != nil {
		return err
	}
	defer func() { _ = t.browser.Command("Target.detachFromTarget", Object{"sessionId": session.ID}, nil) }()
	return session.Command(method, params, result)
}

// Evaluate runs a script as the page's own, and returns its value.
func (t Tab) Evaluate(script string) (any, error) {
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	err := t.Command("Runtime.evaluate", Object{"expression": script, "returnByValue": true, "awaitPromise": true}, &reply)
	if err == nil && reply.ExceptionDetails != nil {
		err = fmt.Errorf("the page threw %s", reply.ExceptionDetails.Exception.Description)
	}
	return reply.Result.Value, err
}
