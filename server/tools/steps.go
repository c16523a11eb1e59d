package tools

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/policy"
)

const (
	runSteps  = "run_steps"
	mostSteps = 25
)

var stepTools = strings.Fields("fill select_option click press_key hover drag scroll wait handle_dialog")

func runStepsTool() Tool {
	return Tool{
		Name: runSteps,
		Description: "Run up to 25 steps in one call, such as a whole form. Stops at the first refusal or new page. " +
			`A step is a tool with its own arguments: {"tool":"fill","mark":3,"text":"a"}. Tools: ` + strings.Join(stepTools, ", ") + ".",
		params: []param{tabID, snapshotID.must(), list("steps", object("step"), mostSteps).must()},
		check:  func(args arguments) error { _, err := readSteps(args); return err },
		need:   gate.NeedsPageOrDialog, kind: gate.Looks, effect: policy.Read,
		plan: func(call *gate.Call, args arguments) (gate.Action, error) {
			steps, _ := readSteps(args)
			return gate.Look(func() error { return runAll(call, steps) })
		},
	}
}

// readSteps checks every step before any runs.
func readSteps(args arguments) (steps []gate.Step, err error) {
	tools := all()
	for at, given := range args.list("steps") {
		fields, _ := given.(map[string]any)
		own := maps.Clone(fields)
		name := arguments(own).text("tool")
		if !slices.Contains(stepTools, name) {
			return nil, invalid("steps[%d].tool must be one of: %s.", at, strings.Join(stepTools, ", "))
		}
		if own["tab_id"] != nil && own["tab_id"] != args["tab_id"] {
			return nil, invalid("steps[%d] must stay on the call's tab.", at)
		}
		delete(own, "tool")
		if own["tab_id"] = args["tab_id"]; own["mark"] != nil && own["snapshot_id"] == nil {
			own["snapshot_id"] = args["snapshot_id"]
		}
		step := tools[slices.IndexFunc(tools, func(tool Tool) bool { return tool.Name == name })].Step(own)
		if step.Invalid != nil {
			return nil, invalid("steps[%d]: %v", at, step.Invalid)
		}
		steps = append(steps, step)
	}
	return steps, nil
}

func runAll(call *gate.Call, steps []gate.Step) error {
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
			refusal := *fault.From(err)
			outcome["error"] = gate.Refusal(&refusal)
			refusal.Message = fmt.Sprintf("The first %d steps were done; steps[%d] was refused. %s", at, at, refusal.Message)
			if at > 0 {
				call.Report(func() error { return report(call, gate.Gestures) })
			}
			return refusal.Partly()
		}
		if left := len(steps) - at - 1; left > 0 && (call.Page.Gone() || call.Tab.Closed()) {
			call.Notice("The tab shows a new page, so the last %d steps were not run.", left)
			break
		}
	}
	call.Report(func() error { return report(call, gate.Gestures) })
	return nil
}
