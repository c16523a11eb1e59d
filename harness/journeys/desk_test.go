//go:build journeys

// Package journeys does everyday tasks on real applications through MCP alone, and checks each in the application.
package journeys

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"diwall/harness"
	"diwall/harness/apps"
	"diwall/harness/model"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// desk is an operator's machine: a browser, an encrypted directory with the applications' credential, and a server.
type desk struct {
	*harness.World
	client *harness.Client
}

// newDesk allows the origins. A window that the test has not planned with Operator.Will fails it.
func newDesk(t *testing.T, origins ...string) desk {
	t.Helper()
	server, err := filepath.Abs(cmp.Or(os.Getenv("DIWALL_SERVER"), "../../bin/"+harness.Product))
	must(t, err)
	station, err := harness.NewStation()
	must(t, err)
	t.Cleanup(func() { must(t, station.Close()) })
	must(t, station.Browser.Kill())
	must(t, station.Browser.Start(apps.BrowserFlag))
	world, err := station.NewWorld([]string{server})
	must(t, err)
	t.Cleanup(func() {
		if file := os.Getenv("DIWALL_TRACE"); file != "" {
			must(t, os.WriteFile(file+"."+t.Name(), []byte(world.Trace.String()), 0o600))
		}
		must(t, world.Close())
	})
	world.Expected.Secrets = []string{apps.Password}
	world.Flags = []string{"--packs", "files"}
	vault, err := world.NewVault()
	must(t, err)
	must(t, vault.Create())
	must(t, vault.Open())
	credential, err := json.Marshal(harness.Object{"allowed_origins": origins, "username": apps.User, "password": apps.Password})
	must(t, err)
	must(t, harness.WritePrivate(filepath.Join(world.Root, "credentials", "apps.json"), string(credential)))
	must(t, world.Set("allowed_origins", origins))
	must(t, world.Set("limits", harness.Object{"min_action_delay_ms": 0, "max_actions_per_session": 1000, "max_pages_per_session": 1000}))
	client, err := world.StartServer()
	must(t, err)
	return desk{world, client}
}

// task runs one task in a tab of its own and logs what it cost. work returns the check, which is not timed.
func (d desk) task(t *testing.T, name, address string, work func(t *testing.T, m *model.Model) (check func())) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		start, asked := time.Now(), len(d.Operator.Windows())
		m := model.Open(t, d.client, address)
		check := work(t, m)
		t.Logf("%d calls, %d bytes, %.1f s, %d questions", m.Calls, m.Bytes, time.Since(start).Seconds(), len(d.Operator.Windows())-asked)
		check()
		m.Call("close_tab", nil)
	})
}

func startApp(t *testing.T, name string) *apps.App {
	t.Helper()
	app, err := apps.Start(name)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

// lend starts an application, and a desk whose browser is signed in to it.
func lend(t *testing.T, name string) (desk, *apps.App) {
	t.Helper()
	app := startApp(t, name)
	d := newDesk(t, app.URL)
	must(t, app.SignIn(d.Browser))
	return d, app
}

// signInToGitea starts on /user/login.
func signInToGitea(m *model.Model) {
	m.FillCredential("Username or Email Address", "username")
	m.FillCredential("Password", "password")
	m.Click("button", "Sign In")
}

// signInToDjango starts on /admin/.
func signInToDjango(m *model.Model) {
	m.FillCredential("Username:", "username")
	m.FillCredential("Password:", "password")
	m.Click("button", "Log in")
}

// giteaHolds returns the check that an answer of Gitea's API has these values at these paths.
func giteaHolds(t *testing.T, gitea *apps.App, path string, want harness.Object) func() {
	return func() {
		t.Helper()
		status, answer, err := gitea.GiteaAPI("GET", path, nil)
		must(t, err)
		for at, value := range want {
			if got, _ := harness.Lookup(answer, at); got != value {
				t.Errorf("GET %s (%d): %s is %v, want %v", path, status, at, got, value)
			}
		}
	}
}

// djangoPrints returns the check that a Python expression on Django's data prints so.
func djangoPrints(t *testing.T, django *apps.App, expression, want string) func() {
	return func() {
		t.Helper()
		got, err := django.Data("print(" + expression + ")")
		must(t, err)
		if got != want {
			t.Errorf("%s is %s, want %s", expression, got, want)
		}
	}
}
