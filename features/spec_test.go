package features_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diwall/docs/spec"
	"diwall/harness"
	"diwall/steps"
)

var update = flag.Bool("update", false, "rewrite the snapshot of the tools' schemas")

func TestRequirementsAndScenariosNameEachOther(t *testing.T) {
	requirements, err := spec.Requirements()
	if err != nil {
		t.Fatal(err)
	}
	index, err := os.ReadFile("../docs/spec/README.md")
	if err != nil {
		t.Fatal(err)
	}
	levels := regexp.MustCompile("(?m)^\\| `(@[a-z-]+)` ").FindAllStringSubmatch(string(index), -1)
	isLevel := func(tag string) bool {
		return slices.ContainsFunc(levels, func(row []string) bool { return row[1] == tag })
	}
	tested := map[string]bool{}
	for _, requirement := range requirements {
		if _, twice := tested["@"+requirement.ID]; twice {
			t.Errorf("%s is defined twice", requirement.ID)
		}
		tested["@"+requirement.ID] = false
	}
	for _, c := range load(t) {
		hasRequirement := false
		for _, tag := range c.Tags {
			if _, defined := tested[tag]; defined {
				tested[tag], hasRequirement = true, true
			} else if !isLevel(tag) && tag != "@smoke" {
				t.Errorf("%s: %s is neither a requirement nor a level", c.Place(), tag)
			}
		}
		own := slices.DeleteFunc(slices.Clone(c.Tags), func(tag string) bool { return !isLevel(tag) })
		if len(own) > 1 && slices.Contains(own, "@core") {
			t.Errorf("%s cannot be core and also need a capability; it has %v", c.Place(), own)
		}
		if !hasRequirement || len(own) == 0 {
			t.Errorf("%s needs a requirement and a level; it has %v", c.Place(), c.Tags)
		}
	}
	for tag, hasScenario := range tested {
		if !hasScenario {
			t.Errorf("no scenario is tagged %s", tag)
		}
	}
}

func TestRequirementsHaveTheLevelOfTheirScenarios(t *testing.T) {
	requirements, err := spec.Requirements()
	if err != nil {
		t.Fatal(err)
	}
	cases := load(t)
	for _, requirement := range requirements {
		// A core scenario makes a clause core, whatever else tests it.
		var found []string
		for _, c := range cases {
			if slices.Contains(c.Tags, "@"+requirement.ID) {
				found = append(found, c.Tags...)
			}
		}
		isCore := slices.Contains(found, "@core")
		if !slices.Contains(found, "@"+requirement.Level) || isCore != (requirement.Level == "core") {
			t.Errorf("%s needs the level of its scenarios in brackets; it has %q", requirement.ID, requirement.Level)
		}
	}
}

func TestScenariosHaveDistinctNames(t *testing.T) {
	places := map[string]string{}
	for _, c := range load(t) {
		if other, taken := places[c.ID()]; taken {
			t.Errorf("%s and %s are both %q", other, c.Place(), c.Name)
		}
		places[c.ID()] = c.Place()
	}
}

func TestStepsAndPhrasesMatchEachOther(t *testing.T) {
	used, seen := map[string]bool{}, map[string]bool{}
	for _, c := range load(t) {
		for _, step := range c.Steps {
			if seen[step.Text] {
				continue
			}
			seen[step.Text] = true
			if phrases := steps.Matches(step.Text); len(phrases) == 1 {
				used[phrases[0]] = true
			} else {
				t.Errorf("%s:%d: %q matches %q", c.File, step.Line, step.Text, phrases)
			}
		}
	}
	for _, phrase := range steps.Phrases() {
		if !used[phrase] {
			t.Errorf("no scenario uses %q", phrase)
		}
	}
}

