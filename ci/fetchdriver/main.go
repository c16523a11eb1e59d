// Command fetchdriver installs Playwright's driver into the directory that it is given.
package main

import (
	"context"
	"log"
	"os"

	"diwall/server/browser/input/driver"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: fetchdriver DIRECTORY")
	}
	if err := driver.Install(context.Background(), os.Args[1], os.Stderr); err != nil {
		log.Fatal(err)
	}
}
