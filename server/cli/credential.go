package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/shell"

	"diwall/server/credential"
	"diwall/server/fault"
	"diwall/server/origin"
	"diwall/server/vault"
)

func credentialCommand() *cobra.Command {
	var replace bool
	flags := valueFlags{commands: map[credential.Key]*string{}}
	add := &cobra.Command{
		Use: "add NAME ORIGIN...", Short: "Store a credential for exact origins", Args: cobra.MinimumNArgs(2), ValidArgsFunction: cobra.NoFileCompletions,
		Long: "Add asks for a user name, a password and a one-time-code key; any may be left empty.\n" +
			"Without a terminal it reads them as three lines of standard input.\n" +
			"With a command, the value stays in your password manager, and add asks nothing.",
		Example: examples("credential add shop https://shop.example.com",
			"credential add shop https://shop.example.com --username me --password-command 'pass show shop'"),
		RunE: func(command *cobra.Command, args []string) error {
			return withCredentials(func(root *vault.Root, stored []credential.Credential) error {
				added := credential.Credential{Name: args[0], Values: map[credential.Key]credential.Value{}}
				if at := slices.IndexFunc(stored, func(other credential.Credential) bool { return other.Name == added.Name }); at >= 0 {
					if !replace {
						return failure("credential add --replace", "%s exists. To change it, give the same arguments again.", added.Name)
					}
					maps.Copy(added.Values, stored[at].Values)
				}
				return addCredential(command.Context(), root, added, args[1:], flags)
			})
		},
	}
	add.Flags().BoolVar(&replace, "replace", false, "change a credential of the same name; a value left empty stays as it was")
	add.Flags().StringVar(&flags.username, "username", "", "the user `NAME`")
	for _, key := range credential.Keys() {
		flags.commands[key] = add.Flags().String(string(key)+"-command", "",
			"a `COMMAND` whose first line of output is the "+string(key))
	}
	add.MarkFlagsMutuallyExclusive("username", "username-command")
	check := &cobra.Command{
		Use: "check NAME", Short: "Run a credential's commands as the server would, without showing a value",
		Args: cobra.ExactArgs(1), ValidArgsFunction: cobra.NoFileCompletions, Example: examples("credential check shop"),
		RunE: func(command *cobra.Command, args []string) error {
			return withCredentials(func(_ *vault.Root, stored []credential.Credential) error {
				return checkCredential(command.Context(), stored, args[0])
			})
		},
	}
	list := &cobra.Command{
		Use: "list", Short: "List the credentials, without their values", Args: cobra.NoArgs, Example: examples("credential list"),
		RunE: func(*cobra.Command, []string) error { return withCredentials(listCredentials) },
	}
	remove := &cobra.Command{
		Use: "remove NAME", Short: "Delete a credential", Args: cobra.ExactArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		Example: examples("credential remove shop"),
		RunE: func(_ *cobra.Command, args []string) error {
			return withCredentials(func(root *vault.Root, _ []credential.Credential) error {
				if err := credential.Remove(root, args[0]); err != nil {
					return err
				}
				say("Removed %s", args[0])
				return nil
			})
		},
	}
	return group("credential", "Store sign-in secrets that the model can use but never sees",
		examples("credential add shop https://shop.example.com", "credential list"), add, check, list, remove)
}

func withCredentials(use func(*vault.Root, []credential.Credential) error) error {
	return withRoot(func(root *vault.Root) error {
		stored, err := credential.List(root)
		if err != nil {
			return err
		}
		return use(root, stored)
	})
}

