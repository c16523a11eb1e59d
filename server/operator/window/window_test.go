package window

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"diwall/server/operator/wire"
)

var discovery = wire.Prompt{
	Title: "Diwall", Text: "Le modèle veut lire <b>ce site</b>", Timeout: time.Minute,
	Choices: []wire.Choice{{ID: wire.Refuse, Label: "Refuser"}, {ID: wire.Session, Label: "Cette séance"}, {ID: wire.Add, Label: "Ajouter à la liste"}},
}

// startDisplay starts an X server of the test's own, and sets a locale that is not installed.
func startDisplay(t *testing.T) {
	t.Helper()
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "800x600x24")
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	output, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		t.Fatalf("%v; run make deps", err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	home := t.TempDir()
	for name, value := range map[string]string{
		"DISPLAY": ":" + strings.TrimSpace(number), "WAYLAND_DISPLAY": "", "LC_ALL": "xx_XX", "HOME": home, "XDG_RUNTIME_DIR": home,
		"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1",
	} {
		t.Setenv(name, value)
	}
}

func installed(t *testing.T, name string, dialect dialect) Program {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("%v; run make deps", err)
	}
	return Program{name, path, dialect}
}

func TestRealWindows(t *testing.T) {
	startDisplay(t)
	realZenity, realKdialog := installed(t, "zenity", zenity{}), installed(t, "kdialog", kdialog{})
	// Without --default-cancel every zenity behaves as 4.0.0 does with it.
	zenity400 := installed(t, "zenity", zenityWithoutDefault{})
	handOver := wire.Prompt{Title: "Diwall", Text: "À vous", Choices: []wire.Choice{{ID: wire.GiveBack, Label: "Rendre"}}}
	for _, row := range []struct {
		program    Program
		prompt     wire.Prompt
		keys, want string
	}{
		{realZenity, discovery, "Return", wire.Refuse},
		{realZenity, discovery, "Escape", wire.Refuse},
		{realZenity, discovery, "Tab Return", wire.Add},
		{realZenity, discovery, "Left Return", wire.Session},
		{realZenity, handOver, "Return", wire.GiveBack},
		{zenity400, discovery, "Return", wire.Refuse},
		{zenity400, discovery, "Escape", wire.Refuse},
		{zenity400, discovery, "Left Left Return", wire.Add},
		{realKdialog, discovery, "Return", wire.Refuse},
		{realKdialog, discovery, "Down Escape", wire.Refuse},
		{realKdialog, discovery, "Down Return", wire.Session},
		{realKdialog, discovery, "Down Down Return", wire.Add},
		{realKdialog, handOver, "Return", wire.GiveBack},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		keys := strings.Fields("search --sync --onlyvisible --name ^Diwall windowfocus --sync sleep 0.3 key --window 0 --delay 60 " + row.keys)
		hand := exec.CommandContext(ctx, "xdotool", keys...)
		hand.Stderr = os.Stderr
		if err := hand.Start(); err != nil {
			t.Fatalf("%v; run make deps", err)
		}
		if got, err := row.program.show(ctx, row.prompt); got != row.want {
			t.Errorf("%s, %s: %q, %v; want %s", row.program.Name, row.keys, got, err, row.want)
		}
		_ = hand.Wait()
		cancel()
	}
	t.Setenv("DISPLAY", "")
	for _, program := range []Program{realZenity, realKdialog} {
		if _, err := program.show(t.Context(), discovery); !errors.Is(err, ErrUnavailable) {
			t.Errorf("%s without a display: %v", program.Name, err)
		}
	}
}

func TestZenity400IsRecognised(t *testing.T) {
	for version, want := range map[string]dialect{"4.0.0": zenityWithoutDefault{}, "4.0.1": zenity{}, "3.44.0": zenity{}} {
		path := t.TempDir() + "/zenity"
		if err := os.WriteFile(path, []byte("\x7fELF\x00"+version+"\x00"), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := zenityDialect(path); got != want {
			t.Errorf("%s: %T", version, got)
		}
	}
}

func TestKdialogGetsNoMarkupFromAPage(t *testing.T) {
	prompt := discovery
	prompt.Text = "a\n<img src=x>\\n&"
	if got := (kdialog{}).arguments(prompt); !slices.Contains(got, `<qt><p align="left">a<br>&lt;img src=x&gt;&#92;n&amp;</p></qt>`) {
		t.Errorf("got %q", got)
	}
}

func TestOsascriptOutcomes(t *testing.T) {
	for result, want := range map[outcome]string{
		{0, "Cette séance", ""}:                           wire.Session,
		{1, "", "execution error: User canceled. (-128)"}: wire.Refuse,
		{1, "", "No user interaction allowed. (-1713)"}:   "",
		{0, "", ""}: "",
	} {
		if got, err := (osascript{}).choice(discovery, result); got != want || (err != nil) != (want == "") {
			t.Errorf("%+v: %q, %v", result, got, err)
		}
	}
}
