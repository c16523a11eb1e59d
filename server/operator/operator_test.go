package operator

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"diwall/server/fault"
	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/risk"
)

func TestZenityOutcomes(t *testing.T) {
	d := newDesktop(t)
	for script, want := range map[string]Answer{
		"exit 0": Granted, "exit 1": Denied, "echo Autoriser; exit 1": Denied, "exit 5": Expired, "exit 255": Unavailable, "kill $$": Unavailable,
		"echo 'Gtk-WARNING: cannot open display: :9' >&2; exit 1": Unavailable,
		"echo 'Gtk-WARNING: no theme' >&2":                        Granted,
	} {
		d.answers(script)
		if got := d.Confirm(t.Context(), d.profile, Question{Origin: site("shop")}); got != want {
			t.Errorf("%s: %s; want %s", script, got, want)
		}
	}
	got := d.read("arguments")
	if !strings.HasPrefix(got, "--question|--no-markup|--default-cancel|--timeout=90|--title=") || !strings.HasSuffix(got, "|--cancel-label=Refuser|--ok-label=Autoriser|") {
		t.Errorf("arguments: %s", got)
	}
}

func TestNobodyToAsk(t *testing.T) {
	d := newDesktop(t)
	d.answers("exit 0")
	unattended := New(Options{NonInteractive: true})
	if unattended.Channel() != ChannelNone || unattended.Confirm(t.Context(), d.profile, Question{}) != Unavailable || d.Channel() != ChannelNative {
		t.Error("--non-interactive asked")
	}
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	if d.Channel() != ChannelNone || d.HandOver(t.Context(), d.profile, site("shop"), "sign_in") != Unavailable || len(d.windows()) > 0 {
		t.Error("a window without a display")
	}
}

func isRunning(pid string) bool {
	status, err := os.ReadFile("/proc/" + pid + "/status")
	return err == nil && !strings.Contains(string(status), "zombie")
}

func TestWindowClosesWithItsCall(t *testing.T) {
	d := newDesktop(t)
	d.answers("sleep 60")
	ctx, cancel := context.WithCancel(t.Context())
	answer := later(func() Answer { return d.Confirm(ctx, d.profile, Question{}) })
	d.await("the window", func() bool { return len(d.windows()) == 1 })
	cancel()
	if got := <-answer; got != Expired || isRunning(d.windows()[0]) {
		t.Errorf("got %s, and the window is up: %v", got, isRunning(d.windows()[0]))
	}
	d.profile.Limits.ConfirmationTimeout = 50 * time.Millisecond
	if got := d.Confirm(t.Context(), d.profile, Question{}); got != Expired {
		t.Errorf("past the timeout: %s", got)
	}
}

func TestWindowDoesNotOutliveAKilledServer(t *testing.T) {
	const role = "OPERATOR_TEST_IS_SERVER"
	if os.Getenv(role) != "" {
		New(Options{}).HandOver(t.Context(), profile.Default(), site("shop"), "other")
		return
	}
	d := newDesktop(t)
	d.answers("sleep 60")
	server := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	server.Env = append(os.Environ(), role+"=1")
	d.must(server.Start())
	d.await("the window", func() bool { return len(d.windows()) == 1 })
	d.must(server.Process.Kill())
	_ = server.Wait()
	d.await("the window to close", func() bool { return !isRunning(d.windows()[0]) })
}

func TestOneQuestionAtATime(t *testing.T) {
	d := newDesktop(t)
	d.answers("mkdir up || exit 1; sleep 0.05; rmdir up")
	var answers []<-chan Answer
	for range 4 {
		answers = append(answers, later(func() Answer { return d.Confirm(t.Context(), d.profile, Question{}) }))
	}
	for _, answer := range answers {
		if <-answer != Granted {
			t.Error("two windows were up together")
		}
	}
}

func TestDiscoveryAsksOncePerOrigin(t *testing.T) {
	for _, row := range []struct {
		script, events      string
		readOnly            bool
		admitted, forTheRun bool
	}{
		{script: "exit 1", events: "origin_decision refused"},
		{script: "exit 5", events: "origin_decision expired"},
		{script: "echo Cette séance; exit 1", events: "origin_decision session", admitted: true, forTheRun: true},
		{script: "exit 0", events: "origin_decision add", admitted: true},
		{script: "exit 0", events: "origin_decision add, origin_not_saved", readOnly: true, admitted: true, forTheRun: true},
	} {
		d := newDesktop(t)
		d.answers(row.script)
		if row.readOnly {
			d.must(os.Chmod(filepath.Join(d.home, "config", "profile.json"), 0o400))
		}
		discover := func() error { return d.Discover(t.Context(), d.profile, site("new")) }
		for _, err := range []<-chan error{later(discover), later(discover), later(discover), later(discover)} {
			if err := <-err; (err == nil) != row.admitted || err != nil && !fault.Is(err, fault.OriginNotAllowed) {
				t.Errorf("%s: %v", row.events, err)
			}
		}
		saved := strings.Contains(d.read("config/profile.json"), site("new").String())
		if len(d.windows()) != 1 || (len(d.SessionOrigins()) == 1) != row.forTheRun || saved != (row.admitted && !row.forTheRun) {
			t.Errorf("%s: windows %v, session %v, saved %v", row.events, d.windows(), d.SessionOrigins(), saved)
		}
		d.expectEvents(row.events)
	}
}

