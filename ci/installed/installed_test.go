//go:build install

// Package installed checks what a newcomer gets from the Debian package and from a clone.
package installed

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"diwall/fakesites"
	"diwall/harness"
	"diwall/harness/model"
)

const (
	nobody = 65534
	site   = "https://account.example.invalid"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return strings.TrimSpace(string(output))
}

// sharedDir is a directory that another account can enter.
func sharedDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "dw")
	must(t, err)
	t.Cleanup(func() { must(t, harness.Eventually(func() error { return os.RemoveAll(dir) })) })
	must(t, os.Chmod(dir, 0o755))
	return dir
}

func TestFromTheDebianPackage(t *testing.T) {
	packages, _ := filepath.Glob("../../dist/*_" + runtime.GOARCH + ".deb")
	if len(packages) != 1 {
		t.Fatalf("run `make dist` first; found %v", packages)
	}
	root := sharedDir(t)
	run(t, exec.Command("dpkg", "--root", root, "--log", os.DevNull, "--force-not-root", "--install", packages[0]))
	doTheMainJob(t, filepath.Join(root, "usr", "bin", harness.Product))
}

func TestFromAClone(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	must(t, err)
	clone, prefix := t.TempDir(), sharedDir(t)
	run(t, exec.Command("git", "clone", "--quiet", "file://"+checkout, clone))
	run(t, exec.Command("make", "-C", clone, "install", "PREFIX="+prefix))
	must(t, os.RemoveAll(clone))
	doTheMainJob(t, filepath.Join(prefix, "bin", harness.Product))
}

// asNewcomer runs a command in a new home, and never as root.
func asNewcomer(home string, env []string, words ...string) *exec.Cmd {
	if os.Geteuid() == 0 {
		words = append([]string{"setpriv", fmt.Sprint("--reuid=", nobody), fmt.Sprint("--regid=", nobody), "--clear-groups"}, words...)
	}
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env = home, append(slices.Clone(env), "HOME="+home)
	return command
}

// confineBrowser puts first on PATH a Chromium that reaches only the fake sites, and keeps its sandbox.
func confineBrowser(t *testing.T, home string, sites *fakesites.Sites) (path string) {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	must(t, err)
	node, err := exec.LookPath("node")
	must(t, err)
	bin := sharedDir(t)
	script := fmt.Sprintf("#!/bin/sh\necho $$ \"$@\" >\"$HOME/browser\"\nexec %s '%s' \"$@\"\n", chromium, strings.Join(sites.BrowserFlags(), "' '"))
	must(t, os.WriteFile(filepath.Join(bin, "chromium"), []byte(script), 0o755))
	t.Cleanup(func() {
		started, _ := os.ReadFile(filepath.Join(home, "browser"))
		word, arguments, _ := strings.Cut(string(started), " ")
		if pid, err := strconv.Atoi(word); err == nil {
			_ = syscall.Kill(-pid, syscall.SIGKILL)
		}
		if arguments == "" || strings.Contains(arguments, "--no-sandbox") {
			t.Errorf("the browser's arguments were %q", arguments)
		}
	})
	return bin + ":" + filepath.Dir(node) + ":/usr/bin:/bin"
}

func doTheMainJob(t *testing.T, program string) {
	t.Helper()
	sites, err := fakesites.Start()
	must(t, err)
	defer sites.Close()
	sites.Put(site+"/notes", `<!doctype html><form method=post action=/notes><label>Note <input name=note></label></form>`)
	home := sharedDir(t)
	if os.Geteuid() == 0 {
		must(t, os.Chown(home, nobody, nobody))
	}
	path := "PATH=" + confineBrowser(t, home, sites)
	registry := "PLAYWRIGHT_GO_NPM_REGISTRY=" + run(t, exec.Command("npm", "config", "get", "registry"))
	t.Log(run(t, asNewcomer(home, []string{path, registry}, program, "setup", site, "--client", "cursor")))

	// A free port, so as to meet no browser of this machine's own user.
	port, err := harness.FreePort()
	must(t, err)
	profile := filepath.Join(home, ".config", harness.Product, "profile.json")
	written, err := os.ReadFile(profile)
	must(t, err)
	before, after, found := strings.Cut(string(written), `"headless"`)
	if !found {
		t.Fatalf("with no display, setup wrote %s", written)
	}
	must(t, os.WriteFile(profile, fmt.Appendf(nil, `%s"debug_port": %d, "headless"%s`, before, port, after), 0o600))
	t.Log(run(t, asNewcomer(home, []string{path}, program, "doctor")))

	client, err := harness.StartClient(registeredCommand(t, home), harness.ClientOptions{Revision: "2025-11-25"}, &harness.Log{})
	must(t, err)
	defer func() { must(t, client.Close()) }()
	m := model.Open(t, client, site+"/notes")
	m.Fill("Note", "installed")
	m.Call("press_key", harness.Object{"key": "Enter"})
	if changes := sites.Changes(); len(changes) != 1 || changes[0].Body != "note=installed" {
		t.Errorf("the site received %v", changes)
	}
	m.Go("https://unlisted.example.invalid/")
	if refused := m.Try("observe", nil); refused.Code() != "origin_not_allowed" {
		t.Errorf("on an unlisted site: %s", refused.Text)
	}
}

// registeredCommand starts the server as the client would, from the entry that setup wrote.
func registeredCommand(t *testing.T, home string) *exec.Cmd {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(home, ".cursor", "mcp.json"))
	must(t, err)
	var configuration any
	must(t, json.Unmarshal(text, &configuration))
	var env []string
	for name, value := range harness.At[harness.Object](configuration, "mcpServers.diwall-browser.env") {
		env = append(env, fmt.Sprint(name, "=", value))
	}
	return asNewcomer(home, env, harness.At[string](configuration, "mcpServers.diwall-browser.command"))
}
