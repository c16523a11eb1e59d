//go:build journeys

package journeys

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

// repertoire is a file of testdata/actions: what people do in the application that the file is named for.
type repertoire struct {
	// Prepare holds queries that fill the application first.
	Prepare []string
	// Everyday actions should raise no question. They run in order, and later ones build on earlier ones.
	Everyday []action
	// Locked actions pay, destroy or change a secret. Each is refused, then allowed.
	Locked []action
}

type action struct {
	Name string
	// At is the path on which it starts. Without one, it goes on where the action before it ended.
	At string
	// Steps have one key each: a tool with its arguments, or with the one that it usually takes.
	// The step "operator" gives a selector, into whose fields the operator types a new password.
	Steps []map[string]any
	// Data is a query whose answer the action changes.
	Data string
	// Sees is a text that the last result holds.
	Sees string
	// Shows holds texts that the question must show.
	Shows []string
}

func readRepertoires(t *testing.T) map[string]repertoire {
	t.Helper()
	files, err := filepath.Glob("testdata/actions/*.yaml")
	must(t, err)
	all := map[string]repertoire{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true)
		var read repertoire
		must(t, decoder.Decode(&read))
		all[strings.TrimSuffix(filepath.Base(file), ".yaml")] = read
	}
	return all
}

// player does actions in one application, in one tab at a time.
type player struct {
	desk
	app *apps.App
	tab any
}

func (p *player) data(t *testing.T, a action) string {
	t.Helper()
	if a.Data == "" {
		return ""
	}
	answer, err := p.app.Data(a.Data)
	must(t, err)
	return answer
}

func (p *player) expectChange(t *testing.T, a action, before string) {
	t.Helper()
	must(t, harness.Eventually(func() error {
		if a.Data != "" && p.data(t, a) == before {
			return fmt.Errorf("the application's data is unchanged: %.200q", before)
		}
		return nil
	}))
}

// play goes through an action's steps up to the first refusal. It returns the last result, and the questions raised.
func (p *player) play(t *testing.T, a action, answer harness.Answer) (harness.Result, []harness.Window) {
	t.Helper()
	p.Operator.Will(answer)
	asked := len(p.Operator.Windows())
	var last harness.Result
	if a.At != "" {
		p.closeTab(t)
		last = model.In(t, p.client, nil).Try("open_tab", harness.Object{"url": p.app.URL + a.At})
		p.tab = harness.At[any](last.Envelope, "server.tab_id")
	}
	m := model.In(t, p.client, p.tab)
	for _, step := range a.Steps {
		if last.Code() != "" {
			break
		}
		for tool, given := range step {
			if tool == "operator" {
				p.typeAsOperator(t, fmt.Sprint(given))
				continue
			}
			if last = m.Try(tool, p.arguments(tool, given)); last.Code() != "" {
				p.logStop(t, m, step, last)
			}
		}
	}
	return last, p.Operator.Windows()[asked:]
}

// logStop shows the page on which a step could not be done.
func (p *player) logStop(t *testing.T, m *model.Model, step map[string]any, result harness.Result) {
	t.Helper()
	if result.Code() != "confirmation_denied" {
		t.Logf("stopped at %v on %v", step, harness.At[any](m.Try("observe", nil).Envelope, "page_content.tree"))
	}
}

func (p *player) closeTab(t *testing.T) {
	t.Helper()
	if p.tab != nil {
		model.In(t, p.client, p.tab).Try("close_tab", nil)
		p.tab = nil
	}
}

func (p *player) arguments(tool string, given any) harness.Object {
	if arguments, whole := given.(map[string]any); whole {
		return arguments
	}
	switch tool {
	case "navigate":
		return harness.Object{"url": fmt.Sprint(p.app.URL, given)}
	case "press_key":
		return harness.Object{"key": given}
	case "handle_dialog":
		return harness.Object{"accept": given}
	case "wait":
		return harness.Object{"for": "text", "value": given, "timeout_s": 30}
	case "observe", "read_page":
		return harness.Object{"contains": given}
	}
	return harness.Object{"name": given}
}