func addCredential(
	ctx context.Context, root *vault.Root, added credential.Credential, origins []string, flags valueFlags,
) error {
	if err := credential.CheckName(added.Name); err != nil {
		return err
	}
	for i, entry := range origins {
		exact, err := origin.ParseExact(entry)
		if err != nil {
			return fmt.Errorf("Nothing was saved. Origin %d: %w", i+1, err)
		}
		added.Origins = append(added.Origins, exact)
	}
	values, err := flags.values()
	if err == nil && !flags.namesCommand() {
		err = askForValues(ctx, root, values)
	}
	if err != nil {
		return err
	}
	maps.DeleteFunc(values, func(_ credential.Key, value credential.Value) bool { return value.IsZero() })
	maps.Copy(added.Values, values)
	if len(added.Values) == 0 {
		return failure("credential add", "Nothing was typed, so nothing was saved.")
	}
	if err := credential.Save(root, added); err != nil {
		return err
	}
	say("Saved %s", added.Name)
	return nil
}

// valueFlags are the values of a credential that may stand on a command line.
type valueFlags struct {
	username string
	commands map[credential.Key]*string
}

func (f valueFlags) namesCommand() bool {
	return slices.ContainsFunc(credential.Keys(), func(key credential.Key) bool { return *f.commands[key] != "" })
}

func (f valueFlags) values() (map[credential.Key]credential.Value, error) {
	values := map[credential.Key]credential.Value{credential.Username: {Text: strings.TrimSpace(f.username)}}
	for key, line := range f.commands {
		if *line == "" {
			continue
		}
		words, err := shell.Fields(*line, nil)
		if err != nil || len(words) == 0 {
			return nil, fmt.Errorf("Nothing was saved. --%s-command takes one program and its arguments; "+
				"put a pipeline in a script.", key)
		}
		values[key] = credential.Value{Command: words}
	}
	return values, nil
}

func askForValues(ctx context.Context, root *vault.Root, values map[credential.Key]credential.Value) (err error) {
	if !root.Encrypted() {
		return fault.New(fault.InvalidArguments, "The profile names no encrypted directory.").
			WithHint("Run `%s vault create`, or leave the password in your password manager with --password-command.", program)
	}
	in, username := newInput(), values[credential.Username].Text
	if username == "" {
		if username, err = in.ask("User name: "); err != nil {
			return err
		}
	}
	password, err := in.askSecret(ctx, "Password (not shown): ")
	if err != nil {
		return err
	}
	seed, err := in.askSecret(ctx, "One-time-code key or otpauth: address (not shown; Enter for none): ")
	if err != nil {
		return err
	}
	const shortestSeed = 10 // "none" is valid base32
	if seed = strings.TrimSpace(seed); seed != "" && len(seed) < shortestSeed {
		return failure("credential add", "That is too short for a one-time-code key, so nothing was saved. "+
			"Leave it empty for none.")
	}
	values[credential.Username] = credential.Value{Text: strings.TrimSpace(username)}
	values[credential.Password], values[credential.TOTP] = credential.Value{Text: password}, credential.Value{Text: seed}
	return nil
}

func checkCredential(ctx context.Context, stored []credential.Credential, name string) error {
	at := slices.IndexFunc(stored, func(each credential.Credential) bool { return each.Name == name })
	if at < 0 {
		return failure("credential list", "No credential is named %q.", name)
	}
	if stored[at].Problem != nil {
		return stored[at].Problem
	}
	// The command has a session of its own, so Ctrl+C does not reach it.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	for _, key := range credential.Keys() {
		if stored[at].Values[key].IsZero() {
			continue
		}
		if _, _, err := stored[at].Fetch(ctx, key, os.Stderr); err != nil {
			return err
		}
		row(string(key), "ok")
	}
	return nil
}

func listCredentials(_ *vault.Root, stored []credential.Credential) error {
	for _, each := range stored {
		if each.Problem != nil {
			row(each.Name, "broken", each.Problem.Error())
			continue
		}
		var keys, origins []string
		for _, key := range credential.Keys() {
			if !each.Values[key].IsZero() {
				keys = append(keys, string(key))
			}
		}
		for _, bound := range each.Origins {
			origins = append(origins, bound.String())
		}
		row(each.Name, strings.Join(keys, ","), strings.Join(origins, " "))
	}
	return nil
}
