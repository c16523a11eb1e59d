// Command mutants builds deliberately broken servers, and fails unless the
// features catch each one. Arguments choose mutants by words of their names.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"diwall/features"
	"diwall/harness"
	"diwall/harness/suite"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(1)
	}
}

// trial holds what every mutant's trial shares.
type trial struct {
	dir     string
	sound   string // the server without a fault
	cases   []suite.Case
	station *harness.Station
}

func run(words []string) (err error) {
	mutants, err := readMutants()
	if err != nil {
		return err
	}
	mutants = slices.DeleteFunc(mutants, func(m mutant) bool {
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(m.name, word) })
	})
	if len(mutants) == 0 {
		return fmt.Errorf("no mutant's name holds any of %q", words)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var t trial
	if t.cases, err = suite.Load(features.Files); err != nil {
		return err
	}
	if t.dir, err = os.MkdirTemp("", "mutants"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(t.dir)) }()
	if t.sound, err = buildServer(filepath.Join(t.dir, "sound")); err != nil {
		return err
	}
	if t.station, err = harness.NewStation(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.station.Close()) }()

	caught := 0
	for _, m := range mutants {
		if catcher, err := t.catch(ctx, m); err == nil {
			caught++
			fmt.Printf("caught      %s (%s)\n", m.name, catcher.Place())
		} else if ctx.Err() == nil {
			fmt.Printf("NOT CAUGHT  %s: %v\n", m.name, err)
		}
	}
	fmt.Printf("\n%d of %d mutants caught\n", caught, len(mutants))
	if caught < len(mutants) {
		return errors.New("a survivor needs a new scenario, and a mutant that no longer applies needs rewriting")
	}
	return nil
}

// catch returns the first scenario that fails on the mutant. It must pass on
// the sound server, or it would catch anything.
func (t trial) catch(ctx context.Context, m mutant) (suite.Case, error) {
	if ctx.Err() != nil {
		return suite.Case{}, ctx.Err()
	}
	cases, err := suite.Select(t.cases, m.tags, nil)
	if err != nil {
		return suite.Case{}, err
	}
	broken, err := m.build(t.dir)
	if err != nil {
		return suite.Case{}, err
	}
	for _, c := range cases {
		outcome := suite.RunCase(t.station, []string{broken}, c)
		switch {
		case ctx.Err() != nil:
			return c, ctx.Err()
		case outcome.Broken():
			return c, outcome.Err
		case outcome.Err == nil:
			continue
		}
		if control := suite.RunCase(t.station, []string{t.sound}, c); control.Err != nil {
			return c, fmt.Errorf("%s fails on the sound server too: %w", c.Place(), control.Err)
		}
		return c, nil
	}
	return suite.Case{}, fmt.Errorf("it survived the %d scenarios of %s", len(cases), m.tags)
}
