package operator

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"diwall/server/journal"
	"diwall/server/origin"
	"diwall/server/profile"
	"diwall/server/rundir"
)

// A desktop is an operator with a private home and a stand-in zenity.
type desktop struct {
	*Operator
	t       *testing.T
	home    string
	profile *profile.Profile

	recording sync.Mutex
	events    []string
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	d := &desktop{t: t, home: t.TempDir(), profile: profile.Default()}
	d.profile.Language = "fr"
	d.Operator = New(Options{Record: func(event journal.Event) {
		d.recording.Lock()
		defer d.recording.Unlock()
		d.events = append(d.events, strings.TrimSpace(event.Name+" "+event.Answer+event.Mode+event.Intent))
	}})
	t.Setenv("HOME", d.home)
	t.Setenv("DISPLAY", "stand-in")
	t.Setenv("PATH", d.home+":"+os.Getenv("PATH"))
	t.Setenv(profile.PathVariable, filepath.Join(d.home, "config", "profile.json"))
	_, err := profile.Create(false)
	d.must(err)
	sockets, err := rundir.Dir()
	d.must(err)
	t.Cleanup(func() {
		d.Close()
		_ = os.RemoveAll(sockets)
	})
	d.answers("exit 1")
	return d
}

func (d *desktop) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// answers sets what the stand-in does, once it has noted its arguments and process id.
func (d *desktop) answers(script string) {
	d.t.Helper()
	const preamble = "#!/bin/sh\ncd \"$HOME\"\nprintf '%s|' \"$@\" > arguments\necho $$ >> windows\n"
	d.must(os.WriteFile(filepath.Join(d.home, "zenity"), []byte(preamble+script+"\n"), 0o700))
}

func (d *desktop) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(d.home, name))
	return string(content)
}

func (d *desktop) windows() []string { return strings.Fields(d.read("windows")) }

func (d *desktop) expectEvents(want string) {
	d.t.Helper()
	d.recording.Lock()
	defer d.recording.Unlock()
	if got := strings.Join(d.events, ", "); got != want {
		d.t.Errorf("journaled %q; want %q", got, want)
	}
}

func (d *desktop) await(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("still waiting for %s", what)
		}
	}
}

func site(name string) origin.Origin {
	found, _ := origin.Of("https://" + name + ".example.invalid")
	return found
}

func later[T any](work func() T) <-chan T {
	result := make(chan T, 1)
	go func() { result <- work() }()
	return result
}
