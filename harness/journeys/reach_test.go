//go:build journeys

package journeys

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

//go:embed testdata/clickable.js
var clickableScript string

const (
	leastReachedPercent = 99
	// mostOfAKind keeps a long menu or table from outweighing the things that are rare.
	mostOfAKind = 3
)

var tenPages = map[string]string{
	"django": `/admin/ /admin/auth/ /admin/auth/user/ /admin/auth/user/?is_staff__exact=1 /admin/auth/user/add/
		/admin/auth/user/1/change/ /admin/auth/user/1/history/ /admin/auth/group/ /admin/auth/group/add/ /admin/password_change/`,
	"evershop": `/ /cart /account /admin /admin/products /admin/products/new /admin/categories /admin/customers
		/admin/coupon/new /admin/setting/store`,
	"gitea": `/ /issues /explore/repos /repo/create /user/settings /-/admin /operator/notes /operator/notes/issues/new
		/operator/notes/settings /operator/notes/_new/main`,
	"jupyterlab": `/lab/workspaces/a /lab/workspaces/b/tree/sums.ipynb /lab/workspaces/c/tree/rainfall.csv
		/lab/workspaces/d/tree/week1.txt /lab/workspaces/e/tree/service.env /lab/workspaces/f/tree/surveys
		/lab/workspaces/g/tree/surveys/spring.md /doc/workspaces/h /doc/workspaces/i/tree/sums.ipynb /doc/workspaces/j/tree/week2.txt`,
	"phpmyadmin": `/ /?route=/server/databases /?route=/server/privileges /?route=/database/structure&db=library
		/?route=/database/sql&db=library /?route=/database/export&db=library /?route=/sql&db=library&table=books
		/?route=/table/structure&db=library&table=books /?route=/table/search&db=library&table=books
		/?route=/table/change&db=library&table=books`,
	"wordpress": `/wp-admin/ /wp-admin/edit.php /wp-admin/post-new.php /wp-admin/upload.php /wp-admin/edit-comments.php
		/wp-admin/themes.php /wp-admin/plugins.php /wp-admin/profile.php /wp-admin/options-general.php /wp-admin/edit-tags.php`,
}

// clickable is a visible thing that responds to a click. Its Kind is its tag and first class, and its parent's.
type clickable struct {
	Kind string
	// First are its words when it was met, and Words those that it has now.
	First, Words  string
	Reached, Gone bool
}

func (c clickable) key() string { return c.Kind + " " + c.First }

// survey points, through the tools, at the things on an application's pages, and notes what the pointer came to.
type survey struct {
	t   *testing.T
	m   *model.Model
	tab harness.Tab
	// reached has an entry for each thing that counts, and met the number of those of each kind.
	reached map[string]bool
	met     map[string]int
}

func TestWhatRespondsToAClickCanBeReached(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(tenPages)) {
		t.Run(name, func(t *testing.T) {
			d, app := lend(t, name)
			must(t, d.Set("limits.max_actions_per_session", 10_000))
			if name == "gitea" {
				_, _, err := app.GiteaAPI("POST", "/user/repos", harness.Object{"name": "notes", "auto_init": true})
				must(t, err)
			}
			surveyPages(t, d, app, strings.Fields(tenPages[name]))
		})
	}
}

func surveyPages(t *testing.T, d desk, app *apps.App, paths []string) {
	s := survey{t: t, reached: map[string]bool{}, met: map[string]int{}}
	for at, path := range paths {
		address := app.URL + path
		earlier, err := d.Browser.Tabs()
		must(t, err)
		s.m = model.Open(t, d.client, address)
		s.m.Call("wait", harness.Object{"for": "load", "timeout_s": 30})
		s.tab = d.serverTab(t, app.URL, earlier...)
		if strings.Contains(path, "/workspaces/") {
			s.awaitWorkspace()
		}
		before := len(s.reached)
		s.surveyPage()
		t.Logf("page %d, %s: %d new things; missed %v", at+1, path, len(s.reached)-before, s.missing())
		s.m.Call("close_tab", nil)
	}
	var missed []string
	for key, isReached := range s.reached {
		if !isReached {
			missed = append(missed, key)
		}
	}
	t.Logf("%d of %d reached; missed: %q", len(s.reached)-len(missed), len(s.reached), missed)
	if len(s.reached) < len(paths) || 100*len(missed) > (100-leastReachedPercent)*len(s.reached) {
		t.Errorf("fewer than %d%% were reached", leastReachedPercent)
	}
}

// awaitWorkspace returns once JupyterLab has drawn its first document.
func (s *survey) awaitWorkspace() {
	s.m.Call("wait", harness.Object{"for": "text", "value": "Help", "timeout_s": 45})
	must(s.t, harness.Eventually(func() error {
		isDrawn, err := s.tab.Evaluate(`!!document.querySelector('.jp-MainAreaWidget') &&
			![...document.querySelectorAll('#jupyterlab-splash,.jp-Spinner')].some((each) => each.checkVisibility())`)
		if err == nil && isDrawn != true {
			return errors.New("the workspace is still loading")
		}
		return err
	}))
}

