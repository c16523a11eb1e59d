package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"diwall/harness"
)

// The rows that concern our server alone. Those that grow are kept under the columns small and large.
const (
	rowDecide     = "Read a profile of 200 origins and decide"
	rowLoad       = "Load a page of 100 resources"
	rowLoadBeside = "The same in one of the operator's tabs meanwhile"
	rowFirstClick = "First click, two seconds after `open_tab`"
	rowNextClick  = "The next click"
	rowIdleMemory = "Memory when idle"
	rowGrowTable  = "Observe a table of 2,000 / 20,000 rows"
	rowGrowFind   = "Find its last row"
	rowGrowResult = "Largest result on it"
	rowGrowMemory = "Memory after it"
	rowGrowTabs   = "Open 5 / 50 tabs"
	rowTabsMemory = "Memory with them"
	rowJournal    = "`journal show` in 100,000 / 1,000,000 lines"
	rowJournalRAM = "Its peak memory"

	small, large = "small", "large"
	bare         = "bare"

	driverStopsWithin = 80 * time.Second
)

// measureAlone is one round of those rows.
func (b *bench) measureAlone(server contender) error {
	err := errors.Join(b.measureDecision(), b.sit(server, plainRoot, (*session).measureGuard),
		b.sit(server, plainRoot, (*session).measureFirstClick))
	if err != nil {
		return err
	}
	for _, work := range []func(*session, int){(*session).measureTable, (*session).measureTabs, (*session).measureJournal} {
		for column, times := range map[string]int{small: 1, large: 10} {
			server.name = column
			if err := b.sit(server, plainRoot, func(s *session) { work(s, times) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) measureDecision() error {
	output, err := exec.Command("go", "test", "-run", "^$", "-bench", "^BenchmarkLoadAndDecide$", "./server/profile").CombinedOutput()
	found := regexp.MustCompile(`(\d+) ns/op`).FindSubmatch(output)
	if found == nil {
		return errors.Join(fmt.Errorf("the profile's benchmark printed: %s", output), err)
	}
	nanoseconds, err := strconv.Atoi(string(found[1]))
	b.results.add(rowDecide, ours, milliseconds(time.Duration(nanoseconds)))
	return err
}

// measureGuard reads the page's own clock before the server attaches, then in its tab and in the operator's.
// The guard has no switch, so the difference is all that the server does to a loading page.
func (s *session) measureGuard() {
	const loads = 8
	operators, err := s.world.OpenOperatorTab(account + "/")
	s.check(err)
	loadInOperators := func() { s.check(operators.Command("Page.navigate", object{"url": resourcesPage}, nil)) }
	for range loads {
		s.results.add(rowLoad, bare, s.loadTime(loadInOperators))
	}
	s.play.openTab(account + "/")
	for range loads {
		s.record(rowLoad, s.loadTime(func() { s.play.navigate(resourcesPage) }))
		s.record(rowLoadBeside, s.loadTime(loadInOperators))
	}
}

func (s *session) loadTime(load func()) (took float64) {
	s.Sites.Reset()
	putPages(s.Sites)
	time.Sleep(rest)
	if load(); s.err != nil {
		return 0
	}
	s.check(harness.Eventually(func() (err error) {
		for _, request := range s.Sites.Requests() {
			if request.Query.Has("loaded") {
				took, err = strconv.ParseFloat(request.Query.Get("loaded"), 64)
				return err
			}
		}
		return errors.New("the page never reported its load")
	}))
	return took
}

// measureFirstClick shows whether a gesture has to wait for Playwright's driver to start.
func (s *session) measureFirstClick() {
	s.play.openTab(counterPage)
	for _, row := range []string{rowFirstClick, rowNextClick} {
		time.Sleep(2 * time.Second)
		s.record(row, milliseconds(s.costOf(func() { s.play.click(control{role: "button", name: "Count"}) }).time))
	}
}

// measureIdle clicks, reads the table, and waits until the driver has stopped.
func (s *session) measureIdle() {
	s.play.openTab(counterPage)
	s.play.click(control{role: "button", name: "Count"})
	s.play.navigate(tablePage(2000))
	s.play.observe()
	time.Sleep(driverStopsWithin)
	s.record(rowIdleMemory, s.memory())
}

func (s *session) measureTable(times int) {
	d := &diwall{session: s}
	d.openTab(tablePage(2000 * times))
	s.sample(rowGrowTable, quickSamples, d.observe)
	lastRow := fmt.Sprintf("PX-%05d", 2000*times)
	s.sample(rowGrowFind, quickSamples, func() { d.search(lastRow) })
	s.mustHaveSeen(lastRow)
	s.record(rowGrowResult, float64(d.largest))
	s.record(rowGrowMemory, s.memory())
}

func (s *session) measureTabs(times int) {
	d := &diwall{session: s}
	d.openTab(shop + "/") // The first tab also pays for attaching.
	d.do("close_tab", object{})
	s.record(rowGrowTabs, milliseconds(s.costOf(func() {
		for range 5 * times {
			d.openTab(shop + "/")
		}
	}).time))
	s.record(rowTabsMemory, s.memory())
}

// measureJournal repeats a line that the server wrote, and looks up the last operation.
func (s *session) measureJournal(times int) {
	s.play.openTab(shop + "/")
	lines, err := s.world.Journal()
	written, readErr := os.ReadFile(s.world.JournalPath())
	if !s.check(errors.Join(err, readErr)) {
		return
	}
	id := harness.At[string](lines[len(lines)-1], "operation_id")
	whole := strings.TrimSpace(string(written))
	line := whole[strings.LastIndexByte(whole, '\n')+1:] + "\n"
	file, err := os.Create(s.world.JournalPath())
	if !s.check(err) {
		return
	}
	buffered := bufio.NewWriter(file)
	for i := range 100_000*times - 1 {
		_, _ = buffered.WriteString(strings.Replace(line, id, fmt.Sprint("earlier", i), 1)) // Flush reports an error.
	}
	_, _ = buffered.WriteString(line)
	s.check(errors.Join(buffered.Flush(), file.Close()))

	for range 3 {
		took, peak := s.watch(s.world.Command("journal", "show", id))
		s.record(rowJournal, milliseconds(took))
		s.record(rowJournalRAM, peak)
	}
	s.check(os.Remove(s.world.JournalPath()))
}

// watch runs a command, and returns its time and its peak MiB. The peak in its rusage would include this process's own.
func (s *session) watch(command *exec.Cmd) (took time.Duration, peak float64) {
	started := time.Now()
	if !s.check(command.Start()) {
		return 0, 0
	}
	done := make(chan error)
	go func() { done <- command.Wait() }()
	for {
		select {
		case err := <-done:
			s.check(err)
			return time.Since(started), peak
		case <-time.After(5 * time.Millisecond):
			peak = max(peak, mebibytes(command.Process.Pid, "VmHWM"))
		}
	}
}
