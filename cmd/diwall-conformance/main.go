// Command diwall-conformance runs the specification's scenarios against any server.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"diwall/features"
	"diwall/harness/suite"
)

var version = "development"

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "diwall-conformance:", err)
		os.Exit(1)
	}
}

func run() error {
	check := suite.Check{Features: features.Files, Output: os.Stdout}
	command := &cobra.Command{
		Use:   "diwall-conformance [flags] -- COMMAND...",
		Short: "Run the specification's scenarios against the MCP server that COMMAND starts",
		Example: "  diwall-conformance --tags @smoke -- mcp-server-diwall-browser\n" +
			"  diwall-conformance --tags '@core and not @FIL-2' --report report -- python3 ./server.py\n" +
			"  diwall-conformance --list",
		Version:               version,
		SilenceUsage:          true,
		SilenceErrors:         true,
		DisableFlagsInUseLine: true,
		RunE: func(command *cobra.Command, words []string) error {
			check.Command = words
			return check.Run(command.Context())
		},
	}
	flags := command.Flags()
	flags.SetInterspersed(false)
	flags.StringVar(&check.Tags, "tags", "", "run the scenarios whose tags satisfy `EXPR`, made of @tags, and, or, not and parentheses")
	flags.StringArrayVar(&check.Places, "only", nil, "run the scenarios in `PLACE`: a folder, a file or file:line (repeatable)")
	flags.BoolVar(&check.List, "list", false, "print a line per scenario, and run nothing")
	flags.BoolVar(&check.Steps, "steps", false, "explain each step of the vocabulary, and run nothing")
	flags.StringVar(&check.Page, "page", "", "print the fake page at `ADDRESS`, and run nothing")
	flags.StringVar(&check.KnownFailures, "known-failures", "", "expect the scenarios in `FILE` to fail: lines as --list prints them")
	flags.StringVar(&check.ReportDir, "report", "", "write report.html, junit.xml and cucumber.json into `DIR`")
	flags.UintVar(&check.Workers, "workers", 0, "run `N` scenarios at once, each with a browser (default: two per processor, at most 8)")
	flags.Uint64Var(&check.Seed, "seed", 0, "shuffle the scenarios with seed `N`")

	// A closed output must not end the program before it has stopped its browsers.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return command.ExecuteContext(ctx)
}
