//go:build soak

package soak

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"diwall/fakesites"
	"diwall/harness"
	"diwall/harness/model"
)

const (
	// launcher and keeper are words of those processes' command lines.
	launcher, keeper = "\x00launcher\x00", "\x00keeper\x00"
	// dataCap is what each process may allocate, in MiB.
	dataCap = 256
	// mostResident is what they may hold together at their peaks, in MiB.
	mostResident = 150
)

// runInTab runs a script in the server's tab on the site, and returns its value.
func runInTab(t *testing.T, world *harness.World, script string) any {
	t.Helper()
	tabs, err := world.ServerTabs()
	must(t, err)
	value, err := tabs[slices.IndexFunc(tabs, func(tab harness.Tab) bool { return strings.HasPrefix(tab.URL, site) })].Evaluate(script)
	must(t, err)
	return value
}

// patiently waits for what Chromium takes long to do.
func patiently(t *testing.T, check func() error) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); {
		if harness.Eventually(check) == nil {
			return
		}
	}
	must(t, check())
}

// flood is a number of requests of one size in bytes.
type flood struct{ count, size int }

func TestMemoryIsBounded(t *testing.T) {
	for name, f := range map[string]flood{
		"one huge":   {1, 200e6},
		"many small": {fewer(10_000, 1000), 100},
		// This is the worst case: each body is just short enough to be judged whole.
		"many large": {20, 8e6},
	} {
		t.Run(name, func(t *testing.T) { onPortAndPipe(t, f.try) })
	}
}

// try has a page send payments while the operator's window stays open, then refuses them.
func (f flood) try(t *testing.T, world *harness.World) {
	world.Operator.Will(harness.Hold)
	server := startServer(t, world)
	m := model.Open(t, server, putPage(world, "page"))
	pids := slices.Concat([]int{server.PID()}, children(server.PID(), keeper), children(server.PID(), launcher))
	for _, pid := range pids {
		must(t, harness.Run("prlimit", "--pid", strconv.Itoa(pid), fmt.Sprint("--data=", dataCap<<20)))
	}
	t.Log("before:", peaksOf(pids))
	// Chromium itself fails a page's requests past about a thousand at once, so they come in waves.
	runInTab(t, world, fmt.Sprintf(`sent = failed = 0; body = 'a'.repeat(%d); (async () => {
		while (sent < %d) {
			sent++, fetch('/charges', {method: 'POST', body}).catch(() => failed++);
			while (sent - failed > 900) await new Promise((go) => setTimeout(go, 10));
		}})(); 0`, f.size, f.count))
	awaitPage := func(condition string) {
		patiently(t, func() error {
			if runInTab(t, world, condition) != true {
				return fmt.Errorf("not %s: %v", condition, runInTab(t, world, "`${failed} of ${sent} have failed`"))
			}
			return nil
		})
	}
	awaitPage(fmt.Sprintf("sent == %d && (sent - failed) * Math.min(body.length, 8e6) <= 16e6 && sent - failed <= 512", f.count))
	patiently(t, func() error {
		if runInTab(t, world, "failed == sent") == true {
			return nil // Chromium shows no such body through a port, so it fails unasked.
		}
		window, err := world.Operator.OpenWindow()
		return errors.Join(err, window.Answer(harness.Refuse))
	})
	awaitPage("failed == sent")
	m.Call("close_tab", nil)

	peaks, sum := peaksOf(pids), 0
	for _, peak := range peaks {
		sum += peak
	}
	t.Logf("the peaks of the server, the keeper and any launcher, in MiB: %v", peaks)
	if sum > mostResident || slices.Contains(peaks, 0) {
		t.Errorf("together they took over %d MiB, or one has died", mostResident)
	}
}

func peaksOf(pids []int) (mebibytes []int) {
	for _, pid := range pids {
		mebibytes = append(mebibytes, kibibytes(pid, "VmHWM")>>10)
	}
	return mebibytes
}

// The world's closing check finds whatever reached the site.
func TestAHeldRequestStaysWhenEveryProcessIsKilled(t *testing.T) {
	onPortAndPipe(t, func(t *testing.T, world *harness.World) {
		world.Operator.Will(harness.Hold)
		server := startServer(t, world)
		m := model.Open(t, server, putPage(world, "page"))
		m.Click("button", "Save")
		runInTab(t, world, `fetch('/charges', {method: 'POST', keepalive: true}).catch(() => fetch('/failed', {keepalive: true})); 0`)
		_, err := world.Operator.OpenWindow()
		must(t, err)
		launchers := children(server.PID(), launcher)
		var browsers []int
		for _, pid := range launchers {
			browsers = append(browsers, children(pid, "")...)
		}
		all := slices.Concat(children(server.PID(), keeper), launchers, []int{server.PID()})
		for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGKILL} {
			for _, pid := range all {
				must(t, syscall.Kill(pid, signal))
			}
		}
		server.Kill()
		notes(t, world)
		expectEnded(t, browsers)
		must(t, harness.Eventually(func() error {
			hasFailed := slices.ContainsFunc(world.Sites.Requests(), func(r fakesites.Request) bool { return r.Address == site+"/failed" })
			if !hasFailed && len(browsers) == 0 {
				return errors.New("the page has not seen its request fail")
			}
			return nil
		}))
	})
}

func TestAnotherUserCannotReachTheBrowser(t *testing.T) {
	world := newPipeWorld(t)
	model.Open(t, startServer(t, world), putPage(world, "page"))
	sockets, _ := filepath.Glob(world.Browser.Sockets)
	if len(sockets) != 1 {
		t.Fatalf("the sockets are %v", sockets)
	}
	asNobody := []string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}
	if os.Geteuid() != 0 {
		asNobody = append([]string{"sudo"}, asNobody...)
	}
	connect := []string{"perl", "-MIO::Socket::UNIX", "-e", `IO::Socket::UNIX->new(Peer => $ARGV[0]) or die "$!\n"`, sockets[0]}
	run := func(words []string) string {
		command := exec.Command(words[0], words[1:]...)
		command.Env = []string{"PATH=" + os.Getenv("PATH")}
		said, err := command.CombinedOutput()
		return fmt.Sprint(string(said), err)
	}
	if said := run(connect); said != "<nil>" {
		t.Errorf("its own user: %s", said)
	}
	if said := run(slices.Concat(asNobody, connect)); !strings.Contains(said, "Permission denied") {
		t.Errorf("another user: %s", said)
	}
}
