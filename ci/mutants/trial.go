package main

import (
	"context"
	"fmt"
	"os"

	"diwall/harness"
	"diwall/harness/suite"
)

// work tries mutants one after another, in a folder and a browser of its own.
func (c *campaign) work(ctx context.Context, dir string, queue <-chan mutant) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	station, err := harness.NewStation()
	if err != nil {
		return err
	}
	for m := range queue {
		catcher, err := c.catch(ctx, station, dir, m)
		if ctx.Err() != nil {
			break
		}
		c.report(m, catcher, err)
	}
	return station.Close()
}

// catch returns the first scenario that fails on the mutant.
func (c *campaign) catch(ctx context.Context, station *harness.Station, dir string, m mutant) (suite.Case, error) {
	cases, err := suite.Select(c.cases, m.tags, nil)
	if err != nil {
		return suite.Case{}, err
	}
	broken, err := m.build(dir)
	if err != nil {
		return suite.Case{}, err
	}
	c.mu.Lock()
	cases = c.catchers.order(m, cases)
	c.mu.Unlock()
	for _, scenario := range cases {
		switch outcome := suite.RunCase(station, []string{broken}, scenario); {
		case ctx.Err() != nil:
			return scenario, ctx.Err()
		case outcome.Broken():
			return scenario, outcome.Err
		case outcome.Err != nil:
			return scenario, c.checkSound(station, scenario)
		}
	}
	return suite.Case{}, fmt.Errorf("it survived the %d scenarios of %s", len(cases), m.tags)
}

// checkSound refuses a scenario that fails on the sound server too, since it would catch anything.
func (c *campaign) checkSound(station *harness.Station, scenario suite.Case) error {
	if _, passed := c.passed.Load(scenario.ID()); passed {
		return nil
	}
	if control := suite.RunCase(station, []string{c.sound}, scenario); control.Err != nil {
		return fmt.Errorf("%s fails on the sound server too: %w", scenario.Place(), control.Err)
	}
	c.passed.Store(scenario.ID(), true)
	return nil
}
