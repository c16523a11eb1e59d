package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"diwall/fakesites"
	"diwall/harness"
)

// conversation prints each call and its result. After a surprise it does nothing more.
type conversation struct {
	world         *harness.World
	client        *harness.Client
	tab, snapshot any
	tree          string
	windowsShown  int
	err           error
}

func (c *conversation) chapter(title string) {
	if c.err == nil {
		fmt.Printf("\n%s\n%s\n", title, strings.Repeat("─", len(title)))
	}
}

// say prints text beside the name of whoever says it.
func say(who, text string) {
	fmt.Printf("%-9s%s\n", who, strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n         "))
}

// act makes a gesture on a control of the latest tree, as a model would.
func (c *conversation) act(expected, tool, name string, arguments harness.Object) {
	found := regexp.MustCompile(`\[(\d+)\] \w+ ` + regexp.QuoteMeta(strconv.Quote(name))).FindStringSubmatch(c.tree)
	if found == nil {
		c.err = cmp.Or(c.err, fmt.Errorf("the tree has no %q", name))
		return
	}
	arguments["tab_id"], arguments["snapshot_id"], arguments["mark"] = c.tab, c.snapshot, json.Number(found[1])
	c.call(expected, tool, arguments)
}

func (c *conversation) call(expected, tool string, arguments harness.Object) {
	if c.err != nil {
		return
	}
	var written []byte
	if written, c.err = json.Marshal(arguments); c.err != nil {
		return
	}
	say("model", tool+" "+string(written))
	call := c.client.CallTool(tool, arguments)
	call.Accounted = true
	var result harness.Result
	if result, c.err = call.Result(); c.err != nil {
		return
	}
	for _, window := range c.world.Operator.Windows()[c.windowsShown:] {
		say("window", "│ "+strings.ReplaceAll(window.Text(), "\n", "\n│ ")+"\n│ ["+window.Option("cancel-label")+"]  ["+window.Option("ok-label")+"]")
		c.windowsShown++
	}
	outcome := cmp.Or(result.Code(), "ok")
	detail := cmp.Or(harness.At[string](result.Envelope, "server.error.message"), harness.At[string](result.Envelope, "server.origin"))
	tree, changes := lines(result, "page_content.tree"), lines(result, "page_content.changes")
	say("server", outcome+"  "+detail+"\n"+tree+changes)
	c.tree = cmp.Or(tree, c.tree)
	c.tab = cmp.Or(harness.At[any](result.Envelope, "server.tab_id"), c.tab)
	c.snapshot = cmp.Or(harness.At[any](result.Envelope, "server.snapshot_id"), c.snapshot)
	if outcome != expected {
		c.err = fmt.Errorf("%s ended with %s, not %s", tool, outcome, expected)
	}
}

func lines(result harness.Result, path string) string {
	var text strings.Builder
	for _, line := range harness.At[[]any](result.Envelope, path) {
		fmt.Fprintln(&text, " ", line)
	}
	return text.String()
}

// countOrders asks the shop itself what it has received.
func (c *conversation) countOrders(expected int) {
	if c.err != nil {
		return
	}
	orders := c.world.AccountFor(func(r fakesites.Request) bool { return r.Address == shop+"/orders" })
	say("shop", fmt.Sprintf("orders received: %d", len(orders)))
	if len(orders) != expected {
		c.err = fmt.Errorf("the shop received %d orders, not %d", len(orders), expected)
	}
}
