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

// goroutines ends a server with SIGQUIT, on which Go lists them, and counts those that run the server's code.
func goroutines(t *testing.T, server *harness.Client) int {
	t.Helper()
	left := helpers(server.PID(), "")
	must(t, syscall.Kill(server.PID(), syscall.SIGQUIT))
	expectEnded(t, append(left, server.PID()))
	server.Kill()
	count := 0
	for stack := range strings.SplitSeq(server.Stderr.String(), "\n\n") {
		if strings.HasPrefix(stack, "goroutine ") && !strings.Contains(stack, "created by runtime.") && strings.Contains(stack, "created by ") {
			count++
		}
	}
	return count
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

	putPage(world, "fresh")
	fresh := startServer(t, world)
	playRound(t, fresh, "fresh", 0)
	notes(t, world)
	time.Sleep(settleTime)
	baseline := goroutines(t, fresh)
	for name, server := range servers {
		count := goroutines(t, server)
		t.Logf("%s has %d goroutines; a server after one round has %d", name, count, baseline)
		if count > baseline || count == 0 {
			t.Fail()
		}
	}
}

// settleTime lets the goroutines of a closed tab end.
const settleTime = 2 * time.Second
