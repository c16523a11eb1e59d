//go:build journeys

package journeys

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"diwall/harness"
	"diwall/harness/model"
)

const widgetPage = `<!doctype html><meta charset="utf-8"><title>%[1]s</title><link rel="stylesheet" href="%[1]s.css">
<p>Content</p><div id="app" style="width: 700px; height: 320px; white-space: pre-wrap"></div><script src="%[1]s.js"></script>`

// widgets is a desk with a page for each library of testdata/npm/widgets. A page's state() asks the library itself.
type widgets struct {
	desk
	origin string
}

func lendWidgets(t *testing.T) widgets {
	t.Helper()
	files := http.FileServerFS(os.DirFS(filepath.Join(npmProject(t, "widgets"), "site")))
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if filepath.Ext(r.URL.Path) != "" {
			files.ServeHTTP(w, r)
			return
		}
		_, _ = fmt.Fprintf(w, widgetPage, strings.TrimPrefix(r.URL.Path, "/"))
	}))
	t.Cleanup(site.Close)
	return widgets{newDesk(t, site.URL), site.URL}
}

// serverTab returns the browser's tab whose address starts so, other than the earlier ones.
func (d desk) serverTab(t *testing.T, address string, earlier ...harness.Tab) harness.Tab {
	t.Helper()
	tabs, err := d.Browser.Tabs()
	must(t, err)
	at := slices.IndexFunc(tabs, func(tab harness.Tab) bool {
		isEarlier := slices.ContainsFunc(earlier, func(other harness.Tab) bool { return other.ID == tab.ID })
		return !isEarlier && strings.HasPrefix(tab.URL, address)
	})
	if at < 0 {
		t.Fatalf("no tab shows %s", address)
	}
	return tabs[at]
}

// try works on one library's page. work calls holds whenever the library's state should be a certain text.
func (w widgets) try(t *testing.T, library string, work func(m *model.Model, holds func(want string))) {
	t.Helper()
	address := w.origin + "/" + library
	w.task(t, library, address, func(t *testing.T, m *model.Model) func() {
		work(m, func(want string) {
			t.Helper()
			got, err := w.serverTab(t, address).Evaluate("state()")
			must(t, err)
			if got != want {
				t.Errorf("the library holds %.300q, want %.300q", got, want)
			}
		})
		return func() {}
	})
}

// fillExactly fails on a notice too, since that says the text is not known to be exact.
func fillExactly(t *testing.T, m *model.Model, arguments harness.Object) {
	t.Helper()
	arguments["name"] = "Content"
	result := m.Try("fill", arguments)
	if result.Envelope["ok"] != true || harness.At[float64](result.Envelope, "server.notices.#") > 0 {
		t.Errorf("fill has doubts: %s", result.Text)
	}
}

func TestCodeEditorsHoldExactlyTheTextAskedFor(t *testing.T) {
	w := lendWidgets(t)
	// Brackets, quotes and indents tempt an editor to add its own, and most of the lines are never drawn.
	code := "if (a) {\n      call('é', [1,\n\t2]);\n}\n" + strings.Repeat("filler();\n", 400) + "last(\"one\");\n"
	for _, library := range []string{"monaco", "codemirror6", "codemirror5", "ace"} {
		w.try(t, library, func(m *model.Model, holds func(string)) {
			fillExactly(t, m, harness.Object{"text": code})
			holds(code)
			fillExactly(t, m, harness.Object{"replace": "[1,", "text": "[{"})
			fillExactly(t, m, harness.Object{"replace": `"one"`, "text": `"two`})
			fillExactly(t, m, harness.Object{"append": true, "text": "end("})
			holds(strings.NewReplacer("[1,", "[{", `"one"`, `"two`).Replace(code) + "end(")
			fillExactly(t, m, harness.Object{"text": ""})
			holds("")
		})
	}
}

func TestLexicalHoldsExactlyTheTextAskedFor(t *testing.T) {
	lendWidgets(t).try(t, "lexical", func(m *model.Model, holds func(string)) {
		fillExactly(t, m, harness.Object{"text": "Dear shop,\n\ntwo red cups"})
		holds("Dear shop,\n\ntwo red cups")
		fillExactly(t, m, harness.Object{"replace": "red", "text": "blue"})
		fillExactly(t, m, harness.Object{"append": true, "text": ".\nAda"})
		holds("Dear shop,\n\ntwo blue cups.\nAda")
		fillExactly(t, m, harness.Object{"text": "Cancel"})
		holds("Cancel")
	})
}

func TestWidgetLibraries(t *testing.T) {
	w := lendWidgets(t)
	w.try(t, "jquery-ui", func(m *model.Model, holds func(string)) {
		m.Call("click", harness.Object{"name": "Day"})
		m.Call("click", harness.Object{"name": "Next"})
		m.Call("click", harness.Object{"name": "14"})
		m.Call("drag", harness.Object{"name": "Apples", "to_name": "Cheese"})
		m.Call("click", harness.Object{"name": "volume", "role": "generic"})
		holds("2031-04-14 BreadCheeseApples 50")
	})
	w.try(t, "sortable", func(m *model.Model, holds func(string)) {
		m.Call("drag", harness.Object{"mark": m.Mark("generic", "Dust"), "to_mark": m.Mark("generic", "done")})
		holds("SweepMop|Dust")
	})
	w.try(t, "antd", func(m *model.Model, holds func(string)) {
		m.Call("select_option", harness.Object{"name": "From", "option": "Porto"})
		m.Call("select_option", harness.Object{"name": "To", "option": "Lisbon"})
		m.Call("fill", harness.Object{"name": "Seats", "text": "7"})
		holds(`{"from":"Porto","to":"Lisbon","seats":7}`)
	})
	w.try(t, "selects", func(m *model.Model, holds func(string)) {
		for _, list := range []string{"Chosen", "Several", "Select2", "Nice"} {
			m.Call("select_option", harness.Object{"name": list, "option": "Porto"})
		}
		m.Call("select_option", harness.Object{"name": "Several", "option": "Lisbon"})
		holds("Porto Lisbon,Porto Porto Porto; drawn: Porto PortoLisbon Porto Porto")
	})
	w.try(t, "grid", func(m *model.Model, holds func(string)) {
		m.Call("click", harness.Object{"name": "free", "within": "Room 3", "count": 2})
		m.Call("fill", harness.Object{"mark": m.Mark("textbox", ""), "text": "choir"})
		m.Call("press_key", harness.Object{"key": "Enter"})
		holds("Room 3: choir")
	})
	w.try(t, "chart", func(m *model.Model, holds func(string)) {
		m.Call("click", harness.Object{"mark": m.Mark("canvas", "600x300")})
		holds("May")
	})
}
