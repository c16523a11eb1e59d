package tools

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diwall/server/fault"
	"diwall/server/gate"
	"diwall/server/policy"
)

func TestPolicyKnowsExactlyThePublishedTools(t *testing.T) {
	var names []string
	for _, tool := range all() {
		names = append(names, tool.Name)
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(policy.ToolNames())), slices.Sorted(slices.Values(names))); diff != "" {
		t.Error(diff)
	}
}

func TestEveryGestureNeedsAnAdmittedPage(t *testing.T) {
	for _, tool := range all() {
		if tool.kind == gate.Gestures && tool.need > gate.NeedsPageOrDialog {
			t.Errorf("%s makes a gesture without the origin stage", tool.Name)
		}
	}
}

func FuzzArguments(f *testing.F) {
	f.Add(`{"tab_id":"t1","snapshot_id":"t1s1","steps":[{"tool":"fill","mark":1,"text":"a"}]}`)
	f.Add(`{"tab_id":"t1","for":"element","value":{"role":"button"}}`)
	f.Add(`{"tab_id":"t1","snapshot_id":"s","steps":[{"tool":"click","tab_id":{}}]}`)
	f.Add(`[1]`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, tool := range all() {
			var given any
			if json.Unmarshal([]byte(text), &given) != nil {
				return
			}
			if step := tool.Step(given); step.Invalid != nil && !fault.Is(step.Invalid, fault.InvalidArguments) || step.Invalid == nil && step.Plan == nil {
				t.Errorf("%s: neither refused nor planned: %v", tool.Name, step.Invalid)
			}
		}
	})
}
