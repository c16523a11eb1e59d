//go:build soak

package soak

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"diwall/harness"
	"diwall/harness/model"
)

// ticks returns the processor time that a process has used, in hundredths of a second.
func ticks(pid int) int {
	_, afterName, _ := strings.Cut(proc(pid, "stat"), ") ")
	fields := strings.Fields(afterName)
	user, _ := strconv.Atoi(fields[11])
	system, _ := strconv.Atoi(fields[12])
	return user + system
}

func TestManySecretsLeaveMaskingFastAndSmall(t *testing.T) {
	const perPage, slack = 2000, 10
	world := newWorld(t)
	world.Sites.Put(site+"/text", strings.Repeat("<p>The history of the city from 1850 to 1914, and of its harbour.", 2000))
	server := startServer(t, world)
	m := model.Open(t, server, site+"/text")
	costOfReading := func() int {
		m.Go(site + "/text")
		before := ticks(server.PID())
		for range 10 {
			m.Call("read_page", nil)
		}
		return ticks(server.PID()) - before
	}
	fresh := costOfReading()

	random, count := rand.New(rand.NewPCG(1, 2)), fewer(100_000, 6000)
	var secret string
	for page := range count / perPage {
		var settings strings.Builder
		for range perPage {
			secret = fmt.Sprintf("k%xZ", random.Uint64())
			fmt.Fprintf(&settings, "DB_PASSWORD=%s\n", secret)
		}
		world.Sites.Put(fmt.Sprint(site, "/keys", page), "<pre>"+settings.String())
		m.Go(fmt.Sprint(site, "/keys", page))
	}
	world.Sites.Put(site+"/again", "<p>Seen: "+secret)
	m.Go(site + "/again")
	if text := m.Call("read_page", harness.Object{}).Text; !strings.Contains(text, "Seen: [masked]") {
		t.Fatalf("the last secret was not learned: %s", text)
	}

	laden := costOfReading()
	peaks := peaksOf(append(children(server.PID(), keeper), server.PID()))
	t.Logf("ten readings took %d0 ms of CPU, and %d0 ms after %d secrets; the peaks in MiB: %v", fresh, laden, count, peaks)
	if laden > 2*fresh+slack || peaks[0]+peaks[1] > mostResident {
		t.Errorf("want at most twice the time, and %d MiB", mostResident)
	}
}
