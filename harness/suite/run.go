package suite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cucumber/godog"

	"diwall/docs/spec"
	"diwall/harness"
	"diwall/steps"
)

// Outcome is what became of a case.
type Outcome struct {
	Case
	Duration time.Duration
	// Err is nil if the case passed.
	Err error
	// Passed counts the steps that passed. If all did and Err is set, it comes
	// from the closing checks.
	Passed int
	Trace  string
}

// Broken reports a failure that is not the server's: it is never expected.
func (o Outcome) Broken() bool {
	_, broken := errors.AsType[harness.SetupError](o.Err)
	return broken
}

// Explain shows a failure: the requirements, the steps up to it, the error and the wire trace.
func (o Outcome) Explain() string {
	var text strings.Builder
	requirements, _ := spec.Requirements() // The pages are built in.
	for _, requirement := range requirements {
		if slices.Contains(o.Tags, "@"+requirement.ID) {
			fmt.Fprintf(&text, "%s: %s\n", requirement.ID, requirement.Text)
		}
	}
	text.WriteString("\n")
	for _, step := range o.Steps[:min(o.Passed, len(o.Steps))] {
		fmt.Fprintf(&text, "  %s%s\n", step.Keyword, step.Text)
	}
	if o.Passed < len(o.Steps) {
		step := o.Steps[o.Passed]
		fmt.Fprintf(&text, "✗ %s%s  (%s:%d)\n", step.Keyword, step.Text, o.File, step.Line)
		for line := range strings.Lines(step.attachment()) {
			text.WriteString("    " + line)
		}
	} else {
		text.WriteString("✗ The checks that close every scenario\n")
	}
	fmt.Fprintf(&text, "\n%v\n\n%s", o.Err, o.Trace)
	return text.String()
}

// Runner runs cases against a server.
type Runner struct {
	Command []string
	// Workers is the number of cases at once, each with a browser. Zero suits the machine.
	Workers uint
	// Seed, if not zero, shuffles the cases.
	Seed uint64
}

// Run gives each outcome to report, one at a time, as it comes. Once ctx ends,
// no more cases begin.
func (r Runner) Run(ctx context.Context, cases []Case, report func(Outcome)) error {
	cases = slices.Clone(cases)
	if r.Seed != 0 {
		random := rand.New(rand.NewPCG(r.Seed, 0))
		random.Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	}
	queue := make(chan Case, len(cases))
	for _, c := range cases {
		queue <- c
	}
	close(queue)
	if r.Workers == 0 {
		r.Workers = uint(min(2*runtime.NumCPU(), 8))
	}
	var workers sync.WaitGroup
	var reporting sync.Mutex
	faults := make([]error, min(r.Workers, 1+uint(len(cases))/4))
	for i := range faults {
		workers.Go(func() {
			station, err := harness.NewStation()
			if err != nil {
				faults[i] = err
				return
			}
			for c := range queue {
				if ctx.Err() != nil {
					break
				}
				outcome := RunCase(station, r.Command, c)
				reporting.Lock()
				report(outcome)
				reporting.Unlock()
			}
			faults[i] = station.Close()
		})
	}
	workers.Wait()
	return errors.Join(faults...)
}

// RunCase runs one case against the server that command starts.
func RunCase(station *harness.Station, command []string, c Case) Outcome {
	outcome, start := Outcome{Case: c}, time.Now()
	world, err := station.NewWorld(command)
	if err != nil {
		outcome.Err = err
		return outcome
	}
	status := godog.TestSuite{
		Options: &godog.Options{
			Strict: true, Format: "progress", Output: io.Discard,
			FeatureContents: []godog.Feature{{Name: c.File, Contents: c.gherkin()}},
		},
		ScenarioInitializer: func(scenario *godog.ScenarioContext) {
			steps.New(world).Bind(scenario)
			scenario.StepContext().After(func(ctx context.Context, _ *godog.Step, status godog.StepResultStatus, err error) (context.Context, error) {
				outcome.record(status, err)
				return ctx, nil
			})
		},
	}.Run()
	if outcome.Err == nil && (status != 0 || outcome.Passed != len(c.Steps)) {
		outcome.Err = harness.SetupError{Err: errors.New("godog did not run every step")}
	}
	// After a failed step, the closing checks would only report what later steps had yet to declare.
	if closing := (Outcome{Err: world.Close()}); outcome.Err == nil || closing.Broken() {
		outcome.Err = errors.Join(outcome.Err, closing.Err)
	}
	outcome.Trace, outcome.Duration = world.Trace.String(), time.Since(start)
	return outcome
}

func (o *Outcome) record(status godog.StepResultStatus, err error) {
	switch {
	case o.Err != nil:
	case status == godog.StepPassed:
		o.Passed++
	case status == godog.StepFailed:
		o.Err = err
	default:
		o.Err = harness.SetupError{Err: errors.Join(fmt.Errorf("the step is %s", status), err)}
	}
}
