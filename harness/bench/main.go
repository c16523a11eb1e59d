// Command bench measures the server beside three other browser servers, and rewrites docs/performance.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/tiktoken-go/tokenizer"

	"diwall/harness"
)

// A bench is one run: one Chromium, the fake sites, and what has been measured.
type bench struct {
	*harness.Station
	server, peers  string
	tokens         tokenizer.Codec
	results        results
	verbose, alone bool
	// interrupted makes the next call fail, so that the run ends by its usual way and leaves no process.
	interrupted chan os.Signal
}

func main() {
	log.SetFlags(log.Ltime)
	b := &bench{results: results{}, interrupted: make(chan os.Signal, 1)}
	signal.Notify(b.interrupted, os.Interrupt, syscall.SIGTERM)
	flag.BoolVar(&b.alone, "alone", true, "also measure the guards' cost and ten times the size")
	flag.StringVar(&b.server, "server", "bin/mcp-server-diwall-browser", "the server's program")
	flag.StringVar(&b.peers, "peers", "", "where the peers are installed (default: under the user's cache)")
	flag.BoolVar(&b.verbose, "v", false, "print every call with its time and result")
	rounds := flag.Int("rounds", 5, "how many times each contender is started")
	only := flag.String("only", "", "measure this contender alone, and write no file")
	docs := flag.String("docs", "docs", "the folder whose performance.md is rewritten; empty for none")
	flag.Parse()
	if *only != "" {
		*docs = ""
	}
	if err := b.run(*rounds, *only, *docs); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(rounds int, only, docs string) (err error) {
	field := slices.DeleteFunc(contenders(), func(c contender) bool { return only != "" && c.name != only })
	if len(field) == 0 || rounds < 1 {
		return errors.New("nothing to measure: -rounds must be positive, and -only one of Diwall, PW, CD, AB")
	}
	if b.server, err = filepath.Abs(b.server); err != nil {
		return err
	}
	if b.tokens, err = tokenizer.Get(tokenizer.O200kBase); err != nil {
		return err
	}
	if err := b.installPeers(); err != nil {
		return err
	}
	if b.Station, err = harness.NewStation(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	if err := b.measure(field, rounds); err != nil {
		return err
	}
	tables := b.results.tables(b.conditions(rounds))
	fmt.Print(tables)
	if docs == "" {
		return nil
	}
	return errors.Join(rewrite(filepath.Join(docs, "performance.md"), tables),
		os.WriteFile(filepath.Join(docs, "images", "performance.svg"), []byte(b.results.chart()), 0o644))
}

// measure lets the contenders take turns, so that a busy moment falls on all of them.
// Only one is attached at a time, since two of the peers watch every tab of the browser.
func (b *bench) measure(field []contender, rounds int) error {
	for round := range rounds {
		for turn := range field {
			c := field[(round+turn)%len(field)]
			log.Printf("round %d of %d: %s", round+1, rounds, c.name)
			if !c.tasksOnly {
				if err := b.sit(c, plainRoot, (*session).measureCalls); err != nil {
					return err
				}
			}
			if err := b.sit(c, encryptedRoot, (*session).measureTasks); err != nil {
				return err
			}
		}
	}
	if field[0].name != ours || !b.alone {
		return nil
	}
	for round := range rounds {
		log.Printf("round %d of %d: the guard's cost, and ten times the size", round+1, rounds)
		if err := b.measureAlone(field[0]); err != nil {
			return err
		}
	}
	log.Print("memory when idle")
	return b.sit(field[0], plainRoot, (*session).measureIdle)
}
