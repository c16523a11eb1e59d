package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"diwall/harness"
)

const corpusOrigin = "https://corpus.example.invalid"

// reader shows saved pages to the real server, in a Chromium that resolves only the fake sites.
type reader struct {
	world  *harness.World
	client *harness.Client
	tabID  any
	tab    harness.Tab
}

func throughServer(program string, measure func(*reader, string, *report) error) func(string, *report) error {
	return func(corpus string, r *report) (err error) {
		station, err := harness.NewStation()
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, station.Close()) }()
		world, err := station.NewWorld([]string{program})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, world.Close()) }()
		if err := errors.Join(world.Set("allowed_origins", []string{corpusOrigin}), world.Set("limits.max_pages_per_session", 1000),
			world.Set("limits.max_actions_per_session", 100000)); err != nil {
			return err
		}
		client, err := world.StartServer()
		if err != nil {
			return err
		}
		return measure(&reader{world: world, client: client}, corpus, r)
	}
}

func (r *reader) call(tool string, arguments harness.Object) (harness.Object, error) {
	if r.tabID != nil {
		arguments["tab_id"] = r.tabID
	}
	result, err := r.client.CallTool(tool, arguments).Success()
	return result.Envelope, err
}

func (r *reader) open(path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	address := corpusOrigin + "/" + filepath.Base(path)
	r.world.Sites.Put(address, string(content))
	tool := "navigate"
	if r.tabID == nil {
		tool = "open_tab"
	}
	opened, err := r.call(tool, harness.Object{"url": address})
	if err != nil {
		return err
	}
	r.tabID = harness.At[any](opened, "server.tab_id")
	tabs, err := r.world.ServerTabs()
	at := slices.IndexFunc(tabs, func(tab harness.Tab) bool { return tab.URL == address })
	if at < 0 {
		return errors.Join(err, fmt.Errorf("no tab shows %s", address))
	}
	r.tab = tabs[at]
	return nil
}

// elements follows an observation's cursor to its end, and returns the elements by mark.
func (r *reader) elements() (map[float64]harness.Object, error) {
	byMark := map[float64]harness.Object{}
	arguments := harness.Object{"include": []string{"elements"}}
	for {
		observed, err := r.call("observe", arguments)
		if err != nil {
			return nil, err
		}
		for _, element := range harness.At[[]any](observed, "page_content.elements") {
			byMark[harness.At[float64](element, "mark")], _ = element.(harness.Object)
		}
		cursor, more := harness.Lookup(observed, "server.next_cursor")
		if !more {
			return byMark, nil
		}
		arguments = harness.Object{"include": []string{"elements"}, "cursor": cursor}
	}
}
