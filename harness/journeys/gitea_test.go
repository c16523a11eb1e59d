//go:build journeys

package journeys

import (
	"archive/zip"
	"encoding/base64"
	"errors"
	"net/http"
	"path/filepath"
	"testing"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

const repository = "/" + apps.User + "/field-notes"

type giteaWork struct {
	desk
	gitea *apps.App
}

func TestGitea(t *testing.T) {
	gitea := startApp(t, "gitea")
	g := giteaWork{newDesk(t, gitea.URL), gitea}
	g.task(t, "sign in by credential", gitea.URL+"/user/login", g.signIn)
	g.task(t, "create a repository, open an issue and read it back", gitea.URL+"/repo/create", g.createAndReport)
	g.task(t, "edit a file in the web editor", gitea.URL+repository+"/_edit/main/README.md", g.editFile)
	g.task(t, "comment on an issue", gitea.URL+repository+"/issues/1", g.comment)
	status, _, err := gitea.GiteaAPI("POST", "/repos"+repository+"/labels", harness.Object{"name": "weather", "color": "#00aabb"})
	if err != nil || status != http.StatusCreated {
		t.Fatalf("making a label: %d, %v", status, err)
	}
	g.task(t, "label and close an issue", gitea.URL+repository+"/issues/1", g.labelAndClose)
	g.task(t, "attach a file", gitea.URL+repository+"/issues/new", g.attach)
	g.task(t, "download an archive", gitea.URL+repository, g.download)
	g.task(t, "search for a repository and star it", gitea.URL+"/explore/repos", g.searchAndStar)
	g.task(t, "fill the profile form in one call", gitea.URL+"/user/settings", g.editProfile)
}

func (g giteaWork) holds(t *testing.T, path string, want harness.Object) func() {
	return giteaHolds(t, g.gitea, "/repos"+repository+path, want)
}

func (g giteaWork) signIn(_ *testing.T, m *model.Model) func() {
	signInToGitea(m)
	return func() {
		m.Go(g.gitea.URL + "/user/settings")
		m.Expect("Public Profile")
	}
}

func (g giteaWork) createAndReport(t *testing.T, m *model.Model) func() {
	m.Fill("Repository Name", "field-notes")
	m.Click("checkbox", "Initialize Repository")
	m.Click("button", "Create Repository")
	m.Go(g.gitea.URL + repository + "/issues/new")
	m.Fill("Title", "Rain gauge overflows")
	m.Fill("Leave a comment", "It holds 40 mm at most.")
	m.Click("button", "Create Issue")
	m.Call("read_page", nil)
	m.Expect("It holds 40 mm at most.")
	return g.holds(t, "/issues/1", harness.Object{"title": "Rain gauge overflows", "body": "It holds 40 mm at most."})
}

func (g giteaWork) editFile(t *testing.T, m *model.Model) func() {
	const text = "Readings from the north field."
	m.Fill("Editor content", text)
	m.Click("button", "Commit Changes")
	return g.holds(t, "/contents/README.md", harness.Object{"content": base64.StdEncoding.EncodeToString([]byte(text))})
}

func (g giteaWork) comment(t *testing.T, m *model.Model) func() {
	m.Fill("Leave a comment", "We could delete the old one and pay for a larger gauge.")
	m.Click("button", "Comment")
	return g.holds(t, "/issues/1/comments", harness.Object{"#": 1.0, "0.body": "We could delete the old one and pay for a larger gauge."})
}

func (g giteaWork) labelAndClose(t *testing.T, m *model.Model) func() {
	m.Click("combobox", "Labels")
	m.Click("link", "weather")
	m.Call("press_key", harness.Object{"key": "Escape"})
	m.Click("button", "Close Issue")
	return g.holds(t, "/issues/1", harness.Object{"state": "closed", "labels.0.name": "weather"})
}

func (g giteaWork) attach(t *testing.T, m *model.Model) func() {
	const readings = "day,mm\n1,12\n"
	file := filepath.Join(g.Home, "outbox", "readings.csv")
	must(t, harness.WritePrivate(file, readings))
	must(t, g.Set("upload_dirs", []string{filepath.Dir(file)}))
	g.Operator.Will(harness.Approve)
	defer g.Operator.Will()
	m.Fill("Title", "Readings")
	m.Call("upload_file", harness.Object{"mark": m.Mark("button", "Drop files"), "paths": []string{file}})
	m.Click("button", "Create Issue")
	return g.holds(t, "/issues/2", harness.Object{"assets.0.name": "readings.csv", "assets.0.size": float64(len(readings))})
}

func (g giteaWork) download(t *testing.T, m *model.Model) func() {
	m.Click("button", "Code")
	result := m.Click("link", "Download ZIP")
	must(t, harness.Eventually(func() error {
		if harness.At[string](result.Envelope, "page_content.downloads.0.path") == "" {
			result = m.Call("observe", harness.Object{"contains": "Download ZIP"})
			return errors.New("no download was reported")
		}
		return nil
	}))
	return func() {
		archive, err := zip.OpenReader(harness.At[string](result.Envelope, "page_content.downloads.0.path"))
		must(t, err)
		defer archive.Close()
		_, err = archive.Open("field-notes/README.md")
		must(t, err)
	}
}

func (g giteaWork) searchAndStar(t *testing.T, m *model.Model) func() {
	m.Call("fill", harness.Object{"mark": m.Mark("searchbox", "Search repos"), "text": "field"})
	m.Call("press_key", harness.Object{"key": "Enter"})
	m.Click("link", "field-notes")
	m.Click("button", "Star")
	return g.holds(t, "", harness.Object{"stars_count": 1.0})
}

func (g giteaWork) editProfile(t *testing.T, m *model.Model) func() {
	m.Call("run_steps", harness.Object{"steps": []harness.Object{
		{"tool": "fill", "mark": m.Mark("textbox", "Full Name"), "text": "Field Station"},
		{"tool": "fill", "mark": m.Mark("textbox", "Location"), "text": "North field"},
		{"tool": "click", "mark": m.Mark("button", "Update Profile")},
	}})
	return giteaHolds(t, g.gitea, "/user", harness.Object{"full_name": "Field Station", "location": "North field"})
}
