package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"diwall/server/browser/keeper"
	"diwall/server/browser/launcher"
	"diwall/server/operator/console"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/serve"
)

func serveCommand(version string) *cobra.Command {
	options := serve.Options{Version: version}
	command := &cobra.Command{
		Use: program, Version: version, Short: "Lend a model your signed-in browser, under your rules",
		Long: "Lend a model your signed-in browser, under your rules.\n\n" +
			"With no command it serves MCP on standard input and output; a client starts it that way.\nBegin with setup.",
		Example: examples("setup https://example.com --client claude", "doctor", "--permission-mode plan --packs inspect"),
		RunE: func(command *cobra.Command, _ []string) error {
			if err := normalize(&options); err != nil {
				return err
			}
			if onTerminal() {
				fmt.Fprintf(os.Stderr, "Waiting for an MCP client on standard input; Ctrl+C stops. To begin, run `%s setup`.\n", program)
			}
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			return serve.Run(ctx, options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.PermissionMode, "permission-mode", "", "`MODE`: plan, default, acceptEdits or auto")
	flags.StringArrayVar(&options.AllowedTools, "allowed-tools", nil, "`TOOLS` that the mode does not ask about, such as 'fill,click'")
	flags.StringArrayVar(&options.DisallowedTools, "disallowed-tools", nil, "`TOOLS` that are always refused")
	flags.StringArrayVar(&options.Packs, "packs", nil, "`PACKS` of more tools: files, inspect")
	flags.StringArrayVar(&options.Intents, "intent", nil, "`TEXT` that says what you want done; may be repeated")
	flags.BoolVar(&options.NonInteractive, "non-interactive", false, "refuse whatever would need your answer")
	var modes []string
	for _, mode := range policy.Modes() {
		modes = append(modes, string(mode))
	}
	offer(command, "permission-mode", modes)
	offer(command, "allowed-tools", policy.ToolNames())
	offer(command, "disallowed-tools", policy.ToolNames())
	offer(command, "packs", []string{policy.PackFiles, policy.PackInspect})
	return command
}

// normalize checks the flags, and leaves one name in each element of their lists.
func normalize(options *serve.Options) error {
	var problems []error
	check := func(flag string, err error) {
		if err != nil {
			problems = append(problems, fmt.Errorf("--%s: %w", flag, err))
		}
	}
	if options.PermissionMode != "" {
		mode, err := policy.ParseMode(options.PermissionMode)
		options.PermissionMode = string(mode)
		check("permission-mode", err)
	}
	var err error
	options.AllowedTools, err = policy.ParseTools(options.AllowedTools...)
	check("allowed-tools", err)
	options.DisallowedTools, err = policy.ParseTools(options.DisallowedTools...)
	check("disallowed-tools", err)
	options.Packs, err = policy.ParsePacks(options.Packs...)
	check("packs", err)
	for i, intent := range options.Intents {
		options.Intents[i], err = profile.ParseIntent(intent)
		check("intent", err)
	}
	return errors.Join(problems...)
}

func keeperCommand() *cobra.Command {
	return &cobra.Command{
		Use: "keeper URL", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return keeper.Run(args[0]) },
	}
}

func launcherCommand() *cobra.Command {
	return &cobra.Command{
		Use: "launcher PLAN", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return launcher.Run(args[0]) },
	}
}

func consoleCommand() *cobra.Command {
	return &cobra.Command{
		Use: "console", Short: "Watch the running servers and answer their questions in this terminal", Args: cobra.NoArgs,
		Long:    "Console shows operations as they happen and takes the questions.\nShift+Tab cycles the mode, /permissions plan sets it, and /intent TEXT states an intent.",
		Example: examples("console"),
		RunE:    func(command *cobra.Command, _ []string) error { return console.Run(command.Context()) },
	}
}

func intentCommand() *cobra.Command {
	return &cobra.Command{
		Use: "intent [TEXT]", Short: "Tell the running servers what you want done", ValidArgsFunction: cobra.NoFileCompletions,
		Long:    "Intent states what you want done. With no argument it reads standard input, so a client's prompt hook can feed it.",
		Example: examples("intent 'Close the issues labelled stale'"),
		RunE:    func(_ *cobra.Command, args []string) error { return console.Intent(args, os.Stdin, os.Stdout) },
	}
}
