package tools

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"diwall/server/browser/page"
	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/gate/result"
	"diwall/server/outline"
	"diwall/server/policy"
)

const loadPatience = 3 * time.Second

func init() {
	define(Tool{
		Name: "run_steps",
		Description: "Do a whole task in one call: up to 25 steps, across pages. A step is a tool with its arguments: " +
			`{"tool":"fill","name":"Title","text":"a"}. observe or read_page may be the last. ` +
			"Stops at the first step that fails, and shows the page there.",
		need: gate.NeedsPageOrDialog, kind: gate.Looks, effect: policy.Read, amend: describeSteps,
	}, looks(runSteps))
}

type stepsArguments struct {
	onTab
	SnapshotID string           `json:"snapshot_id,omitempty" range:"1,500"`
	Steps      []map[string]any `json:"steps" range:"1,25"`
}

func (a stepsArguments) check() error {
	_, err := a.read()
	return err
}

func (a stepsArguments) tab() string {
	first, _ := a.Steps[0]["tab_id"].(string)
	return cmp.Or(a.TabID, first)
}

// adjust lets steps that begin with navigate start from any page, or with no tab.
func (a stepsArguments) adjust(whole *gate.Step) {
	steps, _ := a.read()
	whole.ByName = !slices.ContainsFunc(steps, usesMark) && slices.ContainsFunc(steps, func(step gate.Step) bool {
		return step.ByName || step.Kind == gate.Navigates
	})
	if len(steps) > 0 && steps[0].Kind == gate.Navigates {
		whole.Need, whole.MayOpenTab = gate.NeedsTab, steps[0].MayOpenTab
	}
}

func usesMark(step gate.Step) bool {
	return step.Target != nil && step.Target.Mark != 0 || step.Second != nil && step.Second.Mark != 0
}

func isReading(step gate.Step) bool { return step.Tool == "observe" || step.Tool == "read_page" }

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
			if schema.Properties[argument] == nil && argument != "cursor" {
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
		if given["tab_id"] != nil && given["tab_id"] != a.tab() {
			return nil, invalid("steps[%d] must stay on the call's tab.", at)
		}
		own := maps.Clone(given)
		delete(own, "tool")
		if (own["mark"] != nil || own["to_mark"] != nil) && own["snapshot_id"] == nil && a.SnapshotID != "" {
			own["snapshot_id"] = a.SnapshotID
		}
		step := tool.Step(own)
		switch {
		case step.Invalid != nil:
			return nil, invalid("steps[%d]: %v", at, step.Invalid)
		case isReading(step) && at < len(a.Steps)-1:
			return nil, invalid("steps[%d]: %s can only be the last step. To check a text on the way, use wait.", at, name)
		}
		steps = append(steps, step)
	}
	return steps, nil
}

// stepRun is a run_steps call under way.
type stepRun struct {
	call *gate.Call
	// first is the document that the marks are of. latest is the last one that the model has seen, gone to or named
	// something in: a step without a target is meant for that one.
	first, latest *page.Document
	// isOnNewPage says that the last step left its page.
	isOnNewPage bool
	outcomes    []map[string]any
}

func runSteps(call *gate.Call, args stepsArguments) error {
	steps, _ := args.read()
	run := &stepRun{call: call, first: call.Page, latest: call.Page}
	for at, step := range steps {
		run.awaitNewPage(step)
		if at > 0 && run.hasLeftPageOf(step) {
			call.Notice("The tab shows a new page, so the last %d steps were not run.", len(steps)-at)
			break
		}
		writesResult := at == len(steps)-1 && (isReading(step) || step.Kind == gate.Navigates)
		if err := run.take(step, writesResult); err != nil {
			return run.stop(at, fault.From(err))
		}
		if writesResult {
			showPageIfNothingWasFound(call)
			return nil
		}
	}
	call.Report(reportOf(gate.Gestures))
	return nil
}

// awaitNewPage gives a page that an earlier step led to time to load, as a model's next call would. A control that is
// pressed before the page's scripts listen to it does nothing.
func (r *stepRun) awaitNewPage(step gate.Step) {
	if r.isOnNewPage && step.Kind != gate.Navigates {
		r.call.Tab.AwaitLoad(r.call.Ctx, loadPatience)
	}
}

// hasLeftPageOf reports whether the step would land on another page than the one that it was written for.
func (r *stepRun) hasLeftPageOf(step gate.Step) bool {
	switch {
	case r.call.Tab.Closed():
		return true
	case step.Kind == gate.Navigates, step.Kind == gate.Looks:
		return false
	case usesMark(step):
		return r.first == nil || r.first.Gone()
	case step.ByName:
		return r.call.Tab.Navigating() && r.call.Tab.Dialog() == nil
	}
	return r.latest == nil || r.latest.Gone()
}

func (r *stepRun) take(step gate.Step, writesResult bool) error {
	done, err := r.call.Delegate(step, writesResult)
	outcome := map[string]any{"ok": err == nil}
	if decided, _ := done.Server["gate"].(map[string]any); decided != nil && decided["confirmation"] != "none" {
		outcome["gate"], outcome["operation_id"] = decided, done.ID
	}
	r.outcomes = append(r.outcomes, outcome)
	r.call.Server["steps"] = r.outcomes
	r.isOnNewPage = step.Kind == gate.Navigates || done.Page != nil && done.Page.Gone()
	switch {
	case err != nil && r.call.ByName():
		outcome["error"] = map[string]any{"code": fault.From(err).Code}
	case err != nil:
		outcome["error"] = result.Describe(fault.From(err))
	case step.Kind == gate.Navigates:
		r.latest, _ = r.call.Tab.Page(r.call.Ctx)
	case step.ByName:
		r.latest = done.Page
	}
	return err
}

// stop ends the run at a refused step, with what the model needs to go on from there.
func (r *stepRun) stop(at int, refusal *fault.Error) error {
	switch {
	case r.call.Tab == nil:
	case refusal.Code == fault.ElementAmbiguous, refusal.Page["similar"] != nil:
		r.call.Report(reportWith(gate.Gestures, showNoNewPage))
	case refusal.Code == fault.ElementNotFound:
		refusal = refusal.WithHint("Go on with a name or mark of page_content.")
		r.call.Report(reportWith(gate.Gestures, showOffers))
	case at > 0:
		r.call.Report(reportOf(gate.Gestures))
	}
	return refusal.After("The first %d steps were done; steps[%d] was refused.", at, at).Partly()
}

func showOffers(call *gate.Call) error { return showTree(call, outline.Brief{Offers: true}) }

// showNoNewPage gives the snapshot for a refusal's candidates, which are all that the model needs of a new page.
func showNoNewPage(call *gate.Call) error {
	if !call.Page.Seen() {
		call.Content["url"] = outline.Shorten(call.Mask(call.Page.URL()), longestURL)
		call.Page.SkipView(call.Ctx, call.Admits)
		call.Server["snapshot_id"] = call.Page.Snapshot(nil)
		return nil
	}
	return showChanges(call)
}

// showPageIfNothingWasFound saves the call that a model would make next, after a last reading that was too narrow.
func showPageIfNothingWasFound(call *gate.Call) {
	if tree, isTree := call.Content["tree"].([]string); isTree && len(tree) == 0 || call.Content["text"] == "" {
		call.Notice("The last step found nothing, so here is the page.")
		call.Report(reportWith(gate.Gestures, func(call *gate.Call) error { return showTree(call, outline.Brief{}) }))
	}
}
