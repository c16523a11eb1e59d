package apps

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// nobody runs Gitea for root, as whom it does not run.
const nobody = 65534

// Gitea is a Gitea with SQLite that never calls out.
type Gitea struct{ *app }

// StartGitea runs the gitea on PATH, or else the one that `ci/deps journeys` installs.
func StartGitea() (Gitea, error) {
	program, err := exec.LookPath("gitea")
	if err != nil {
		program = filepath.Join(os.TempDir(), "diwall-gitea", "bin", "gitea")
	}
	a, err := newApp()
	if err != nil {
		return Gitea{}, err
	}
	gitea := func(words ...string) []string {
		return append([]string{program, "--work-path", a.dir, "--config", filepath.Join(a.dir, "app.ini")}, words...)
	}
	if err = configureGitea(a, program); err == nil {
		err = a.serve(gitea("web"), gitea("migrate"), gitea("admin", "user", "create", "--admin", "--must-change-password=false",
			"--username", User, "--password", Password, "--email", User+"@example.invalid"))
	}
	if err != nil {
		return Gitea{}, errors.Join(err, a.Close())
	}
	return Gitea{a}, nil
}

func configureGitea(a *app, program string) error {
	a.env = append(a.env, "PATH="+filepath.Dir(program)+":/usr/bin:/bin")
	var settings bytes.Buffer
	for _, section := range [][2]string{
		{"security", "INSTALL_LOCK = true"},
		{"database", "DB_TYPE = sqlite3"},
		{"server", fmt.Sprintf("ROOT_URL = %s/\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = %d\nOFFLINE_MODE = true\nDISABLE_SSH = true", a.URL, a.port)},
		{"repository", "DISABLE_MIGRATIONS = true"},
		{"cron.update_checker", "ENABLED = false"},
		{"actions", "ENABLED = false"},
	} {
		fmt.Fprintf(&settings, "[%s]\n%s\n", section[0], section[1])
	}
	file := filepath.Join(a.dir, "app.ini")
	if err := os.WriteFile(file, settings.Bytes(), 0o600); err != nil {
		return err
	}
	if os.Geteuid() != 0 {
		a.env = append(a.env, "USER="+os.Getenv("USER"))
		return nil
	}
	a.env, a.account = append(a.env, "USER=nobody"), &syscall.Credential{Uid: nobody, Gid: nobody}
	return errors.Join(os.Chown(a.dir, nobody, nobody), os.Chown(file, nobody, nobody))
}

// API calls a path below /api/v1 as the administrator, and returns the status and the decoded answer. body may be nil.
func (g Gitea) API(method, path string, body any) (status int, answer any, err error) {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return 0, nil, err
		}
	}
	request, err := http.NewRequest(method, g.URL+"/api/v1"+path, &encoded)
	if err != nil {
		return 0, nil, err
	}
	request.SetBasicAuth(User, Password)
	request.Header.Set("Content-Type", "application/json")
	response, err := direct.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusNoContent {
		err = json.NewDecoder(response.Body).Decode(&answer)
	}
	return response.StatusCode, answer, err
}
