package main

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// A comparison is a row that every contender runs. Its target is at most limit times the least of against,
// or, with no against, at most limit. A limit of zero is no target.
type comparison struct {
	row, unit string
	limit     float64
	against   []string
}

var comparisons = []comparison{
	{rowStart, "ms", 0.1, []string{pw}},
	{rowNavigate, "ms", 0.8, []string{pw}},
	{rowObserve, "ms", 1, []string{ab}},
	{rowClick, "ms", 0.15, []string{pw}},
	{rowFill, "ms", 1.5, peerNames},
	{rowSlowClick, "ms", 0, nil},
	{rowEffectSeen, "%", 0, nil},
	{rowPollingClick, "ms", 0, nil},
	{rowTable, "ms", 0.1, peerNames},
	{rowFindRow, "ms", 0.25, []string{pw}},
	{rowMemory, "MiB", 1, []string{pw}},
	{rowToolList, "KB", 12, nil},
	{rowToolTokens, "", 0, nil},
	{allTasks + ": time", "ms", 0.33, []string{pw, cd}},
	{allTasks + ": calls", "", 0.6, peerNames},
	{allTasks + ": tokens", "", 0.5, peerNames},
}

func (c comparison) title() string { return strings.Replace(c.row, allTasks, "Five tasks", 1) }

func verdict(value, limit float64) string {
	switch {
	case math.IsNaN(value):
		return "not measured"
	case value <= limit:
		return "met"
	default:
		return "**missed**"
	}
}

// ifMeasured formats a value, and gives nothing for one that was not measured.
func ifMeasured(format string, value float64) string {
	if math.IsNaN(value) {
		return ""
	}
	return fmt.Sprintf(format, value)
}

func (r results) target(c comparison) (target, outcome string) {
	value := r.figure(c.row, ours)
	switch {
	case c.limit == 0:
		return "", ""
	case c.against == nil:
		return number(c.limit) + " " + c.unit, verdict(value, c.limit)
	}
	whom := strings.Join(c.against, " and ")
	if len(c.against) == len(peerNames) {
		whom = "the best peer"
	}
	ratio := value / r.figure(c.row, r.least(c.row, c.against))
	return fmt.Sprintf("%g × %s", c.limit, whom), ifMeasured("%.3g ×, ", ratio) + verdict(ratio, c.limit)
}

type markdown struct{ strings.Builder }

