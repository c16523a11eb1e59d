//go:build soak

package soak

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"diwall/harness"
	"diwall/harness/model"
)

const (
	clients = 4
	// A round is 50 actions: a new tab, a navigation, and 24 notes of two actions each.
	actionsPerRound = 50
	notesPerRound   = 24
	// A server pools its relays to the driver. How many it has made depends on when its first gesture came.
	relay, mostRelays = "input.(*relay).serve", 4
)

func playRound(t *testing.T, client *harness.Client, name string, round int) {
	m := model.Open(t, client, site+"/"+name)
	m.Call("navigate", harness.Object{"history": "reload"})
	for i := range notesPerRound {
		m.Fill("Note", fmt.Sprintf("%s round %d note %d", name, round, i))
		m.Click("button", "Save")
	}
	m.Call("observe", nil)
	m.Expect(fmt.Sprintf("%s round %d", name, round))
	m.Call("close_tab", nil)
}

// footprint is what servers and their helper processes hold.
type footprint struct{ kibibytes, files, processes int }

func measure(servers map[string]*harness.Client) (held footprint) {
	for _, server := range servers {
		for _, pid := range slices.Concat(helpers(server.PID(), ""), children(server.PID(), launcher), []int{server.PID()}) {
			files, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
			held = footprint{held.kibibytes + kibibytes(pid, "VmRSS"), held.files + len(files), held.processes + 1}
		}
	}
	return held
}

// goroutines ends a server with SIGQUIT, on which Go lists them, and counts the server's own by the function that began them.
func goroutines(t *testing.T, server *harness.Client) map[string]int {
	t.Helper()
	left := helpers(server.PID(), "")
	must(t, syscall.Kill(server.PID(), syscall.SIGQUIT))
	expectEnded(t, append(left, server.PID()))
	server.Kill()
	counts := map[string]int{}
	for stack := range strings.SplitSeq(server.Stderr.String(), "\n\n") {
		_, creator, _ := strings.Cut(stack, "\ncreated by ")
		creator, _, _ = strings.Cut(creator, " ")
		if strings.Contains(stack, relay) {
			creator = relay
		}
		if strings.HasPrefix(stack, "goroutine ") && creator != "" && !strings.HasPrefix(creator, "runtime.") {
			counts[creator]++
		}
	}
	return counts
}

func TestTenThousandActionsFromFourClients(t *testing.T) { onPortAndPipe(t, endure) }

func endure(t *testing.T, world *harness.World) {
	warmRounds, allRounds := fewer(1000/clients/actionsPerRound, 1), fewer(10000/clients/actionsPerRound, 2)
	servers := map[string]*harness.Client{}
	for i := range clients {
		name := fmt.Sprint("client", i)
		putPage(world, name)
		servers[name] = startServer(t, world)
	}
	play := func(from, to int) footprint {
		if !t.Run(fmt.Sprint("to action ", to*clients*actionsPerRound), func(t *testing.T) {
			for name, server := range servers {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					for round := from; round < to; round++ {
						playRound(t, server, name, round)
					}
				})
			}
		}) {
			t.FailNow()
		}
		return measure(servers)
	}
	start := time.Now()
	early, late := play(0, warmRounds), play(warmRounds, allRounds)
	t.Logf("%.0f s; once warm: %+v; at the end: %+v", time.Since(start).Seconds(), early, late)
	if late.kibibytes*10 > early.kibibytes*11 || late.files > early.files || late.processes > early.processes {
		t.Error("the servers hold more than they did once warm")
	}

	received := notes(t, world)
	if want := clients * allRounds * notesPerRound; len(received) != want {
		t.Errorf("the site received %d notes, want %d", len(received), want)
	}
	for note, address := range received {
		if name, _, _ := strings.Cut(note, " "); address != site+"/"+name+"/notes" {
			t.Errorf("%q was typed into another client's tab, %s", note, address)
		}
	}

	expectNoMoreGoroutines(t, world, servers)
}

// expectNoMoreGoroutines compares the servers with one that has played a single round, and ends them all.
func expectNoMoreGoroutines(t *testing.T, world *harness.World, servers map[string]*harness.Client) {
	time.Sleep(settleTime)
	worn := map[string]map[string]int{}
	var launchers []int
	for name, server := range servers {
		launchers = append(launchers, children(server.PID(), launcher)...)
		worn[name] = goroutines(t, server)
	}
	if len(launchers) > 0 { // One of them started the browser and waits for it, so the fresh one does too.
		must(t, world.Browser.Kill())
		expectEnded(t, launchers)
	}
	putPage(world, "fresh")
	fresh := startServer(t, world)
	playRound(t, fresh, "fresh", 0)
	notes(t, world)
	time.Sleep(settleTime)
	baseline := goroutines(t, fresh)
	t.Log("the goroutines of a server after one round:", baseline)
	baseline[relay] = mostRelays
	for name, counts := range worn {
		if len(counts) == 0 {
			t.Errorf("%s listed no goroutine", name)
		}
		for creator, count := range counts {
			if count > baseline[creator] {
				t.Errorf("%s has %d goroutines of %s; after one round, a server has %d", name, count, creator, baseline[creator])
			}
		}
	}
}

// settleTime lets the goroutines of a closed tab end.
const settleTime = 2 * time.Second
