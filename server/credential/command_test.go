package credential

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// newHome returns an empty home whose path is short enough for sockets, and leaves no way to the real session.
func newHome(t *testing.T) string {
	t.Helper()
	home, err := os.MkdirTemp("", "pm")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "PASSWORD_STORE_DIR"} {
		t.Setenv(name, "")
	}
	for _, name := range []string{"HOME", "XDG_RUNTIME_DIR", "XDG_DATA_HOME", "GNUPGHOME"} {
		t.Setenv(name, home)
	}
	return home
}

func fetch(ctx context.Context, key Key, argv ...string) (string, []string, error) {
	return Credential{Name: "shop", Values: map[Key]Value{key: {Command: argv}}}.Fetch(ctx, key, nil)
}

func prepare(t *testing.T, input, line string) {
	t.Helper()
	words := strings.Fields(line)
	command := exec.CommandContext(context.WithoutCancel(t.Context()), words[0], words[1:]...)
	command.Stdin, command.WaitDelay = strings.NewReader(input), time.Second
	if output, err := command.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		t.Fatalf("%s: %v; run make deps\n%s", line, err, output)
	}
}

func TestPass(t *testing.T) {
	newHome(t)
	t.Cleanup(func() { prepare(t, "", "gpgconf --kill all") })
	prepare(t, "", "gpg --batch --passphrase= --quick-generate-key me@example.invalid future-default")
	prepare(t, "", "pass init me@example.invalid")
	prepare(t, " pâss word\nlogin: me\n", "pass insert --multiline shop")
	if text, _, err := fetch(t.Context(), Password, "pass", "show", "shop"); text != " pâss word" {
		t.Errorf("got %q, %v", text, err)
	}
	if _, _, err := fetch(t.Context(), Password, "pass", "show", "absent"); !strings.Contains(fmt.Sprint(err), "exit status 1") {
		t.Error(err)
	}
}

func TestSecretToolAfterANewLogin(t *testing.T) {
	home := newHome(t)
	start := func(input string, ready string, words ...string) {
		daemon := exec.CommandContext(t.Context(), words[0], words[1:]...)
		daemon.Stdin = strings.NewReader(input)
		if err := daemon.Start(); err != nil {
			t.Fatalf("%v; run make deps", err)
		}
		t.Cleanup(func() { _ = daemon.Wait() })
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
			if exec.CommandContext(t.Context(), "sh", "-c", ready).Run() == nil {
				return
			} else if time.Now().After(deadline) {
				t.Fatalf("%s did not start", words[0])
			}
		}
	}
	bus := "unix:path=" + filepath.Join(home, "bus")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", bus)
	start("", "test -S ~/bus", "dbus-daemon", "--session", "--nofork", "--address="+bus)
	start("keyring password", "dbus-send --print-reply --dest=org.freedesktop.DBus / "+
		"org.freedesktop.DBus.GetNameOwner string:org.freedesktop.secrets",
		"gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	prepare(t, "pâss word", "secret-tool store --label=Shop site shop")

	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(home, "yesterday"))
	if text, _, err := fetch(t.Context(), Password, "secret-tool", "lookup", "site", "shop"); text != "pâss word" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestACommandGivesASeedOrACode(t *testing.T) {
	newHome(t)
	if code, _, err := fetch(t.Context(), TOTP, "printf", `234567\r\n`); code != "234567" {
		t.Errorf("got %q, %v", code, err)
	}
	code, secrets, err := fetch(t.Context(), TOTP, "echo", "otpauth://totp/a?secret="+seed)
	if !regexp.MustCompile(`^\d{6}$`).MatchString(code) || !slices.Contains(secrets, seed) || !slices.Contains(secrets, code) {
		t.Errorf("got %q, %q, %v", code, secrets, err)
	}
}

func TestACommandThatFailsSaysWhy(t *testing.T) {
	newHome(t)
	for want, argv := range map[string][]string{
		"exit status 3":       {"sh", "-c", "echo hunter2; echo hunter2 >&2; exit 3"},
		"no program on PATH":  {"echo hunter2"},
		"first line is empty": {"cat"},
		"over 64 KiB":         {"yes", "hunter2"},
		"not UTF-8":           {"printf", `hunter2\351`},
		"base32":              {"echo", "hunter2!"},
	} {
		_, _, err := fetch(t.Context(), TOTP, argv...)
		if said := fmt.Sprint(err); !strings.Contains(said, want) || strings.Contains(said, "hunter2") {
			t.Errorf("%q: %v", argv, err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, _, err := fetch(ctx, Password, "sh", "-c", "echo hunter2; sleep 3600 | cat"); !strings.Contains(fmt.Sprint(err), "did not end") {
		t.Error(err)
	}
}
