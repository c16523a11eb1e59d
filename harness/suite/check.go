package suite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"diwall/docs/spec"
	"diwall/fakesites"
)

// Check is one use of diwall-conformance.
type Check struct {
	Runner
	Features      fs.FS
	Tags          string
	Places        []string
	List, Steps   bool
	Page          string
	KnownFailures string
	ReportDir     string
	Output        io.Writer
}

// verdict is an outcome, weighed against the known failures.
type verdict string

const (
	passed       verdict = "passed"
	knownFailure verdict = "known failure"
	failed       verdict = "failed"
	nowPasses    verdict = "known failure that now passes"
	broken       verdict = "set-up error"
)

// judged is an outcome with its verdict.
type judged struct {
	Outcome
	Verdict verdict
}

func judge(outcome Outcome, known bool) judged {
	j := judged{outcome, failed}
	switch {
	case outcome.Broken():
		j.Verdict = broken
	case outcome.Err == nil && known:
		j.Verdict = nowPasses
	case outcome.Err == nil:
		j.Verdict = passed
	case known:
		j.Verdict = knownFailure
	}
	return j
}

// FailsRun reports whether this case makes the whole run fail.
func (j judged) FailsRun() bool { return j.Verdict != passed && j.Verdict != knownFailure }

// Run lists or runs the scenarios. It fails unless each one that was chosen ran
// and ended as expected.
func (c Check) Run(ctx context.Context) error {
	if c.Steps {
		c.say("%s", spec.Steps)
		return nil
	}
	if c.Page != "" {
		page, err := fakesites.Page(ctx, c.Page)
		c.say("%s", page)
		return err
	}
	all, err := Load(c.Features)
	if err != nil {
		return err
	}
	cases, err := Select(all, c.Tags, c.Places)
	if err != nil {
		return err
	}
	if c.List {
		for _, one := range cases {
			c.say("%s\t%s\t%s\n", one.ID(), one.Place(), strings.Join(one.Tags, " "))
		}
		return nil
	}
	known, err := readKnownFailures(c.KnownFailures, all)
	if err != nil {
		return err
	}
	if c.Command, err = anchor(c.Command); err != nil {
		return err
	}
	if c.ReportDir != "" {
		if err := os.MkdirAll(c.ReportDir, 0o750); err != nil {
			return fmt.Errorf("--report: %w", err)
		}
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var results []judged
	start := time.Now()
	err = c.Runner.Run(ctx, cases, func(outcome Outcome) {
		result := judge(outcome, known[outcome.ID()])
		results = append(results, result)
		progress := fmt.Sprintf("[%d/%d] %s (%.1f s)", len(results), len(cases), result.Verdict, result.Duration.Seconds())
		if _, err := fmt.Fprintf(c.Output, "%s  %s  %s\n", progress, result.Place(), result.Name); err != nil {
			cancel() // Nobody is reading.
		}
		if result.FailsRun() && result.Err != nil {
			c.say("\n    %s\n\n", strings.ReplaceAll(strings.TrimRight(result.Explain(), "\n"), "\n", "\n    "))
		}
	})
	return errors.Join(err, c.conclude(results, len(cases), time.Since(start)))
}

func (c Check) say(format string, arguments ...any) {
	_, _ = fmt.Fprintf(c.Output, format, arguments...)
}

func (c Check) conclude(results []judged, chosen int, took time.Duration) error {
	slices.SortFunc(results, func(a, b judged) int { return a.compare(b.Case) })
	var faults []error
	if len(results) < chosen {
		faults = append(faults, fmt.Errorf("%d of %d scenarios did not run", chosen-len(results), chosen))
	}
	unexpected := slices.DeleteFunc(slices.Clone(results), func(j judged) bool { return !j.FailsRun() })
	c.say("\n")
	for _, result := range unexpected {
		c.say("%s: %s  %s\n", result.Verdict, result.Place(), result.Name)
	}
	c.say("%s in %s\n", summarise(results), took.Round(time.Second))
	if len(unexpected) > 0 {
		faults = append(faults, fmt.Errorf("%d did not end as expected; run one again with --only %s", len(unexpected), unexpected[0].Place()))
	}
	if c.ReportDir != "" {
		faults = append(faults, writeReports(c.ReportDir, c.Command, results))
	}
	return errors.Join(faults...)
}

func summarise(results []judged) string {
	counts := map[verdict]int{}
	for _, result := range results {
		counts[result.Verdict]++
	}
	parts := []string{fmt.Sprintf("%d run", len(results))}
	for _, v := range []verdict{passed, knownFailure, failed, nowPasses, broken} {
		if counts[v] > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d", v, counts[v]))
		}
	}
	return strings.Join(parts, ", ")
}

// anchor makes a command independent of the current folder, since each server
// starts in its scenario's home.
func anchor(command []string) ([]string, error) {
	if len(command) == 0 {
		return nil, errors.New("name the server's command after --, as in: diwall-conformance -- mcp-server-diwall-browser")
	}
	program, err := exec.LookPath(command[0])
	if err != nil {
		return nil, fmt.Errorf("the server's command cannot be run: %w", err)
	}
	anchored := append([]string{program}, command[1:]...)
	for i, word := range anchored {
		if _, err := os.Stat(word); err == nil && strings.ContainsAny(word, "./") {
			if anchored[i], err = filepath.Abs(word); err != nil {
				return nil, err
			}
		}
	}
	return anchored, nil
}

// readKnownFailures reads lines as --list prints them; only the first column counts.
func readKnownFailures(path string, all []Case) (map[string]bool, error) {
	known := map[string]bool{}
	if path == "" {
		return known, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("--known-failures: %w", err)
	}
	if !utf8.Valid(text) {
		return nil, fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", path)
	}
	plain := strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(text))
	for i, line := range strings.Split(plain, "\n") {
		id, _, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if id = strings.TrimSpace(id); id == "" || strings.HasPrefix(id, "#") {
			continue
		}
		if !slices.ContainsFunc(all, func(c Case) bool { return c.ID() == id }) {
			return nil, fmt.Errorf("%s, line %d: no scenario is called %q; copy its line from --list", path, i+1, id)
		}
		known[id] = true
	}
	return known, nil
}
