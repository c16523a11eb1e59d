package steps

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/cucumber/godog"

	"diwall/harness"
)

// subjects gives what "shows" and "has" can be said of: decoded JSON, or a text.
var subjects = map[string]func(*Scenario) (any, error){
	"the result":        func(s *Scenario) (any, error) { return s.resultPart("") },
	"the page content":  func(s *Scenario) (any, error) { return s.resultPart("page_content") },
	"the server's part": func(s *Scenario) (any, error) { return s.resultPart("server") },
	"the message":       func(s *Scenario) (any, error) { return s.resultPart("server.error.message") },
	"the status": func(s *Scenario) (any, error) {
		result, err := s.ask("status", object{})
		return result.Envelope["server"], err
	},
	"the list of tools": func(s *Scenario) (any, error) {
		tools, err := s.listTools()
		return object(tools), err
	},
	"the journal": func(s *Scenario) (any, error) {
		lines, err := s.Journal()
		var all []any
		for _, line := range lines {
			all = append(all, line)
		}
		return all, err
	},
	"the call's journal line": func(s *Scenario) (any, error) {
		lines, err := s.linesOfCall()
		if err != nil {
			return nil, err
		}
		return lines[len(lines)-1], nil
	},
	"the call's history": func(s *Scenario) (any, error) {
		lines, err := s.linesOfCall()
		var results []string
		for _, line := range lines {
			results = append(results, harness.At[string](line, "result"))
		}
		return object{"results": strings.Join(results, ", ")}, err
	},
	"the window": func(s *Scenario) (any, error) {
		window, err := s.latestWindow()
		return window.Text(), err
	},
	"the window's command line": func(s *Scenario) (any, error) {
		window, err := s.latestWindow()
		return strings.Join(window.Arguments, " "), err
	},
	"the browser":              func(s *Scenario) (any, error) { return s.evaluate("document.body.innerText") },
	"the console":              func(s *Scenario) (any, error) { return s.tmux("capture-pane", "-p") },
	"the terminal's title":     func(s *Scenario) (any, error) { return s.tmux("display-message", "-p", "#{pane_title}") },
	"the command's output":     func(s *Scenario) (any, error) { return state[commandRun](s).output, nil },
	"the classifier's request": (*Scenario).latestConsultation,
}

func init() {
	parameters["{subject}"] = "(" + strings.Join(slices.Sorted(maps.Keys(subjects)), "|") + `|the file "[^"]*")`
	define(`{subject} shows {text}`, func(s *Scenario, subject, text string) error {
		if subject == "the browser" || subject == "the console" {
			return harness.Eventually(func() error { return s.shows(subject, text, true) })
		}
		return s.shows(subject, text, true)
	})
	define(`{subject} does not show {text}`, func(s *Scenario, subject, text string) error {
		if subject == "the console" {
			return harness.Eventually(func() error { return s.shows(subject, text, false) })
		}
		return s.shows(subject, text, false)
	})
	define(`{subject} has {text} = {json}`, func(s *Scenario, subject, path, expected string) error {
		value, err := s.read(subject)
		if err != nil {
			return err
		}
		return match(value, path, expected)
	})
	define(`{subject} has:`, func(s *Scenario, subject string, table *godog.Table) error {
		value, err := s.read(subject)
		if err != nil {
			return err
		}
		return matchTable(value, table)
	})
}

func (s *Scenario) read(subject string) (any, error) {
	path, isFile := strings.CutPrefix(subject, "the file ")
	if !isFile {
		return subjects[subject](s)
	}
	text, err := os.ReadFile(strings.Trim(path, `"`))
	var document any
	if json.Unmarshal(text, &document) != nil {
		return string(text), err
	}
	return document, err
}

func (s *Scenario) shows(subject, text string, wanted bool) error {
	value, err := s.read(subject)
	if err != nil {
		return err
	}
	return holds(subject, plainText(value), text, wanted)
}

func (s *Scenario) resultPart(path string) (any, error) {
	result, err := s.result()
	if path == "" {
		return result.Envelope, err
	}
	return harness.At[any](result.Envelope, path), err
}

func (s *Scenario) latestWindow() (harness.Window, error) {
	windows := s.Operator.Windows()
	if len(windows) == 0 {
		return harness.Window{}, errors.New("no window has opened")
	}
	return windows[len(windows)-1], nil
}
