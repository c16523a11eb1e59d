//go:build soak

package soak

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"diwall/harness"
)

// writeLongJournal writes a year of runs of 200 lines on 50 sites. Its first line alone is on the site "oldest".
func writeLongJournal(t *testing.T, path string, lines int) {
	must(t, harness.WritePrivate(path, ""))
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	must(t, err)
	defer file.Close()
	out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	at, name := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), "oldest"
	for i := range lines {
		fmt.Fprintf(out, `{"ts":%q,"operation_id":"%08x","tool":"click","origin":"https://%s.example.invalid","result":"ok",`+
			`"mutating":true,"intent":"Open order %d","control":"Order %[4]d","gates":{"red_list":false,"confirmation":"none",`+
			`"origin_policy":"strict","permission_mode":"auto"},"client":{"name":"soak","version":"1"},"run":"r%d"}`+"\n",
			at.Format(time.RFC3339), random.Uint32(), name, random.IntN(100_000), i/200)
		at, name = at.Add(30*time.Second), fmt.Sprint("site", random.IntN(50))
	}
	must(t, out.Flush())
}

func TestTheReportOfAMillionLines(t *testing.T) {
	world := newWorld(t)
	writeLongJournal(t, world.JournalPath(), 1_000_000)
	page := filepath.Join(world.Home, "report.html")
	command := world.Command("journal", "report", page)
	must(t, command.Run())
	must(t, os.Remove(world.JournalPath()))
	info, err := os.Stat(page)
	must(t, err)
	usage, _ := command.ProcessState.SysUsage().(*syscall.Rusage)
	t.Logf("written in %s of CPU and %d MiB: %d MB", command.ProcessState.UserTime(), usage.Maxrss>>10, info.Size()/1e6)
	if usage.Maxrss>>10 > 300 {
		t.Error("the command took over 300 MiB")
	}

	began := time.Now()
	tab, err := world.OpenOperatorTab("file://" + page)
	must(t, err)
	await := func(what, condition string) {
		must(t, harness.Eventually(func() error {
			if holds, err := tab.Evaluate(condition); holds != true {
				return fmt.Errorf("not shown: %s (%w)", what, err)
			}
			return nil
		}))
		t.Logf("%s after %s", what, time.Since(began))
		began = time.Now()
	}
	await("the newest run", `document.querySelector("#count-all").textContent == "1,000,000" && !!document.querySelector("li")`)
	_, err = tab.Evaluate(`site.value = "https://oldest.example.invalid"; filters.dispatchEvent(new Event("change"))`)
	must(t, err)
	await("the oldest line", `document.querySelector("li .site")?.textContent == site.value`)
}