func (m *markdown) row(cells ...string) { m.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

func (m *markdown) table(heading string, columns ...string) {
	m.WriteString("\n## " + heading + "\n\n")
	m.row(columns...)
	m.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

func (r results) quantity(row, column, unit string) string {
	if math.IsNaN(r.figure(row, column)) {
		unit = ""
	}
	return strings.TrimSpace(number(r.figure(row, column)) + " " + unit)
}

func (r results) tables(conditions string) string {
	var m markdown
	m.WriteString(conditions + "\n")
	m.table("Side by side", "Work", ours, pw, cd, ab, "Target, at most", "Result")
	for _, c := range comparisons {
		cells := []string{c.title()}
		for _, column := range append([]string{ours}, peerNames...) {
			cells = append(cells, r.quantity(c.row, column, c.unit))
		}
		target, outcome := r.target(c)
		m.row(append(cells, target, outcome)...)
	}
	r.writeTasks(&m)
	r.writeAhead(&m)
	r.writeAlone(&m)
	return m.String()
}

func (r results) writeTasks(m *markdown) {
	columns := []string{ours, oursPaced, pw, cd, ab, abBatch}
	m.table("Task by task", append([]string{"ms / calls / tokens"}, columns...)...)
	for _, t := range append(slices.Clone(tasks), task{name: allTasks}) {
		cells := []string{t.name}
		for _, column := range columns {
			cells = append(cells, number(r.figure(t.name+": time", column))+" / "+number(r.figure(t.name+": calls", column))+" / "+number(r.figure(t.name+": tokens", column)))
		}
		m.row(cells...)
	}
}

func (r results) writeAhead(m *markdown) {
	m.WriteString("\n## Where a peer is ahead\n\n")
	before := m.Len()
	for _, c := range comparisons {
		// A click that returns before its effect is not ahead.
		if c.row == rowSlowClick || c.row == rowEffectSeen {
			continue
		}
		var ahead []string
		for _, peer := range append(slices.Clone(peerNames), abBatch) {
			if r.figure(c.row, peer) < r.figure(c.row, ours) {
				ahead = append(ahead, peer)
			}
		}
		if len(ahead) > 0 {
			fmt.Fprintf(m, "- %s: %s.\n", c.title(), strings.Join(ahead, ", "))
		}
	}
	if m.Len() == before {
		m.WriteString("On no row of the first table.\n")
	}
}

func (r results) writeAlone(m *markdown) {
	const largestDefaultResult = 12_000
	m.table("The guards' cost", "Work", "Measured", "Target", "Result")
	m.row(rowDecide, r.quantity(rowDecide, ours, "ms"), "under 1 ms", verdict(r.figure(rowDecide, ours), 1))
	added := func(row string) float64 { return 100 * (r.figure(row, ours)/r.figure(rowLoad, bare) - 1) }
	m.row(rowLoad, r.quantity(rowLoad, ours, "ms")+" in our tab, "+r.quantity(rowLoad, bare, "ms")+" with no server",
		"under 5% more", ifMeasured("%+.0f%%, ", added(rowLoad))+verdict(added(rowLoad), 5))
	m.row(rowLoadBeside, r.quantity(rowLoadBeside, ours, "ms"), "", ifMeasured("%+.0f%%", added(rowLoadBeside)))

	m.table("Playwright's driver", "Work", "Measured", "Target", "Result")
	m.row(rowFirstClick, r.quantity(rowFirstClick, ours, "ms"), "", "")
	m.row(rowNextClick, r.quantity(rowNextClick, ours, "ms"), "", "")
	idle := r.figure(rowIdleMemory, ours) / r.figure(rowMemory, pw)
	m.row(rowIdleMemory, r.quantity(rowIdleMemory, ours, "MiB"), "0.4 × PW after the table",
		ifMeasured("%.3g ×, ", idle)+verdict(idle, 0.4))

	m.table("Ten times the size", "Work", "Base", "Ten times", "Target, at most", "Result")
	for _, growth := range [][2]string{
		{rowGrowTable, "ms"}, {rowGrowFind, "ms"}, {rowGrowResult, "bytes"}, {rowGrowMemory, "MiB"},
		{rowGrowTabs, "ms"}, {rowTabsMemory, "MiB"}, {rowJournal, "ms"}, {rowJournalRAM, "MiB"},
	} {
		row, unit := growth[0], growth[1]
		ratio := r.figure(row, large) / r.figure(row, small)
		target, outcome := "10 ×", ifMeasured("%.1f ×, ", ratio)+verdict(ratio, 10)
		if row == rowGrowResult {
			target, outcome = number(largestDefaultResult)+" bytes", verdict(max(r.figure(row, small), r.figure(row, large)), largestDefaultResult)
		}
		m.row(row, r.quantity(row, small, unit), r.quantity(row, large, unit), target, outcome)
	}
}

func (b *bench) conditions(rounds int) string {
	var browser struct{ Product string }
	_ = b.Browser.Command("Browser.getVersion", object{}, &browser) // The sentence does without.
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo")
	if found := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); found != nil {
		processor = string(found[1])
	}
	var lastMinute, lastFiveMinutes float64
	load, _ := os.ReadFile("/proc/loadavg")
	_, _ = fmt.Sscan(string(load), &lastMinute, &lastFiveMinutes)
	return fmt.Sprintf("Medians over %d rounds, on %d cores (%s) under Linux at a load average of %.1f, with headless %s.\nPW is `%s`, CD is `%s` and AB is `%s`.",
		rounds, runtime.NumCPU(), processor, lastFiveMinutes, browser.Product, peerPackages[0], peerPackages[1], peerPackages[2])
}

// rewrite replaces what stands between a page's two markers.
func rewrite(page, tables string) error {
	const begin, end = "<!-- make bench writes from here -->\n", "<!-- to here -->\n"
	content, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	head, rest, _ := strings.Cut(string(content), begin)
	_, tail, found := strings.Cut(rest, end)
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q", page, begin, end)
	}
	return os.WriteFile(page, []byte(head+begin+tables+"\n"+end+tail), 0o644)
}