func TestEachSleepAndChoiceOfOutcomesSaysWhy(t *testing.T) {
	reasons := map[string]*regexp.Regexp{
		"# Time is the subject: ": regexp.MustCompile(`^\d+ ms pass$`),
		"# A race: ":              regexp.MustCompile(` ends? with "\w+, | at most once$`),
	}
	for _, c := range load(t) {
		text, err := os.ReadFile(c.File)
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(string(text), "\n")
		for _, step := range c.Steps {
			for reason, needsIt := range reasons {
				if needsIt.MatchString(step.Text) && !strings.Contains(lines[step.Line-2], reason) {
					t.Errorf("%s:%d needs a comment above it that begins %q", c.File, step.Line, reason)
				}
			}
		}
	}
}

func TestEachPhraseIsExplained(t *testing.T) {
	var explained []string
	for _, row := range regexp.MustCompile("(?m)^- `(.+?)` ").FindAllStringSubmatch(spec.Steps, -1) {
		explained = append(explained, row[1])
	}
	slices.Sort(explained)
	if diff := cmp.Diff(slices.Sorted(slices.Values(steps.Phrases())), explained); diff != "" {
		t.Errorf("docs/spec/steps.md is out of date (-defined +explained):\n%s", diff)
	}
}

func TestEachCodeIsExplained(t *testing.T) {
	var envelope any
	schema, schemaErr := os.ReadFile("../docs/spec/schemas/envelope.schema.json")
	page, pageErr := os.ReadFile("../docs/spec/codes.md")
	if err := errors.Join(schemaErr, pageErr, json.Unmarshal(schema, &envelope)); err != nil {
		t.Fatal(err)
	}
	for _, code := range harness.At[[]any](envelope, "properties.server.properties.error.properties.code.enum") {
		if !strings.Contains(string(page), fmt.Sprintf("`%s`", code)) {
			t.Errorf("docs/spec/codes.md does not say when %s applies", code)
		}
	}
}

func TestTheTableOfCallsHoldsEveryArgument(t *testing.T) {
	tools, toolsErr := spec.Tools()
	calls, callsErr := spec.Calls()
	if toolsErr != nil || callsErr != nil {
		t.Fatal(toolsErr, callsErr)
	}
	addedBySuite := []string{"tab_id", "snapshot_id", "intent"}
	tried := map[string][]string{"run_steps": {"steps"}}
	for _, call := range calls {
		tried[call.Tool] = slices.AppendSeq(append(tried[call.Tool], addedBySuite...), maps.Keys(call.Arguments))
	}
	for name, tool := range tools {
		if tried[name] == nil {
			t.Errorf("docs/spec/calls.md has no row for %s", name)
		}
		for argument := range tool.Properties {
			if !slices.Contains(tried[name], argument) && !slices.Contains(addedBySuite, argument) {
				t.Errorf("docs/spec/calls.md has no row for %s with %s", name, argument)
			}
		}
	}
}

// TestToolSchemas ties tools.json to what the server lists.
func TestToolSchemas(t *testing.T) {
	const snapshot = "../docs/spec/schemas/tools.json"
	world := newWorld(t)
	world.Flags = []string{"--packs", "files,inspect"}
	client, err := world.StartServer()
	if err != nil {
		t.Fatal(err)
	}
	reply, err := client.Request("tools/list", harness.Object{}).Reply()
	if err != nil {
		t.Fatal(err)
	}
	schemas := harness.Object{}
	for _, tool := range harness.At[[]any](reply, "result.tools") {
		schemas[harness.At[string](tool, "name")] = withoutWording(harness.At[any](tool, "inputSchema"))
	}
	actual, err := json.MarshalIndent(schemas, "", "  ")
	if err == nil && *update {
		err = os.WriteFile(snapshot, append(actual, '\n'), 0o600)
	}
	reviewed, readErr := os.ReadFile(snapshot)
	if err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
	if diff := cmp.Diff(strings.TrimSpace(string(reviewed)), string(actual)); diff != "" {
		t.Errorf("the tools' schemas changed; if that is meant, run this test with -update:\n%s", diff)
	}
}

// withoutWording drops descriptions, which each implementation words for itself.
func withoutWording(schema any) any {
	if node, ok := schema.(harness.Object); ok {
		delete(node, "description")
		for _, child := range node {
			withoutWording(child)
		}
	}
	return schema
}
