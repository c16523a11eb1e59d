package apps

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
)

const giteaSettings = `[security]
INSTALL_LOCK = true
[database]
DB_TYPE = sqlite3
[server]
ROOT_URL = %s/
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %d
OFFLINE_MODE = true
DISABLE_SSH = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
`

// startGitea runs the gitea on PATH, or else the installed one. Data takes a path of its API, and returns JSON.
func startGitea(a *App) error {
	program, err := exec.LookPath("gitea")
	if err != nil {
		program = installed("gitea", "bin", "gitea")
	}
	a.env = append(a.env, "PATH="+filepath.Dir(program)+":/usr/bin:/bin")
	a.signIns = []signIn{{"/user/login", User}}
	a.Data = func(path string) (string, error) {
		_, answer, err := a.GiteaAPI(http.MethodGet, path, nil)
		text, encodingErr := json.Marshal(answer)
		return string(text), errors.Join(err, encodingErr)
	}
	gitea := func(words ...string) []string {
		return append([]string{program, "--work-path", a.dir, "--config", a.path("app.ini")}, words...)
	}
	if err := errors.Join(a.leaveRoot(), a.write("app.template", fmt.Sprintf(giteaSettings, a.URL, a.port))); err != nil {
		return err
	}
	// Gitea writes to its settings, so the account that runs it makes the file.
	err = a.runAll([]string{"cp", "app.template", "app.ini"}, gitea("migrate"), gitea("admin", "user", "create", "--admin",
		"--must-change-password=false", "--username", User, "--password", Password, "--email", Email))
	if err != nil {
		return err
	}
	return a.serve(gitea("web")...)
}

// GiteaAPI calls a path below /api/v1 as the administrator, and returns the status and the decoded answer.
func (a *App) GiteaAPI(method, path string, body any) (status int, answer any, err error) {
	return a.exchange(method, "/api/v1"+path, body, direct, func(request *http.Request) { request.SetBasicAuth(User, Password) })
}

// exchange sends JSON and reads JSON. body may be nil.
func (a *App) exchange(method, path string, body any, client *http.Client, prepare func(*http.Request)) (int, any, error) {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return 0, nil, err
		}
	}
	request, err := http.NewRequest(method, a.URL+path, &encoded)
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	prepare(request)
	response, err := client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	var answer any
	if response.StatusCode != http.StatusNoContent {
		err = json.NewDecoder(response.Body).Decode(&answer)
	}
	return response.StatusCode, answer, err
}
