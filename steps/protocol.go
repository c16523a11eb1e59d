package steps

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cucumber/godog"

	"diwall/harness"
)

// toolList is the latest answer to tools/list, by name.
type toolList map[string]any

func init() {
	define(`the client speaks revision {text}`, func(s *Scenario, revision string) error {
		s.Options.Revision = revision
		return nil
	})
	define(`the server has agreed to that revision`, func(s *Scenario) error {
		if s.Options.Revision >= harness.StatelessRevision {
			return match(s.model.client.Greeting, "supportedVersions", "*"+s.Options.Revision+"*")
		}
		return match(s.model.client.Greeting, "protocolVersion", s.Options.Revision)
	})
	define(`the client sends the line {json}`, func(s *Scenario, line string) error {
		client, err := s.client()
		if err == nil {
			client.SendLine(line)
		}
		return err
	})
	define(`the client receives a JSON-RPC error`, func(s *Scenario) error {
		return s.receives(func(message object) bool { return harness.At[float64](message, "error.code") < 0 })
	})
	define(`the client is told of the waiting call's progress`, func(s *Scenario) error {
		return s.receives(func(message object) bool {
			return message["method"] == "notifications/progress" && int(harness.At[float64](message, "params.progressToken")) == s.waiting.ID
		})
	})

	define(`the client lists the tools`, func(s *Scenario) (err error) {
		*state[toolList](s), err = s.listTools()
		return err
	})
	define(`the list of tools has not changed`, func(s *Scenario) error {
		tools, err := s.listTools()
		return errors.Join(err, differ("the list", *state[toolList](s), tools))
	})
	define(`the tools include {text}`, func(s *Scenario, names string) error { return s.toolsInclude(names, true) })
	define(`the tools do not include {text}`, func(s *Scenario, names string) error { return s.toolsInclude(names, false) })
	define(`the tools and their arguments are:`, (*Scenario).compareSignatures)
	define(`the instructions and each description take at most {int} bytes`, func(s *Scenario, most int) error {
		texts := map[string]string{"the instructions": harness.At[string](s.model.client.Greeting, "instructions")}
		for name, tool := range *state[toolList](s) {
			texts[name] = harness.At[string](tool, "description")
		}
		for name, text := range texts {
			if text == "" || len(text) > most {
				return fmt.Errorf("%s: %d bytes", name, len(text))
			}
		}
		return nil
	})
	define(`each input schema is a plain object that takes no unknown argument`, func(s *Scenario) error {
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

func (s *Scenario) toolsInclude(names string, wanted bool) error {
	tools := *state[toolList](s)
	for _, name := range list(names) {
		if _, listed := tools[name]; listed != wanted {
			return fmt.Errorf("%s: the tools are %v", name, slices.Sorted(maps.Keys(tools)))
		}
	}
	return nil
}

// compareSignatures reads rows of a tool and its arguments, "?" marking the optional.
func (s *Scenario) compareSignatures(table *godog.Table) error {
	expected, actual := map[string][]string{}, map[string][]string{}
	for _, row := range table.Rows {
		expected[row.Cells[0].Value] = slices.Sorted(strings.FieldsSeq(row.Cells[1].Value))
	}
	for name, tool := range *state[toolList](s) {
		var arguments []string
		for argument := range harness.At[object](tool, "inputSchema.properties") {
			if !slices.Contains(harness.At[[]any](tool, "inputSchema.required"), any(argument)) {
				argument += "?"
			}
			arguments = append(arguments, argument)
		}
		slices.Sort(arguments)
		actual[name] = arguments
	}
	return differ("the list", expected, actual)
}
