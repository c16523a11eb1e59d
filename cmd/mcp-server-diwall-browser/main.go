// Command mcp-server-diwall-browser serves MCP over stdio; its sub-commands are the operator's.
package main

import (
	"os"

	"diwall/server/cli"
)

// version is set by the Makefile.
var version = "dev"

func main() { os.Exit(cli.Main(version)) }
