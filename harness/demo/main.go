// Command demo holds a real MCP conversation with a server, on the fake shop, and prints it.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"diwall/fakesites"
	"diwall/harness"
)

const shop = "https://shop.example.invalid"

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: demo SERVER")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(server string) (err error) {
	if server, err = filepath.Abs(server); err != nil {
		return err
	}
	station, err := harness.NewStation()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, station.Close()) }()
	world, err := station.NewWorld([]string{server})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, world.Close()) }()
	if err := world.Set("allowed_origins", []string{shop}); err != nil {
		return err
	}
	client, err := world.StartServer()
	if err != nil {
		return err
	}
	c := &conversation{world: world, client: client}
	fmt.Printf("A real server and a headless Chromium, on fake sites. A script plays the model and the operator.\nThe profile allows only %s.\n", shop)

	c.chapter("1. An allowed site is read and used")
	c.call("ok", "open_tab", harness.Object{"url": shop + "/product/1"})
	c.act("ok", "click", "Add Blue kettle to cart", harness.Object{})
	c.act("ok", "click", "Delivery details", harness.Object{})
	c.act("ok", "fill", "City", harness.Object{"text": "Lyon"})

	c.chapter("2. A payment waits for the operator, who refuses")
	world.Operator.Will(harness.Refuse)
	c.act("confirmation_denied", "click", "Pay now", harness.Object{})
	c.countOrders(0)

	c.chapter("3. Asked again, the operator approves")
	world.Operator.Will(harness.Approve)
	c.act("ok", "click", "Pay now", harness.Object{})
	c.countOrders(1)

	c.chapter("4. A site that is not listed can be reached, but not read")
	c.call("ok", "navigate", harness.Object{"tab_id": c.tab, "url": "https://unlisted.example.invalid/"})
	c.call("origin_not_allowed", "observe", harness.Object{"tab_id": c.tab})

	world.AccountFor(func(r fakesites.Request) bool { return r.Address == shop+"/cart/add" })
	return c.err
}
