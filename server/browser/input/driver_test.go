package input

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"diwall/server/browser/cdp"
	"diwall/server/browser/concurrent"
	"diwall/server/browser/page"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// newTestDriver runs the driver that `make deps` installed.
func newTestDriver(t *testing.T) *Driver {
	t.Helper()
	t.Setenv("PLAYWRIGHT_DRIVER_PATH", "../../../bin/driver")
	tasks := concurrent.NewGroup()
	t.Cleanup(func() {
		if tasks.End(); !tasks.Wait(time.Minute) {
			t.Error("the driver's tasks did not end")
		}
	})
	return NewDriver(tasks)
}

func borrow(t *testing.T, driver *Driver) *devices {
	t.Helper()
	borrowed, err := driver.borrow(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return borrowed
}

// recordingTab takes every input event, after calling onEvent with its type and key.
func recordingTab(t *testing.T, onEvent func(string)) cdp.Session {
	commands, toTab := io.Pipe()
	replies, fromTab := io.Pipe()
	conn := cdp.New(toTab)
	t.Cleanup(func() { _ = conn.Close() })
	go conn.Listen(replies, func(cdp.Event) {})
	go func() {
		defer fromTab.Close()
		for lines := bufio.NewScanner(commands); lines.Scan(); {
			var sent struct {
				ID     int
				Params struct{ Type, Key string }
			}
			_ = json.Unmarshal(lines.Bytes(), &sent)
			onEvent(sent.Params.Type + " " + sent.Params.Key)
			fmt.Fprintf(fromTab, `{"id":%d,"result":{}}`+"\n", sent.ID)
		}
	}()
	return cdp.Session{Conn: conn}
}

func TestAGestureThatIsGivenUpOnlyLetsGo(t *testing.T) {
	driver := newTestDriver(t)
	for name, c := range map[string]struct {
		events events
		want   []string
	}{
		"a chord":      {press("Shift+Enter"), []string{"rawKeyDown Shift", "keyUp Enter", "keyUp Shift"}},
		"a held click": {click(page.Point{}, Click{Modifiers: []string{"Alt"}}), []string{"rawKeyDown Alt", "keyUp Alt"}},
	} {
		borrowed := borrow(t, driver)
		var got []string
		tab := recordingTab(t, func(event string) {
			got = append(got, event)
			borrowed.relay.shut()
		})
		borrowed.relay.open(tab, tab)
		if err := c.events(borrowed); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s sent %q (%v), want %q", name, got, err, c.want)
		}
		driver.giveBack(borrowed)
	}
}

func (d *Driver) pid() int {
	d.turn <- struct{}{}
	defer func() { <-d.turn }()
	if d.process == nil {
		return 0
	}
	return d.process.Pid()
}

func awaitDriver(t *testing.T, driver *Driver, isRunning bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); (driver.pid() != 0) != isRunning; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the driver's running never became %v", isRunning)
		}
	}
}

func TestTheDriverStartsUnaskedStopsWhenIdleAndComesBack(t *testing.T) {
	driver := newTestDriver(t)
	driver.startDelay, driver.idleTime = 0, 400*time.Millisecond
	driver.Prepare()
	awaitDriver(t, driver, true)
	first := driver.pid()
	awaitDriver(t, driver, false)
	if first != 0 && syscall.Kill(first, 0) == nil {
		t.Error("its process is still there")
	}
	if err := press("a")(borrow(t, driver)); err != nil {
		t.Error(err)
	}
}

func TestOneGesturesFailureSparesTheOthersAndADeadDriverIsReplaced(t *testing.T) {
	driver := newTestDriver(t)
	failed, other := borrow(t, driver), borrow(t, driver)
	failed.relay.close()
	driver.giveBack(failed)
	if err := press("a")(other); err != nil {
		t.Fatal(err)
	}
	driver.giveBack(other)
	if pid := driver.pid(); pid <= 0 || syscall.Kill(pid, syscall.SIGKILL) != nil {
		t.Fatalf("the driver's process %d could not be killed", pid)
	}
	<-other.relay.tasks.Context().Done()
	if err := press("a")(borrow(t, driver)); err != nil {
		t.Error(err)
	}
}
