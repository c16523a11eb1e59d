package suite

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"diwall/harness"
)

var sample = fstest.MapFS{"topic/a.feature": {Data: []byte(`Feature: Sample
  @core @PRO-1a
  Scenario: Needs no server
    Then no site changed

  @core @smoke @PRO-2a
  Scenario: Needs a <b>server</b>
    Then the status has:
      | configured | true |

  @modes
  Scenario Outline: Undefined
    When <step>

    Examples:
      | step            |
      | nobody knows it |
`)}}

func TestSelect(t *testing.T) {
	cases, err := Load(sample)
	if err != nil {
		t.Fatal(err)
	}
	for expression, want := range map[string]int{
		"@PRO-1": 1, "@PRO-1a": 1, "@PRO-1b": 0,
		"": 3, "@core": 2, "not @core": 1, "~@core": 1, "@core && ~@smoke": 1, "@smoke,@modes": 2,
		"@modes or @core and @smoke": 2, "(@modes or @core) and @smoke": 1,
		// None of these may pass for a choice.
		"@cor": 0, "not @cor": 0, "@core @smoke": 0, "(@core": 0, "@core and": 0, "@core and @modes": 0,
	} {
		selected, err := Select(cases, expression, nil)
		if len(selected) != want || (err != nil) != (want == 0) {
			t.Errorf("%q chose %d (%v), not %d", expression, len(selected), err, want)
		}
	}
}

// The server in these runs exits at once.
func TestCheck(t *testing.T) {
	for name, test := range map[string]struct{ tags, known, says, fault string }{
		"a pass":                        {tags: "@PRO-1", says: "passed: 1"},
		"a crash, and the run goes on":  {tags: "@core", says: "passed: 1, failed: 1", fault: "--only topic/a.feature:7"},
		"a failure's requirement":       {tags: "@PRO-2", says: "PRO-2a: The server MUST read", fault: "as expected"},
		"a failed step's table":         {tags: "@PRO-2", says: "a.feature:8)\n        | configured | true |", fault: "as expected"},
		"a known failure":               {tags: "@core", known: "\ufeff# Later\r\ntopic/a.feature: Needs a <b>server</b>\ttopic/a.feature:7\r\n", says: "known failure: 1"},
		"a known failure that passes":   {tags: "@PRO-1", known: "topic/a.feature: Needs no server", says: "now passes: 1", fault: "as expected"},
		"an undefined step, even known": {tags: "@modes", known: "topic/a.feature: Undefined [nobody knows it]", says: "set-up error: 1", fault: "as expected"},
		"a known failure of no name":    {known: "\ntopic/a.feature: Gone", fault: "line 2"},
	} {
		t.Run(name, func(t *testing.T) {
			var output strings.Builder
			check := Check{Features: sample, Tags: test.tags, KnownFailures: filepath.Join(t.TempDir(), "known"), Output: &output}
			check.Command = []string{"false"}
			if err := harness.WritePrivate(check.KnownFailures, test.known); err != nil {
				t.Fatal(err)
			}
			err := check.Run(t.Context())
			if (err == nil) != (test.fault == "") || err != nil && !strings.Contains(err.Error(), test.fault) || !strings.Contains(output.String(), test.says) {
				t.Errorf("ended with %v, having printed:\n%s", err, output.String())
			}
		})
	}
}

func TestReports(t *testing.T) {
	cases, err := Load(sample)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	results := []judged{judge(Outcome{Case: cases[0], Passed: 1}, false), judge(Outcome{Case: cases[1], Err: errors.New("<script>\x1b")}, false)}
	if err := writeReports(dir, []string{"server"}, results); err != nil {
		t.Fatal(err)
	}
	read := func(name string) []byte {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	var junit junitSuite
	if err := xml.Unmarshal(read("junit.xml"), &junit); err != nil || junit.Tests != 2 || junit.Failures != 1 || junit.Cases[1].Failure == nil {
		t.Errorf("JUnit: %v, %+v", err, junit)
	}
	var cucumber any
	if err := json.Unmarshal(read("cucumber.json"), &cucumber); err != nil || harness.At[string](cucumber, "0.elements.1.steps.0.result.status") != "failed" {
		t.Errorf("Cucumber: %v, %v", err, cucumber)
	}
	page := string(read("report.html"))
	for part, wanted := range map[string]bool{` met" id="PRO-1a"`: true, ` unmet" id="PRO-2a"`: true, ` untested" id="PRO-3a"`: true, "<script>": false, "<b>server": false} {
		if strings.Contains(page, part) != wanted {
			t.Errorf("the page holds %q: %t", part, !wanted)
		}
	}
}

func TestPage(t *testing.T) {
	for address, want := range map[string]string{
		"https://account.example.invalid/profile": "Display name",
		"https://notes.example.invalid":           "Private notes",
		"https://account.example.invalid/missing": "no page at",
		"profile": "no address",
	} {
		var output strings.Builder
		err := Check{Page: address, Output: &output}.Run(t.Context())
		if got := fmt.Sprint(output.String(), err); !strings.Contains(got, want) {
			t.Errorf("%s gave %q", address, got)
		}
	}
}
