package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cucumber/godog"

	"diwall/docs/spec"
	"diwall/harness"
)

// toolList is the latest answer to tools/list, by name.
type toolList map[string]any

func init() {
	define(`the client speaks revision {text}`, func(s *Scenario, revision string) error {
		s.Options.Revision = revision
		return nil
	})
	define(`the client sends the line {json}`, func(s *Scenario, line string) error {
		client, err := s.client()
		if err == nil {
			client.SendLine(line)
		}
		return err
	})
	define(`the client receives a message with:`, func(s *Scenario, table *godog.Table) error {
		return s.receives(func(message object) bool { return matchTable(message, table) == nil })
	})

	define(`the client lists the tools`, func(s *Scenario) (err error) {
		if *state[toolList](s), err = s.listTools(); err != nil {
			return err
		}
		if s.Options.Revision >= harness.StatelessRevision {
			return match(s.model.client.Greeting, "supportedVersions", "*"+s.Options.Revision+"*")
		}
		return match(s.model.client.Greeting, "protocolVersion", s.Options.Revision)
	})
	define(`the list of tools has not changed`, func(s *Scenario) error {
		tools, err := s.listTools()
		return errors.Join(err, differ("the list", *state[toolList](s), tools))
	})
	define(`the tools and their arguments are those of tools.json`, (*Scenario).compareSignatures)
	define(`the tools are in a form that every client takes`, func(s *Scenario) error {
		const most = 2048
		texts := map[string]string{"the instructions": harness.At[string](s.model.client.Greeting, "instructions")}
		for name, tool := range *state[toolList](s) {
			texts[name] = harness.At[string](tool, "description")
		}
		for name, text := range texts {
			if text == "" || len(text) > most {
				return fmt.Errorf("%s: %d bytes", name, len(text))
			}
		}
		for name, tool := range *state[toolList](s) {
			for path, expected := range map[string]string{
				"type": "object", "additionalProperties": "false", "oneOf": "(absent)", "anyOf": "(absent)", "allOf": "(absent)",
			} {
				if err := match(tool, "inputSchema."+path, expected); err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
			}
			if err := checkPlainTypes(harness.At[object](tool, "inputSchema")); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return nil
	})
}

// checkPlainTypes refuses what some models' endpoints reject: a union of types, or an object without properties.
func checkPlainTypes(schema object) error {
	properties := harness.At[object](schema, "properties")
	switch kind, isOne := schema["type"].(string); {
	case !isOne:
		return fmt.Errorf("the type %v is not a single one", schema["type"])
	case kind == "array":
		return checkPlainTypes(harness.At[object](schema, "items"))
	case kind == "object" && len(properties) == 0:
		return errors.New("an object has no properties")
	}
	for name := range properties {
		if err := checkPlainTypes(harness.At[object](properties, name)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (s *Scenario) receives(matches func(object) bool) error {
	return harness.Eventually(func() error {
		if !slices.ContainsFunc(s.model.client.Received(), matches) {
			return errors.New("no such message came")
		}
		return nil
	})
}

func (s *Scenario) listTools() (toolList, error) {
	client, err := s.client()
	if err != nil {
		return nil, err
	}
	reply, err := client.Request("tools/list", object{}).Reply()
	tools := toolList{}
	for _, tool := range harness.At[[]any](reply, "result.tools") {
		tools[harness.At[string](tool, "name")] = tool
	}
	if err == nil && len(tools) == 0 {
		err = errors.New("no tool is listed")
	}
	return tools, err
}

// compareSignatures compares the tools' names, their arguments' names, and which of those are required.
func (s *Scenario) compareSignatures() error {
	specified, err := spec.Tools()
	expected, actual := map[string][]string{}, map[string][]string{}
	for name, tool := range specified {
		expected[name] = signature(tool)
	}
	for name, listed := range *state[toolList](s) {
		var tool spec.Tool
		err = errors.Join(err, json.Unmarshal([]byte(encode(harness.At[any](listed, "inputSchema"))), &tool))
		actual[name] = signature(tool)
	}
	return errors.Join(err, differ("the list", expected, actual))
}

// signature marks each optional argument with "?".
func signature(tool spec.Tool) []string {
	arguments := slices.Sorted(maps.Keys(tool.Properties))
	for i, argument := range arguments {
		if !slices.Contains(tool.Required, argument) {
			arguments[i] += "?"
		}
	}
	return arguments
}
