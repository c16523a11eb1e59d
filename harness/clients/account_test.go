//go:build clients

package clients

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"diwall/fakesites"
	"diwall/harness"
)

const nobody = 65534

// installed is where `make clients` puts the clients and the server.
var installed = filepath.Join(os.TempDir(), "diwall-apps", "clients")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// account is a user who is not root, with a new home. Its programs get no variable but those that the test sets.
type account struct {
	t         *testing.T
	home, run string
	path      string
	display   *harness.Display
}

func newAccount(t *testing.T, sites *fakesites.Sites) *account {
	interfaces, err := net.Interfaces()
	must(t, err)
	if slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Flags&(net.FlagUp|net.FlagLoopback) == net.FlagUp }) {
		t.Fatal("a client may run only where there is no network; use make clients")
	}
	home, err := os.MkdirTemp("", "dw")
	must(t, err)
	t.Cleanup(func() { must(t, harness.Eventually(func() error { return os.RemoveAll(home) })) })
	node, err := exec.LookPath("node")
	must(t, err)
	chromium, err := exec.LookPath("chromium")
	must(t, err)
	bin := filepath.Join(home, "bin")
	a := &account{t: t, home: home, run: filepath.Join(home, "run"), path: strings.Join([]string{
		// The "=" is where Gemini CLI's own command would cut the value.
		bin, "/no=such", installed + "/bin", installed + "/node_modules/.bin", filepath.Dir(node), "/usr/bin:/bin",
	}, ":")}
	must(t, os.Mkdir(bin, 0o700))
	must(t, harness.WriteProgram(filepath.Join(bin, "chromium"), fmt.Sprintf(
		"#!/bin/sh\necho $$ >\"$HOME/browser\"\nexec %s --disable-gpu --password-store=basic '%s' \"$@\"\n",
		chromium, strings.Join(sites.BrowserFlags(), "' '"))))
	t.Cleanup(a.logOut)
	return a
}

// logIn starts a desktop whose authority file has a new name, as GNOME's does.
func (a *account) logIn() {
	var err error
	a.display, err = harness.StartDisplay(filepath.Join(a.run, ".mutter-Xwaylandauth."+rand.Text()[:6]))
	must(a.t, err)
}

func (a *account) logOut() {
	browser := filepath.Join(a.home, "browser")
	started, _ := os.ReadFile(browser)
	if pid, err := strconv.Atoi(strings.TrimSpace(string(started))); err == nil && pid > 1 {
		_ = syscall.Kill(pid, syscall.SIGTERM)
		must(a.t, harness.Eventually(func() error {
			if arguments, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); len(arguments) > 0 {
				return fmt.Errorf("the browser %d still runs", pid)
			}
			return os.Remove(browser)
		}))
	}
	if a.display != nil {
		must(a.t, a.display.Close())
	}
}

func (a *account) write(name, content string) {
	must(a.t, harness.WritePrivate(filepath.Join(a.home, name), content))
}

// command is what the user would type in a terminal of the desktop. It begins with any variables, as for env(1).
func (a *account) command(ctx context.Context, words ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "/usr/bin/env", words...)
	command.Dir, command.WaitDelay = a.home, time.Second
	command.Env = []string{
		"HOME=" + a.home, "PATH=" + a.path, "LANG=C.UTF-8", "XDG_RUNTIME_DIR=" + a.run,
		"DISPLAY=" + a.display.Name, "XAUTHORITY=" + a.display.Authority,
	}
	if os.Geteuid() == 0 {
		must(a.t, harness.Run("chown", "-Rh", fmt.Sprintf("%d:%[1]d", nobody), a.home))
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return command
}

func (a *account) do(words ...string) string {
	a.t.Helper()
	ctx, cancel := context.WithTimeout(a.t.Context(), 3*time.Minute)
	defer cancel()
	output, err := a.command(ctx, words...).CombinedOutput()
	if err != nil {
		a.t.Fatalf("%q: %v\n%s", words, err, output)
	}
	return string(output)
}

// allowNextQuestion waits for the real window in the background, and presses its Allow button.
func (a *account) allowNextQuestion() {
	const keys = "search --sync --onlyvisible --name ^Diwall windowfocus --sync sleep 1 key --window 0 --delay 100 Tab Return"
	hand := a.command(a.t.Context(), append([]string{"xdotool"}, strings.Fields(keys)...)...)
	must(a.t, hand.Start())
	a.t.Cleanup(func() { _ = hand.Wait() })
}
