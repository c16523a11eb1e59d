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

func TestTwoClientsShareAVisibleBrowser(t *testing.T) {
	django, display := startDjango(t), startDisplay(t)
	first := newDesk(t, django.URL)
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
	signInToDjango(model.Open(t, first.client, django.URL+"/admin/"))
	const groupsEach = 5
	t.Run("at once", func(t *testing.T) {
		for name, client := range map[string]*harness.Client{"first": first.client, "second": second} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				m := model.Open(t, client, django.URL+"/admin/auth/group/add/")
				for i := range groupsEach {
					m.Fill("Name:", fmt.Sprint(name, i))
					m.Click("button", "Save and add another")
				}
				if m.Call("observe", harness.Object{"include": []string{"image"}}).Image == "" {
					t.Error("no image came")
				}
			})
		}
	})
	djangoPrints(t, django, "*sorted(Group.objects.values_list('name', flat=True))",
		"first0 first1 first2 first3 first4 second0 second1 second2 second3 second4")()
	if tabs := model.In(t, second, nil).Call("list_tabs", nil); harness.At[float64](tabs.Envelope, "server.tabs.#") != 1 {
		t.Errorf("the second client sees %s", tabs.Text)
	}
}
