//go:build journeys

package journeys

import (
	"fmt"
	"strings"
	"testing"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

// dataBecomes returns the check that a query on the application's own data comes to answer with the text.
func dataBecomes(t *testing.T, app *apps.App, query, want string) func() {
	return func() {
		t.Helper()
		must(t, harness.Eventually(func() error {
			got, err := app.Data(query)
			if err == nil && !strings.Contains(got, want) {
				return fmt.Errorf("%s gives %q, want %q", query, got, want)
			}
			return err
		}))
	}
}

func TestAFileIsOpenedAndEditedInJupyterLab(t *testing.T) {
	d, app := lend(t, "jupyterlab")
	d.task(t, "one setting", app.URL+"/lab", func(t *testing.T, m *model.Model) func() {
		m.Call("wait", harness.Object{"for": "text", "value": "service.env", "timeout_s": 45})
		m.Call("click", harness.Object{"name": "service.env", "count": 2})
		m.Call("fill", harness.Object{"name": "WORKERS", "replace": "WORKERS=4", "text": "WORKERS=8"})
		m.Call("press_key", harness.Object{"key": "Control+s"})
		return dataBecomes(t, app, "cat service.env", "REGION=north\nDB_PASSWORD=Tap-water-8842\nWORKERS=8")
	})
}

func TestACellIsEditedInPHPMyAdmin(t *testing.T) {
	d, app := lend(t, "phpmyadmin")
	title, err := app.Data("SELECT title FROM library.books WHERE id = 2")
	must(t, err)
	d.task(t, "a title", app.URL+"/?route=/sql&db=library&table=books", func(t *testing.T, m *model.Model) func() {
		m.Call("click", harness.Object{"name": title, "count": 2})
		m.Call("fill", harness.Object{"mark": m.Mark("textbox", title), "text": "Tides"})
		m.Call("press_key", harness.Object{"key": "Enter"})
		return dataBecomes(t, app, "SELECT title FROM library.books WHERE id = 2", "Tides")
	})
}

func TestTheBlockEditorHoldsExactlyTheTextAskedFor(t *testing.T) {
	d, app := lend(t, "wordpress")
	d.task(t, "a draft", app.URL+"/wp-admin/post-new.php", func(t *testing.T, m *model.Model) func() {
		m.Call("wait", harness.Object{"for": "text", "value": "Add title", "timeout_s": 45})
		m.Call("press_key", harness.Object{"key": "Escape"}) // A first visit is greeted by a guide.
		m.Call("fill", harness.Object{"name": "Add title", "text": "Harvest"})
		m.Call("click", harness.Object{"name": "Add default block"})
		m.Call("fill", harness.Object{"name": "Empty block", "text": "Red apples (ripe)\nand pears"})
		m.Call("fill", harness.Object{"name": "and pears", "replace": "Red", "text": "Green"})
		m.Call("fill", harness.Object{"name": "and pears", "append": true, "text": "."})
		m.Call("click", harness.Object{"name": "Save draft"})
		const query = "SELECT post_content FROM wp_posts WHERE post_title = 'Harvest'"
		return dataBecomes(t, app, query, "<p>Green apples (ripe)<br>and pears.</p>")
	})
}
