//go:build journeys

package journeys

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

// startDisplay runs an X server on a free display, and returns its name.
func startDisplay(t *testing.T) string {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp")
	announced, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(announced).ReadString('\n')
	must(t, err)
	return ":" + strings.TrimSpace(number)
}

// Each client has an application of its own, since Django's SQLite refuses two writers at once.
func TestTwoClientsShareAVisibleBrowser(t *testing.T) {
	django, gitea, display := startApp(t, "django"), startApp(t, "gitea"), startDisplay(t)
	first := newDesk(t, django.URL, gitea.URL)
	must(t, first.Browser.Kill())
	launcher, err := os.ReadFile(first.Browser.Launcher)
	must(t, err)
	visible := strings.Replace(string(launcher), "'--headless'", "", 1)
	visible = strings.Replace(visible, "exec ", "exec env DISPLAY="+display+" ", 1)
	must(t, os.WriteFile(first.Browser.Launcher, []byte(visible), 0o700))
	must(t, first.Browser.Start(apps.BrowserFlag))
	search := exec.Command("xdotool", "search", "--sync", "--onlyvisible", "--name", "Chromium")
	search.Env = append(os.Environ(), "DISPLAY="+display)
	must(t, search.Run())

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