func TestAnAddedOriginThatIsRemovedStaysRemoved(t *testing.T) {
	d := newDesktop(t)
	d.answers("exit 0")
	d.must(d.Discover(t.Context(), d.profile, site("new")))
	_, err := profile.RemoveOrigin(profile.AllowedOrigins, origin.Exactly(site("new")))
	d.must(err)
	if err := d.Discover(t.Context(), d.profile, site("new")); !fault.Is(err, fault.OriginNotAllowed) {
		t.Errorf("got %v", err)
	}
}

func TestDiscoveryCountsFiveShownWindows(t *testing.T) {
	d := newDesktop(t)
	d.answers("exit 255")
	if err := d.Discover(t.Context(), d.profile, site("s0")); !fault.Is(err, fault.ConfirmationUnavailable) {
		t.Errorf("got %v", err)
	}
	d.answers("echo Cette séance; exit 1")
	for i := range 7 {
		if err := d.Discover(t.Context(), d.profile, site(fmt.Sprint("s", i))); (err == nil) != (i < 5) {
			t.Errorf("origin %d: %v", i, err)
		}
	}
	if got := d.read("arguments"); len(d.windows()) != 6 || !strings.HasSuffix(got, "|--cancel-label=Refuser|--extra-button=Cette séance|--ok-label=Ajouter à la liste|") {
		t.Errorf("%d windows, the last with %s", len(d.windows()), got)
	}
}

func TestDiscoveryWindowOutlastsOneOfItsCalls(t *testing.T) {
	d := newDesktop(t)
	d.answers("until [ -e go ]; do sleep 0.01; done")
	ctx, cancel := context.WithCancel(t.Context())
	first := later(func() error { return d.Discover(ctx, d.profile, site("new")) })
	d.await("the window", func() bool { return len(d.windows()) == 1 })
	second := later(func() error { return d.Discover(t.Context(), d.profile, site("new")) })
	d.await("both calls", func() bool {
		d.discovery.mu.Lock()
		defer d.discovery.mu.Unlock()
		return d.discovery.inquiries[site("new")].waiters == 2
	})
	cancel()
	if <-first == nil {
		t.Error("the cancelled call was admitted")
	}
	d.must(os.WriteFile(filepath.Join(d.home, "go"), nil, 0o600))
	d.must(<-second)
}

func TestRender(t *testing.T) {
	got := Question{
		Origin: site("shop"), Tool: "press_key", Key: "Enter", Method: "POST", Control: "Pay»\nSite: https://bank.invalid\u202e",
		Destination: "https://pay.example.invalid/charge", Subject: risk.Subject{Amounts: []string{"9 €", "1 €"}}, Paths: []string{"/u/a.pdf"}, Mode: policy.Default,
		Reasons: []policy.Reason{policy.ReasonLocked, policy.ReasonMode}, Categories: []string{"payment"}, Intents: []string{"Buy tea"},
	}.Render("en")
	const want = `The model wants to act in your browser.

Site: https://shop.example.invalid
Action: press the key «Enter» (press_key), the page sends a request «POST»
The page's words: «Pay' Site: https://bank.invalid»
Amounts, from the page: «9 €», «1 €»
Goes to: «https://pay.example.invalid/charge»
File: «/u/a.pdf»

Why you are asked: this looks like a payment
Why you are asked: the permission mode is default
You asked for: «Buy tea»`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestEveryLanguageHasEveryWord(t *testing.T) {
	keys := func(w *words) (all []string) {
		for _, phrases := range []map[string]string{w.gestures, w.reasons, w.handOverLeads} {
			all = append(all, slices.Sorted(maps.Keys(phrases))...)
		}
		return all
	}
	for _, language := range []string{"en", "fr", "es", "de"} {
		for field, value := range reflect.ValueOf(*wordsOf(language)).Fields() {
			if value.IsZero() {
				t.Errorf("%s lacks %s", language, field.Name)
			}
		}
		if got := keys(wordsOf(language)); !slices.Equal(got, keys(english())) {
			t.Errorf("%s has %v", language, got)
		}
	}
}
