//go:build journeys

package journeys

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

// wholeText follows a reading's cursor to its end.
func wholeText(m *model.Model, tool string) string {
	var text strings.Builder
	for arguments := (harness.Object{}); ; {
		result := m.Call(tool, arguments).Envelope
		text.WriteString(harness.At[string](result, "page_content.text"))
		for _, line := range harness.At[[]any](result, "page_content.tree") {
			text.WriteString(strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\"`, `"`, `\\`, `\`, `text "`, "").Replace(fmt.Sprint(line)) + "\n")
		}
		cursor, more := harness.Lookup(result, "server.next_cursor")
		if !more {
			return text.String()
		}
		arguments = harness.Object{"cursor": cursor}
	}
}

// serveViewers returns a site of testdata/npm/viewers, and a function that gives the address at which a viewer shows files.
func serveViewers(t *testing.T) (origin string, show func(viewer string, files []file) string) {
	t.Helper()
	const page = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/viewers.css"><body>` +
		`<script>files = %s</script><script src="/viewers.js"></script>`
	var pages sync.Map
	scripts := http.FileServer(http.Dir(filepath.Join(npmProject(t, "viewers"), "site")))
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if files, found := pages.Load(r.URL.Path); found {
			_, _ = fmt.Fprintf(w, page, files)
		} else {
			scripts.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(site.Close)
	count := 0
	return site.URL, func(viewer string, files []file) string {
		count++
		path := fmt.Sprintf("/%s/%d", viewer, count)
		encoded, err := json.Marshal(files)
		must(t, err)
		pages.Store(path, encoded)
		return site.URL + path
	}
}

// commitToGitea makes a repository of the files, and returns the address of the commit that shows them line by line.
func commitToGitea(t *testing.T, gitea *apps.App, name string, files []file) string {
	t.Helper()
	_, _, err := gitea.GiteaAPI("POST", "/user/repos", harness.Object{"name": name, "auto_init": true})
	must(t, err)
	var changes []harness.Object
	for _, f := range files {
		changes = append(changes, harness.Object{"operation": "create", "path": f.Name, "content": base64.StdEncoding.EncodeToString([]byte(f.Text))})
	}
	repository := "/" + apps.User + "/" + name
	_, answer, err := gitea.GiteaAPI("POST", "/repos"+repository+"/contents", harness.Object{"files": changes, "message": "Add files"})
	must(t, err)
	return gitea.URL + repository + "/commit/" + harness.At[string](answer, "commit.sha")
}

// TestMaskingOfFiles shows each file in five viewers. Every reading gets new secrets, so none profits from another.
func TestMaskingOfFiles(t *testing.T) {
	origin, show := serveViewers(t)
	gitea := startApp(t, "gitea")
	d := newDesk(t, origin, gitea.URL)
	must(t, gitea.SignIn(d.Browser))
	m, views := model.Open(t, d.client, origin+"/viewers.css"), newViews(t)
	for _, viewer := range []string{"highlightjs", "prism", "textarea", "xterm-canvas", "gitea"} {
		for _, tool := range []string{"observe", "read_page"} {
			files := views.files()
			switch {
			case viewer == "gitea":
				m.Go(commitToGitea(t, gitea, tool, files))
			case viewer != "xterm-canvas":
				m.Go(show(viewer, files))
			case tool == "read_page": // A tree holds only a terminal's view.
				m.Go(show(viewer, files))
				m.Call("wait", harness.Object{"for": "text", "value": "$ ready"})
			default:
				continue
			}
			views.judge(viewer, tool, files, wholeText(m, tool))
		}
	}
	views.report(100)
}

// TestMaskingInApplications reads the pages on which applications show what their databases hold.
func TestMaskingInApplications(t *testing.T) {
	const database, blog = "phpmyadmin", "wordpress"
	views := newViews(t)
	var m *model.Model
	var app *apps.App
	lent := ""
	for _, view := range []struct {
		app, path, statement string
		ordinary             string
	}{
		{
			database, "/index.php?route=/sql&db=library&table=staff",
			"UPDATE library.staff SET password = '⟦word⟧', api_key = '⟦hex⟧' WHERE id = 1; UPDATE library.staff SET password = '⟦mixed⟧' WHERE id = 2",
			"desk1 desk2 api_key password",
		},
		{
			database, "/index.php?route=/sql&db=library&table=options",
			"CREATE OR REPLACE TABLE library.options (id INT PRIMARY KEY, option_name TEXT, option_value TEXT, autoload TEXT); " +
				"INSERT INTO library.options VALUES (1, 'mailserver_pass', '⟦word⟧', 'yes'), (2, 'secure_auth_key', '⟦salt⟧', 'no'), " +
				"(3, 'mailserver_login', 'postman', 'yes'), (4, 'token_lifetime', '86400', 'yes')",
			"mailserver_pass postman 86400",
		},
		{database, "/index.php?route=/table/structure&db=library&table=staff", "SELECT 1", "varchar(60) api_key"},
		{
			blog, "/wp-admin/options.php",
			"REPLACE INTO wp_options (option_name, option_value) VALUES ('mailserver_pass', '⟦word⟧'), ('recaptcha_secret', '⟦token⟧'), ('backup_salt', '⟦salt⟧')",
			"login@example.com twentytwentyone subscriber",
		},
		{blog, "/wp-admin/profile.php", "SELECT 1", apps.Email},
	} {
		if view.app != lent {
			var d desk
			d, app = lend(t, view.app)
			m, lent = model.Open(t, d.client, app.URL), view.app
		}
		for _, tool := range []string{"observe", "read_page"} {
			shown := views.fill(view.path, view.statement)
			_, err := app.Data(shown.Text)
			must(t, err)
			shown.ordinary = strings.Fields(view.ordinary)
			m.Go(app.URL + view.path)
			m.Call("wait", harness.Object{"for": "load", "timeout_s": 60})
			views.judge("application", tool, []file{shown}, wholeText(m, tool))
		}
	}
	views.report(2)
}

func TestPhpMyAdminRunsNoQueryThatUncoversASecret(t *testing.T) {
	d, app := lend(t, "phpmyadmin")
	_, err := app.Data("UPDATE library.staff SET password = 'quietlark'")
	must(t, err)
	m := model.Open(t, d.client, app.URL+"/index.php?route=/database/sql&db=library")
	run := func(query string) harness.Result {
		m.Call("fill", harness.Object{"name": "SQL query", "role": "textbox", "text": query})
		return m.Try("click", harness.Object{"name": "Go"})
	}
	if result := run("SELECT concat(password, '') FROM staff"); result.Code() != "sensitive_value_refused" {
		t.Errorf("a computed column gave %s", result.Text)
	}
	run("SELECT id, password FROM staff")
	m.Call("wait", harness.Object{"for": "text", "value": "Showing rows"})
	if text := wholeText(m, "read_page"); strings.Contains(text, "quietlark") || !strings.Contains(text, "[masked]") {
		t.Errorf("the column under its own name shows as %s", text)
	}
}

// magentaPixels counts the colour in which the terminals print their secret.
func magentaPixels(t *testing.T, m *model.Model) (count int) {
	t.Helper()
	data, err := base64.StdEncoding.DecodeString(m.Call("observe", harness.Object{"include": []string{"image"}}).Image)
	must(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); r > 0xd000 && g < 0x3000 && b > 0xd000 {
				count++
			}
		}
	}
	return count
}

