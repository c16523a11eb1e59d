// Package harness builds the world of a scenario: a private home, a server
// known only as a command, a real Chromium, the fake sites and an operator.
package harness

import (
	"errors"
	"os"
	"slices"

	"diwall/fakesites"
)

// SetupError is a fault of the harness or the machine, not of the server.
type SetupError struct{ Err error }

func (e SetupError) Error() string { return "set-up: " + e.Err.Error() }
func (e SetupError) Unwrap() error { return e.Err }

// Station is what scenarios reuse, one after another: the sites and a browser.
type Station struct {
	Sites   *fakesites.Sites
	Browser *Browser
	dir     string
}

// NewStation starts the sites and the browser.
func NewStation() (*Station, error) {
	sites, err := fakesites.Start()
	if err != nil {
		return nil, SetupError{err}
	}
	s := &Station{Sites: sites}
	// The name is short because paths of Unix sockets beneath it must be.
	if s.dir, err = os.MkdirTemp("", "dw"); err == nil {
		s.Browser, err = NewBrowser(s.dir, sites)
	}
	if err == nil {
		err = s.Browser.Start()
	}
	if err != nil {
		return nil, errors.Join(SetupError{err}, s.Close())
	}
	return s, nil
}

// Close stops everything and removes the station's files.
func (s *Station) Close() error {
	s.Sites.Close()
	var err error
	if s.Browser != nil {
		err = s.Browser.Kill()
	}
	return errors.Join(err, Eventually(func() error { return os.RemoveAll(s.dir) }))
}

// restoreBrowser leaves the browser as new: cleaned if it can be, else replaced.
func (s *Station) restoreBrowser() error {
	var origins []string
	for _, request := range s.Sites.Requests() {
		if !slices.Contains(origins, request.Origin) {
			origins = append(origins, request.Origin)
		}
	}
	if !s.Browser.disturbed && s.Browser.Clean(origins) == nil {
		return nil
	}
	if err := errors.Join(s.Browser.Kill(), s.Browser.Start()); err != nil {
		return SetupError{err}
	}
	s.Browser.disturbed = false
	return nil
}
