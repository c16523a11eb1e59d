//go:build soak

// Package soak puts the server through long use and through what a desktop does to it. It needs Linux.
package soak

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"diwall/fakesites"
	"diwall/harness"
)

const site = "https://account.example.invalid"

// notePage posts each note to an address that names the page, so the ledger shows which tab sent what, and how often.
const notePage = `<!doctype html><title>Notes</title>
<form onsubmit="fetch(location.pathname + '/notes', {method: 'POST', body: note.value}).then((r) => r.text()).then(() => saved.textContent = note.value); return false">
<label>Note <input id=note></label> <button>Save</button></form><p id=saved></p>`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newWorld starts the server through wrapper, if one is given.
func newWorld(t *testing.T, wrapper ...string) *harness.World {
	t.Helper()
	server, err := filepath.Abs(cmp.Or(os.Getenv("DIWALL_SERVER"), "../../bin/"+harness.Product))
	must(t, err)
	station, err := harness.NewStation()
	must(t, err)
	t.Cleanup(func() { must(t, station.Close()) })
	world, err := station.NewWorld(append(wrapper, server))
	must(t, err)
	t.Cleanup(func() {
		if trace := world.Trace.String(); t.Failed() {
			t.Log(trace[max(0, len(trace)-6000):])
		}
		must(t, world.Close())
	})
	must(t, world.Set("allowed_origins", []string{site}))
	must(t, world.Set("limits", harness.Object{"min_action_delay_ms": 0, "max_actions_per_session": 100000, "max_pages_per_session": 100000}))
	return world
}

// onPortAndPipe runs a trial on a browser that the operator started, and on one that the server starts with no port.
func onPortAndPipe(t *testing.T, trial func(*testing.T, *harness.World)) {
	t.Run("port", func(t *testing.T) { trial(t, newWorld(t)) })
	t.Run("pipe", func(t *testing.T) { trial(t, newPipeWorld(t)) })
}

func newPipeWorld(t *testing.T) *harness.World {
	world := newWorld(t)
	must(t, world.Browser.Kill())
	must(t, world.Set("browser", harness.Object{"family": "chromium", "headless": true}))
	world.Browser.Sockets = filepath.Join(world.RunDir(), "browser-*")
	t.Cleanup(func() { world.Browser.Sockets = "" })
	return world
}

// fewer returns short in place of count under -short.
func fewer(count, short int) int {
	if testing.Short() {
		return short
	}
	return count
}

// kibibytes reads a line of a process's status, such as VmRSS.
func kibibytes(pid int, name string) (size int) {
	_, rest, _ := strings.Cut(proc(pid, "status"), name+":")
	_, _ = fmt.Sscan(rest, &size)
	return size
}

func startServer(t *testing.T, world *harness.World) *harness.Client {
	t.Helper()
	client, err := world.StartServer()
	must(t, err)
	return client
}

func putPage(world *harness.World, name string) string {
	world.Sites.Put(site+"/"+name, notePage)
	return site + "/" + name
}

// notes returns the address that received each note, and fails on one that came twice.
func notes(t *testing.T, world *harness.World) map[string]string {
	t.Helper()
	received := map[string]string{}
	for _, request := range world.AccountFor(func(request fakesites.Request) bool { return strings.HasSuffix(request.Address, "/notes") }) {
		if _, again := received[request.Body]; again {
			t.Errorf("the note %q was sent twice", request.Body)
		}
		received[request.Body] = request.Address
	}
	return received
}

func proc(pid int, name string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return string(text)
}

// children returns the server's child processes whose command line holds word.
func children(server int, word string) []int {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", server))
	var pids []int
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(text)) {
			if pid, _ := strconv.Atoi(field); strings.Contains(proc(pid, "cmdline"), word) {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// helpers leaves out of the children the browser and its launcher, which outlive the server.
func helpers(server int, word string) []int {
	return slices.DeleteFunc(children(server, word), func(pid int) bool {
		return strings.Contains(proc(pid, "cmdline"), "--user-data-dir")
	})
}

// expectEnded waits until none of the processes runs. One that nobody has reaped has no command line.
func expectEnded(t *testing.T, pids []int) {
	t.Helper()
	must(t, harness.Eventually(func() error {
		for _, pid := range pids {
			if line := proc(pid, "cmdline"); line != "" {
				return fmt.Errorf("%q outlives its server", line)
			}
		}
		return nil
	}))
}
