package desktop

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain prints what the package finds when the test binary is started as a server would be.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "environ" {
		_, _ = os.Stdout.WriteString(strings.Join(Environ(), "\n"))
		return
	}
	m.Run()
}

// newSession returns a home that is also the run-time directory, with a socket of each name that listens.
func newSession(t *testing.T, sockets ...string) string {
	t.Helper()
	home, err := os.MkdirTemp("", "ds")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	for _, name := range sockets {
		listener, err := net.Listen("unix", filepath.Join(home, name))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = listener.Close() })
	}
	return home
}

// foundBy starts a program with the variables of an entry, from a client that has its own. ~ stands for the home.
func foundBy(t *testing.T, home, client, entry string) variables {
	t.Helper()
	words := func(text string) []string { return strings.Fields(strings.ReplaceAll(text, "~", home)) }
	arguments := append([]string{"-c", `/usr/bin/env -i "$@" "$0" environ; exit`, os.Args[0]}, words("HOME=~ PATH=~ "+entry)...)
	command := exec.CommandContext(t.Context(), "/bin/sh", arguments...)
	command.Env = words(client)
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return parse(strings.Fields(strings.ReplaceAll(string(output), home, "~")))
}

func expect(t *testing.T, got variables, want string) {
	t.Helper()
	for name, value := range parse(strings.Fields(want)) {
		if got[name] != value {
			t.Errorf("%s is %q, not %q", name, got[name], value)
		}
	}
}

const (
	yesterday = "WAYLAND_DISPLAY=wayland-0 DBUS_SESSION_BUS_ADDRESS=unix:path=~/gone XDG_RUNTIME_DIR=~"
	today     = "WAYLAND_DISPLAY=~/screen DBUS_SESSION_BUS_ADDRESS=unix:path=~/session,guid=1 XDG_CURRENT_DESKTOP=KDE KDE_SESSION_VERSION=6"
)

func TestTheClientsSessionReplacesOneThatIsGone(t *testing.T) {
	home := newSession(t, "screen", "session")
	expect(t, foundBy(t, home, "HOME=~ "+today, yesterday), today)
	expect(t, foundBy(t, home, "HOME=~ "+today, ""), today)
}

func TestTheSessionOfAnotherHomeIsNotTaken(t *testing.T) {
	expect(t, foundBy(t, newSession(t, "screen", "session"), "HOME=/elsewhere "+today, ""), "WAYLAND_DISPLAY= XDG_CURRENT_DESKTOP=")
}

func TestTheServiceManagerKnowsTheLatestLogin(t *testing.T) {
	home := newSession(t, "screen", "session", "systemd")
	standIn := "#!/bin/sh\nprintf '%s\\n' " + strings.ReplaceAll("HOME=~ "+today, "~", home)
	if err := os.WriteFile(filepath.Join(home, "systemctl"), []byte(standIn), 0o700); err != nil {
		t.Fatal(err)
	}
	expect(t, foundBy(t, home, "HOME=/elsewhere", yesterday), today)
}

func TestTheUsualSocketsAreTheLastResort(t *testing.T) {
	found := foundBy(t, newSession(t, "wayland-1", "bus"), "HOME=/elsewhere", yesterday)
	expect(t, found, "WAYLAND_DISPLAY=wayland-1 DBUS_SESSION_BUS_ADDRESS=unix:path=~/bus")
}
