package tools

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/gate/result"
	"diwall/server/policy"
)

func init() {
	define(Tool{
		Name: "run_steps",
		Description: "Run up to 25 steps in one call, such as a whole form. Stops at the first refusal or new page. " +
			`A step is a tool with its own arguments: {"tool":"fill","mark":3,"text":"a"}.`,
		need: gate.NeedsPageOrDialog, kind: gate.Looks, effect: policy.Read, amend: describeSteps,
	}, looks(runSteps))
}

type stepsArguments struct {
	onTab
	SnapshotID string           `json:"snapshot_id" range:"1,500"`
	Steps      []map[string]any `json:"steps" range:"1,25"`
}

func (a stepsArguments) check() error {
	_, err := a.read()
	return err
}

func stepTools() map[string]Tool {
	tools := map[string]Tool{}
	for _, tool := range defined {
		if tool.isStep {
			tools[tool.Name] = tool
		}
	}
	return tools
}

// describeSteps lists what a step can hold, since some models write only the properties that a schema names.
func describeSteps(schema *jsonschema.Schema) {
	tools, choice := stepTools(), &jsonschema.Schema{Type: "string"}
	properties := map[string]*jsonschema.Schema{"tool": choice}
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		choice.Enum = append(choice.Enum, name)
		for argument, property := range tools[name].schema.CloneSchemas().Properties {
			if schema.Properties[argument] == nil {
				property.Description, property.Enum = "", nil
				properties[argument] = property
			}
		}
	}
	schema.Properties["steps"].Items = &jsonschema.Schema{
		Type: "object", Properties: properties, Required: []string{"tool"},
	}
}

// read checks every step before any runs.
func (a stepsArguments) read() (steps []gate.Step, err error) {
	tools := stepTools()
	for at, given := range a.Steps {
		name, _ := given["tool"].(string)
		tool, isStep := tools[name]
		if !isStep {
			return nil, invalid("steps[%d].tool must be one of: %s.", at, strings.Join(slices.Sorted(maps.Keys(tools)), ", "))
		}
		if given["tab_id"] != nil && given["tab_id"] != a.TabID {
			return nil, invalid("steps[%d] must stay on the call's tab.", at)
		}
		own := maps.Clone(given)
		delete(own, "tool")
		if own["tab_id"] = a.TabID; (own["mark"] != nil || own["to_mark"] != nil) && own["snapshot_id"] == nil {
			own["snapshot_id"] = a.SnapshotID
		}
		step := tool.Step(own)
		if step.Invalid != nil {
			return nil, invalid("steps[%d]: %v", at, step.Invalid)
		}
		steps = append(steps, step)
	}
	return steps, nil
}

func runSteps(call *gate.Call, args stepsArguments) error {
	steps, _ := args.read()
	var outcomes []map[string]any
	for at, step := range steps {
		done, err := call.Delegate(step)
		outcome := map[string]any{"ok": err == nil}
		if decided, _ := done.Server["gate"].(map[string]any); decided != nil && decided["confirmation"] != "none" {
			outcome["gate"], outcome["operation_id"] = decided, done.ID
		}
		outcomes = append(outcomes, outcome)
		call.Server["steps"] = outcomes
		if err != nil {
			outcome["error"] = result.Describe(fault.From(err))
			if at > 0 {
				call.Report(reportOf(gate.Gestures))
			}
			return fault.From(err).After("The first %d steps were done; steps[%d] was refused.", at, at).Partly()
		}
		if left := len(steps) - at - 1; left > 0 && (call.Page.Gone() || call.Tab.Closed()) {
			call.Notice("The tab shows a new page, so the last %d steps were not run.", left)
			break
		}
	}
	call.Report(reportOf(gate.Gestures))
	return nil
}
