// Command mutants builds deliberately broken servers, and fails unless the
// features catch each one. Arguments choose mutants by words of their names.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"diwall/features"
	"diwall/harness/suite"
)

func main() {
	workers := flag.Int("workers", min(2*runtime.NumCPU(), 8), "how many mutants are tried at once")
	flag.Parse()
	if err := run(flag.Args(), max(1, *workers)); err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(1)
	}
}

// campaign holds what the trials of all mutants share.
type campaign struct {
	sound string // the server without a fault
	cases []suite.Case
	// passed holds the ids of the scenarios that the sound server has passed.
	passed sync.Map

	mu       sync.Mutex
	catchers catchers
	caught   int
}

func run(words []string, workers int) (err error) {
	all, err := readMutants()
	if err != nil {
		return err
	}
	mutants := slices.DeleteFunc(slices.Clone(all), func(m mutant) bool {
		isChosen := func(word string) bool { return strings.Contains(m.name, word) }
		return len(words) > 0 && !slices.ContainsFunc(words, isChosen)
	})
	if len(mutants) == 0 {
		return fmt.Errorf("no mutant's name holds any of %q", words)
	}
	var c campaign
	if c.cases, err = suite.Load(features.Files); err != nil {
		return err
	}
	if c.catchers, err = readCatchers(catchersFile); err != nil {
		return err
	}
	start := time.Now()
	err = errors.Join(c.tryAll(mutants, min(workers, len(mutants))), c.catchers.write(catchersFile, all))
	fmt.Printf("\n%d of %d mutants caught in %s\n", c.caught, len(mutants), time.Since(start).Round(time.Second))
	if err == nil && c.caught < len(mutants) {
		return errors.New("a survivor needs a new scenario, and a mutant that no longer applies needs rewriting")
	}
	return err
}

func (c *campaign) tryAll(mutants []mutant, workers int) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := os.MkdirTemp("", "mutants")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if c.sound, err = buildServer(filepath.Join(dir, "sound")); err != nil {
		return err
	}
	queue := make(chan mutant, len(mutants))
	for _, m := range mutants {
		queue <- m
	}
	close(queue)
	var running sync.WaitGroup
	failures := make([]error, workers)
	for i := range failures {
		running.Go(func() { failures[i] = c.work(ctx, filepath.Join(dir, strconv.Itoa(i)), queue) })
	}
	running.Wait()
	return errors.Join(failures...)
}

func (c *campaign) report(m mutant, catcher suite.Case, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		fmt.Printf("NOT CAUGHT  %s: %v\n", m.name, err)
		return
	}
	c.caught++
	c.catchers[m.name] = catcher.ID()
	fmt.Printf("caught      %s (%s)\n", m.name, catcher.Place())
}
