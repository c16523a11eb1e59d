package steps

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"diwall/docs/spec"
	"diwall/harness"
)

// callTable is the part of docs/spec/calls.md that a scenario tries.
type callTable struct {
	calls   []spec.Call
	tools   map[string]spec.Tool
	marks   map[string]control
	cursors map[string]any
}

func init() {
	define(`the calls under test are {text}`, (*Scenario).chooseCalls)
	define(`the model has noted their marks and cursors`, (*Scenario).noteMarksAndCursors)
	define(`each call that {text} ends with {text}`, (*Scenario).makeEachCall)
	define(`each of those calls is journaled`, func(s *Scenario) error {
		for _, s.last = range s.batch {
			if _, err := s.linesOfCall(); err != nil {
				return fmt.Errorf("%s: %w", s.last, err)
			}
		}
		return nil
	})
}

// chooseCalls also publishes the packs, which the calls beyond the core need.
func (s *Scenario) chooseCalls(sets string) error {
	calls, callsErr := spec.Calls()
	tools, toolsErr := spec.Tools()
	calls = slices.DeleteFunc(calls, func(call spec.Call) bool { return !slices.Contains(list(sets), call.Set) })
	*state[callTable](s) = callTable{calls: calls, tools: tools, marks: map[string]control{}, cursors: map[string]any{}}
	if err := errors.Join(callsErr, toolsErr); err != nil || sets == "core" {
		return err
	}
	outbox := filepath.Join(s.Home, "outbox")
	return errors.Join(s.Set("packs", []string{"files", "inspect"}), s.Set("upload_dirs", []string{outbox}),
		harness.WritePrivate(filepath.Join(outbox, "letter.txt"), "Dear shop"))
}

func (s *Scenario) noteMarksAndCursors() error {
	table := state[callTable](s)
	elements, err := s.search("")
	if err != nil {
		return err
	}
	for _, element := range elements {
		firstWord, _, _ := strings.Cut(harness.At[string](element, "name"), " ")
		table.marks[firstWord] = control{s.model.snapshot, harness.At[any](element, "mark")}
	}
	for _, call := range table.calls {
		if call.Arguments["cursor"] == nil {
			continue
		}
		result, err := s.ask(call.Tool, object{"tab_id": s.model.tab})
		if err = errors.Join(err, match(result.Envelope, "server.next_cursor", "(present)")); err != nil {
			return err
		}
		table.cursors[call.Tool] = harness.At[any](result.Envelope, "server.next_cursor")
	}
	return nil
}

// makeEachCall reports every call that ends otherwise, so that one run shows all the gaps.
func (s *Scenario) makeEachCall(kinds, expected string) error {
	var faults []error
	s.batch = nil
	for _, call := range state[callTable](s).calls {
		if !slices.Contains(list(kinds), call.Kind) {
			continue
		}
		tool, arguments, err := s.spell(call)
		if err != nil {
			return err
		}
		if err := s.call(tool, arguments); err != nil {
			return err
		}
		s.batch = append(s.batch, s.last)
		if err := s.endsWith(expected); err != nil {
			faults = append(faults, fmt.Errorf("with %s: %w", encode(arguments), err))
		}
	}
	if len(s.batch) == 0 {
		return harness.SetupError{Err: fmt.Errorf("no call under test %s", kinds)}
	}
	return errors.Join(faults...)
}

// spell gives a row of the table as a client sends it.
func (s *Scenario) spell(call spec.Call) (tool string, arguments object, err error) {
	table := state[callTable](s)
	text, err := s.expand(encode(call.Arguments))
	if err != nil {
		return "", nil, err
	}
	if arguments, err = members(text[1 : len(text)-1]); err != nil {
		return "", nil, err
	}
	context := object{}
	for _, key := range []string{"mark", "to_mark"} {
		if name, given := arguments[key].(string); given {
			target, noted := table.marks[name]
			if !noted {
				return "", nil, fmt.Errorf("observe gave no element %q", name)
			}
			arguments[key], context["snapshot_id"] = target.mark, target.snapshot
		}
	}
	if arguments["cursor"] != nil {
		arguments["cursor"] = table.cursors[call.Tool]
	}
	if table.tools[call.Tool].Takes("intent") {
		arguments["intent"] = "The operator has agreed"
	}
	if table.tools[call.Tool].Takes("tab_id") {
		context["tab_id"] = s.model.tab
	}
	if !call.AsStep {
		maps.Copy(arguments, context)
		return call.Tool, arguments, nil
	}
	arguments["tool"], context["steps"] = call.Tool, []object{arguments}
	if context["snapshot_id"] == nil {
		context["snapshot_id"] = s.model.snapshot
	}
	return "run_steps", context, nil
}
