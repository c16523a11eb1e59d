// Package cli is the command line: serving MCP, and the operator's commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"diwall/server/fault"
)

const program = fault.Program

// errReported ends a command that has already said what is wrong.
var errReported = errors.New("reported")

// Main runs the command line and returns the exit status. A failure is always 1, since 2 from a prompt hook would
// block the prompt.
func Main(version string) int {
	root := serveCommand(version)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.AddCommand(
		setupCommand(), doctorCommand(), sitesCommand(), vaultCommand(), credentialCommand(), browserCommand(),
		explainCommand(), journalCommand(), consoleCommand(), intentCommand(), keeperCommand(), launcherCommand(),
	)
	failOnUnknownTopics(root)
	command, err := root.ExecuteContextC(context.Background())
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		report(command, err)
	}
	return 1
}

// failOnUnknownTopics corrects the library's own commands, which answer a mistyped word with help and success.
func failOnUnknownTopics(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "completion":
			command.Example = examples("completion bash > completion.bash")
			command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
		case "help":
			command.Args = func(_ *cobra.Command, args []string) error {
				if _, rest, err := root.Find(args); err != nil || len(rest) > 0 {
					return failure("--help", "%q is not a command.", strings.Join(args, " "))
				}
				return nil
			}
		}
	}
}

// failure returns an error that ends with the command to run next.
func failure(next, format string, args ...any) error {
	return fault.New(fault.InvalidArguments, format, args...).WithHint("Run `%s %s`.", program, next)
}

// report prints an error. A refusal names the next command itself; any other error is followed by the way to help.
func report(command *cobra.Command, err error) {
	for line := range strings.Lines(strings.TrimSpace(err.Error())) {
		fmt.Fprintln(os.Stderr, printable(strings.TrimSpace(line)))
	}
	if _, isRefusal := errors.AsType[*fault.Error](err); !isRefusal {
		fmt.Fprintf(os.Stderr, "Run `%s --help`.\n", command.CommandPath())
	}
}

// group returns a command that only holds others.
func group(use, short, example string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use: use, Short: short, Example: example, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(commands...)
	return command
}

// examples indents command lines of this program for the help.
func examples(lines ...string) string {
	return "  " + program + " " + strings.Join(lines, "\n  "+program+" ")
}

func offer(command *cobra.Command, flag string, values []string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}
