package tools

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diwall/server/fault"
	"diwall/server/gate"
)

func TestMixedUpTypesAreTakenOnlyWhenNothingIsLost(t *testing.T) {
	type arguments struct {
		Number int      `json:"number,omitempty"`
		Text   string   `json:"text,omitempty"`
		Flag   bool     `json:"flag,omitempty"`
		List   []string `json:"list,omitempty"`
	}
	for given, want := range map[string]*arguments{
		`{"number": "300", "flag": "true"}`:         {Number: 300, Flag: true},
		`{"text": 1234, "wait_for_previous": true}`: {Text: "1234"},
		`{"text": "[1]", "number": null}`:           {Text: "[1]"},
		`{"list": "[\"a\", 2]"}`:                    {List: []string{"a", "2"}},
		`{"list": "a"}`:                             {List: []string{"a"}},
		`{"text": 12.50}`:                           nil,
		`{"text": 12345678901234567890}`:            nil,
		`{"number": "1.5"}`:                         nil,
		`{"number": "3 px"}`:                        nil,
		`{"number": 1e30}`:                          nil,
		`{"flag": "yes"}`:                           nil,
		`{"flag": 1}`:                               nil,
		`{"list": [null]}`:                          nil,
		`{"Text": "a"}`:                             nil,
	} {
		var sent any
		if err := json.Unmarshal([]byte(given), &sent); err != nil {
			t.Fatal(err)
		}
		got := &arguments{}
		if err := decode(sent, schemaOf(reflect.TypeFor[arguments]()), got); fault.Is(err, fault.InvalidArguments) {
			got = nil
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", given, diff)
		}
	}
}

func TestOnlyToolsThatChangeNothingSaySo(t *testing.T) {
	changeThisMachine := strings.Fields("close_tab hand_over save_evidence run_steps")
	for _, tool := range defined {
		onlyLooks := tool.kind == gate.Looks || tool.kind == gate.Scrolls
		if tool.ReadOnly && (!onlyLooks || slices.Contains(changeThisMachine, tool.Name)) {
			t.Errorf("%s is marked read-only", tool.Name)
		}
	}
}

func TestTheListOfToolsStaysSmall(t *testing.T) {
	const most, envelope = 10_000, len(`{"annotations":{"readOnlyHint":false},"description":"","inputSchema":,"name":""},`)
	size := 0
	for _, tool := range Published(nil) {
		size += envelope + len(tool.Name) + len(tool.Description) + len(tool.Schema())
	}
	if t.Logf("%d bytes", size); size > most {
		t.Errorf("tools/list takes %d bytes, more than %d", size, most)
	}
}

func TestEveryGestureNeedsAnAdmittedPage(t *testing.T) {
	for _, tool := range defined {
		if tool.kind == gate.Gestures && !tool.need.AdmittedPage() {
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
		for _, tool := range defined {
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
