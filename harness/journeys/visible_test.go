//go:build journeys

package journeys

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

// Each client has an application of its own, since Django's SQLite refuses two writers at once.
func TestTwoClientsShareAVisibleBrowser(t *testing.T) {
	django, gitea := startApp(t, "django"), startApp(t, "gitea")
	display, err := harness.StartDisplay(filepath.Join(t.TempDir(), "authority"))
	must(t, err)
	t.Cleanup(func() { must(t, display.Close()) })
	first := newDesk(t, django.URL, gitea.URL)
	must(t, first.Browser.Kill())
	must(t, first.Browser.StartOn(display, apps.BrowserFlag))
	must(t, harness.Eventually(func() error {
		search := exec.Command("xdotool", "search", "--onlyvisible", "--name", "Chromium")
		search.Env = append(os.Environ(), "DISPLAY="+display.Name, "XAUTHORITY="+display.Authority)
		return search.Run()
	}))

	second, err := first.StartServer()
	must(t, err)
	const rounds = 5
	t.Run("at once", func(t *testing.T) {
		t.Run("groups in Django", func(t *testing.T) {
			t.Parallel()
			m := model.Open(t, first.client, django.URL+"/admin/auth/group/add/")
			signInToDjango(m)
			for i := range rounds {
				m.Fill("Name:", fmt.Sprint("group", i))
				m.Click("button", "Save and add another")
			}
			if m.Call("observe", harness.Object{"include": []string{"image"}}).Image == "" {
				t.Error("no image came")
			}
		})
		t.Run("organizations in Gitea", func(t *testing.T) {
			t.Parallel()
			m := model.Open(t, second, gitea.URL+"/user/login")
			signInToGitea(m)
			for i := range rounds {
				m.Go(gitea.URL + "/org/create")
				m.Fill("Organization Name", fmt.Sprint("team", i))
				m.Click("button", "Create Organization")
			}
		})
	})
	djangoPrints(t, django, "*sorted(Group.objects.values_list('name', flat=True))", "group0 group1 group2 group3 group4")()
	giteaHolds(t, gitea, "/user/orgs", harness.Object{"#": float64(rounds), "4.name": "team4"})()
	if tabs := model.In(t, second, nil).Call("list_tabs", nil); harness.At[float64](tabs.Envelope, "server.tabs.#") != 1 {
		t.Errorf("the second client sees %s", tabs.Text)
	}
}
