// Command corpus measures the origin code, the lexicon, masking and reading on public data.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "corpus:", err)
		os.Exit(1)
	}
}

func run() error {
	misses := flag.Bool("misses", false, "list each miss")
	only := flag.String("only", "", "run one measure: urls, labels, requests, fields or controls")
	flag.Parse()
	if flag.NArg() != 2 {
		return errors.New("usage: corpus [-misses] [-only MEASURE] CORPUS_DIR SERVER_PROGRAM")
	}
	corpus := flag.Arg(0)
	program, err := filepath.Abs(flag.Arg(1))
	if err != nil {
		return err
	}
	r := &report{table: tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0), listsMisses: *misses}
	for _, measure := range []struct {
		name string
		run  func(corpus string, r *report) error
	}{
		{"urls", measureURLs},
		{"labels", measureLabels},
		{"requests", measureRequests},
		{"fields", throughServer(program, measureFields)},
		{"controls", throughServer(program, measureControls)},
	} {
		if *only != "" && *only != measure.name {
			continue
		}
		if err := measure.run(corpus, r); err != nil {
			return fmt.Errorf("%s: %w", measure.name, err)
		}
	}
	return r.finish()
}

// share is a count out of a total.
type share struct{ part, total int }

func (s *share) count(counts bool) {
	s.total++
	if counts {
		s.part++
	}
}

func (s share) percent() float64 { return 100 * float64(s.part) / float64(max(s.total, 1)) }

func (s share) String() string { return fmt.Sprintf("%d of %d (%.1f%%)", s.part, s.total, s.percent()) }

type report struct {
	table       *tabwriter.Writer
	listsMisses bool
	targets     int
	missed      []string
}

func (r *report) figure(name string, value any) { _, _ = fmt.Fprintf(r.table, "%s\t%v\n", name, value) }

// target counts a measure of nothing as missed.
func (r *report) target(name string, value share, target string, met bool) {
	r.targets++
	outcome := "met"
	if !met || value.total == 0 {
		outcome, r.missed = "MISSED", append(r.missed, name)
	}
	r.figure(name, fmt.Sprintf("%v; target %s: %s", value, target, outcome))
}

func (r *report) miss(cells ...string) {
	if r.listsMisses {
		fmt.Println(strings.Join(cells, "\t"))
	}
}

func (r *report) finish() error {
	if r.targets == 0 {
		return errors.New("nothing was measured: -only takes urls, labels, requests, fields or controls")
	}
	if len(r.missed) > 0 {
		return errors.Join(r.table.Flush(), fmt.Errorf("missed: %s", strings.Join(r.missed, "; ")))
	}
	return r.table.Flush()
}
