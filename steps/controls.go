package steps

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"diwall/harness"
)

// control is how a model names a node.
type control struct{ snapshot, mark any }

var markInTree = regexp.MustCompile(`(?m)^\s*\[(\d+)\]`)

func init() {
	define(`the model has noted {text}`, func(s *Scenario, names string) error {
		for _, name := range list(names) {
			found, err := s.find("", name)
			if err != nil {
				return err
			}
			s.model.noted[name] = found
		}
		return nil
	})
	define(`the model clicks [the {word} ]{text}[ on {text}]`, func(s *Scenario, role, name, address string) error {
		if address != "" {
			if err := s.hasOpened(address); err != nil {
				return err
			}
		}
		found, err := s.find(role, name)
		if err != nil {
			return err
		}
		return s.gestureOn("click", found, object{})
	})
	define(`the model clicks the first mark of that tree`, func(s *Scenario) error {
		return s.withResult(func(r harness.Result) error {
			found := markInTree.FindStringSubmatch(plainText(harness.At[any](r.Envelope, "page_content.tree")))
			if found == nil {
				return fmt.Errorf("no mark in %s", r.Text)
			}
			return s.gestureOn("click", control{s.model.snapshot, json.Number(found[1])}, object{})
		})
	})
	define(`the model fills {text} with {text}`, func(s *Scenario, name, text string) error {
		return s.gesture("fill", name, object{"text": text})
	})
	define(`the model fills {text} with the stored {word}`, func(s *Scenario, name, key string) error {
		return s.gesture("fill", name, object{"credential_ref": object{"key": key}})
	})
	define(`the model selects {text} in {text}`, func(s *Scenario, option, name string) error {
		return s.gesture("select_option", name, object{"option": option})
	})
	define(`the model presses {text}[ on {text}]`, func(s *Scenario, key, name string) error {
		if name == "" {
			return s.callOnTab("press_key", object{"key": key})
		}
		return s.gesture("press_key", name, object{"key": key})
	})
	define(`the model {accepts|dismisses} the dialog`, func(s *Scenario, answer string) error {
		return s.callOnTab("handle_dialog", object{"accept": answer == "accepts"})
	})
}

// gesture acts on a control: as it was noted, or else as it is found now.
func (s *Scenario) gesture(tool, name string, arguments object) error {
	found, err := s.find("", name)
	if err != nil {
		return err
	}
	return s.gestureOn(tool, found, arguments)
}

func (s *Scenario) gestureOn(tool string, target control, arguments object) error {
	all := object{"snapshot_id": target.snapshot, "mark": target.mark}
	maps.Copy(all, arguments)
	return s.callOnTab(tool, all)
}

func (s *Scenario) search(text string) ([]any, error) {
	arguments := object{"tab_id": s.model.tab, "include": []string{"elements"}}
	if text != "" {
		arguments["contains"] = text
	}
	result, err := s.ask("observe", arguments)
	return harness.At[[]any](result.Envelope, "page_content.elements"), err
}

// find returns the first control of exactly that name, or else the first whose
// name holds it. An empty role stands for any, and an empty name for the first
// control of the role.
func (s *Scenario) find(role, name string) (control, error) {
	if noted, ok := s.model.noted[name]; ok {
		return noted, nil
	}
	elements, err := s.search(name)
	if err != nil {
		return control{}, fmt.Errorf("looking for %q: %w", name, err)
	}
	for _, fits := range []func(string, string) bool{func(a, b string) bool { return a == b }, strings.Contains} {
		for _, element := range elements {
			if (role == "" || harness.At[string](element, "role") == role) && fits(harness.At[string](element, "name"), name) {
				return control{s.model.snapshot, harness.At[any](element, "mark")}, nil
			}
		}
	}
	return control{}, fmt.Errorf("no control %s %q among %s", role, name, encode(elements))
}