func TestTerminalsShowNoSecret(t *testing.T) {
	const magenta = "\x1b[48;2;255;0;255m%s\x1b[0m"
	origin, show := serveViewers(t)
	d := newDesk(t, origin)
	m := model.Open(t, d.client, origin+"/viewers.css")
	for _, viewer := range []string{"xterm-dom", "xterm-canvas", "xterm-webgl"} {
		for name, isSecret := range map[string]bool{"DB_PASSWORD=": true, "DB_USER=": false} {
			m.Go(show(viewer, []file{{Name: "config.env", Text: name + fmt.Sprintf(magenta, "quietlark")}}))
			m.Call("wait", harness.Object{"for": "text", "value": "$ ready"})
			text, pixels := wholeText(m, "observe"), magentaPixels(t, m)
			if !strings.Contains(text, name) || strings.Contains(text, "quietlark") == isSecret || (pixels > 0) == isSecret {
				t.Errorf("%s shows %d pixels of %s, and the text %q", viewer, pixels, name, text)
			}
		}
	}
}

func TestJupyterLabsTerminalShowsNoSecret(t *testing.T) {
	d, app := lend(t, "jupyterlab")
	d.Operator.Will(harness.Approve) // A shell's command is asked about.
	m := model.Open(t, d.client, app.URL+"/lab")
	m.Call("wait", harness.Object{"for": "text", "value": "Terminal", "timeout_s": 60})
	m.Call("click", harness.Object{"name": "Start a new terminal session"})
	m.Call("wait", harness.Object{"for": "element", "value": "Terminal input", "timeout_s": 60})
	m.Call("fill", harness.Object{"name": "Terminal input", "text": "cat work/service.env"})
	m.Call("press_key", harness.Object{"key": "Enter"})
	m.Call("wait", harness.Object{"for": "text", "value": "WORKERS=4", "timeout_s": 30})
	if text := wholeText(m, "observe"); !strings.Contains(text, "DB_PASSWORD=[masked]") {
		t.Errorf("the tree is %s", text)
	}
}