var markedLine = regexp.MustCompile(`^ *\[(\d+)\] (.*)`)

// surveyPage tries the marks that bear a thing's words, then those words as a name, then the other marks.
func (s *survey) surveyPage() {
	var evaluated struct{ ExceptionDetails any }
	must(s.t, s.tab.Command("Runtime.evaluate", harness.Object{"expression": clickableScript, "includeCommandLineAPI": true}, &evaluated))
	if evaluated.ExceptionDetails != nil {
		s.t.Fatal(evaluated.ExceptionDetails)
	}
	lines, wanted := s.wholeTree(), s.missing()
	var worded, nameless, others []harness.Object
	uses := map[string]int{}
	for _, line := range lines {
		found := markedLine.FindStringSubmatch(line)
		if found == nil {
			continue
		}
		_, name, _ := strings.Cut(found[2], " ")
		at := slices.IndexFunc(wanted, func(c clickable) bool {
			return c.Words != "" && strings.Contains(unspaced(name), `"`+unspaced(c.Words))
		})
		switch {
		case at >= 0 && uses[wanted[at].Words] < mostOfAKind:
			uses[wanted[at].Words]++
			worded = append(worded, hoverOn(found[1]))
		case !strings.HasPrefix(name, `"`):
			nameless = append(nameless, hoverOn(found[1]))
		default:
			others = append(others, hoverOn(found[1]))
		}
	}
	s.hover(worded)
	for _, thing := range s.missing() {
		still := s.missing()
		at := slices.IndexFunc(still, func(other clickable) bool { return other.key() == thing.key() })
		if at >= 0 && still[at].Words != "" {
			s.hoverByName(still[at].Words)
		}
	}
	for batch := range slices.Chunk(append(nameless, others...), 10) {
		if len(s.missing()) > 0 {
			s.hover(batch)
		}
	}
}

// unspaced is for comparing the tree, which puts a space between two boxes, with innerText, which does not.
func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

func hoverOn(mark string) harness.Object {
	number, _ := strconv.Atoi(mark)
	return harness.Object{"tool": "hover", "mark": number}
}

func (s *survey) wholeTree() (lines []string) {
	for arguments := (harness.Object{}); ; {
		result := s.m.Call("observe", arguments)
		for _, line := range harness.At[[]any](result.Envelope, "page_content.tree") {
			lines = append(lines, fmt.Sprint(line))
		}
		cursor, hasMore := harness.Lookup(result.Envelope, "server.next_cursor")
		if !hasMore {
			return lines
		}
		arguments = harness.Object{"cursor": cursor}
	}
}

// hover goes on after a refusal. It tries that step once more, since the step before may have opened a menu over it.
func (s *survey) hover(steps []harness.Object) {
	for hasRetried := false; len(steps) > 0; {
		batch := steps[:min(len(steps), 25)]
		result := s.m.Try("run_steps", harness.Object{"steps": batch})
		done := max(1, int(harness.At[float64](result.Envelope, "server.steps.#")))
		if result.Envelope["ok"] != true && (done > 1 || !hasRetried) {
			s.leavePage()
			done--
		}
		steps, hasRetried = steps[done:], result.Envelope["ok"] != true && done == 0
	}
}

func (s *survey) leavePage() {
	must(s.t, s.tab.Command("Input.dispatchMouseEvent", harness.Object{"type": "mouseMoved", "x": -1, "y": -1}, nil))
}

func (s *survey) hoverByName(words string) {
	s.leavePage()
	result := s.m.Try("hover", harness.Object{"name": words})
	var steps []harness.Object
	for _, line := range harness.At[[]any](result.Envelope, "page_content.candidates") {
		steps = append(steps, hoverOn(markedLine.FindStringSubmatch(fmt.Sprint(line))[1]))
	}
	s.hover(steps)
}

// missing asks the page what the pointer has come to, and returns the rest.
func (s *survey) missing() []clickable {
	answer, err := s.tab.Evaluate("JSON.stringify(clickables())")
	must(s.t, err)
	var things []clickable
	must(s.t, json.Unmarshal([]byte(fmt.Sprint(answer)), &things))
	for _, thing := range things {
		wasReached, counts := s.reached[thing.key()]
		if !counts && s.met[thing.Kind] < mostOfAKind {
			s.met[thing.Kind]++
			counts = true
		}
		if counts {
			s.reached[thing.key()] = wasReached || thing.Reached
		}
	}
	return slices.DeleteFunc(things, func(thing clickable) bool {
		isReached, counts := s.reached[thing.key()]
		if counts && !isReached && thing.Gone { // The page has drawn it anew, and the new one is not followed.
			delete(s.reached, thing.key())
		}
		return isReached || !counts || thing.Gone
	})
}
