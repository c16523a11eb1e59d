package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"diwall/server/credential"
	"diwall/server/origin"
	"diwall/server/vault"
)

func credentialCommand() *cobra.Command {
	var replace bool
	add := &cobra.Command{
		Use: "add NAME ORIGIN...", Short: "Store a credential for exact origins", Args: cobra.MinimumNArgs(2), ValidArgsFunction: cobra.NoFileCompletions,
		Long: "Add asks for a user name, a password and a one-time-code key; any may be left empty.\n" +
			"Without a terminal it reads them as three lines of standard input.",
		Example: examples("credential add shop https://shop.example.com"),
		RunE: func(command *cobra.Command, args []string) error {
			return withCredentials(func(root *vault.Root, stored []credential.Credential) error {
				added := credential.Credential{Name: args[0], Values: map[credential.Key]string{}}
				if at := slices.IndexFunc(stored, func(other credential.Credential) bool { return other.Name == added.Name }); at >= 0 {
					if !replace {
						return fmt.Errorf("%s exists. To change it, run `%s credential add --replace` with the same arguments.", added.Name, program)
					}
					maps.Copy(added.Values, stored[at].Values)
				}
				return addCredential(command.Context(), root, added, args[1:])
			})
		},
	}
	add.Flags().BoolVar(&replace, "replace", false, "change a credential of the same name; a value left empty stays as it was")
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
		examples("credential add shop https://shop.example.com", "credential list"), add, list, remove)
}

func withCredentials(use func(*vault.Root, []credential.Credential) error) error {
	location, err := locateVault()
	if err != nil {
		return err
	}
	root, err := location.Open()
	if err != nil {
		return err
	}
	defer root.Close()
	stored, err := credential.List(root)
	if err != nil {
		return err
	}
	return use(root, stored)
}

func addCredential(ctx context.Context, root *vault.Root, added credential.Credential, origins []string) error {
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
	in := newInput()
	username, err := in.ask("User name: ")
	if err != nil {
		return err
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
		return fmt.Errorf("That is too short for a one-time-code key, so nothing was saved. Run `%s credential add` again, and leave it empty for none.", program)
	}
	for key, value := range map[credential.Key]string{
		credential.Username: strings.TrimSpace(username), credential.Password: password, credential.TOTP: seed,
	} {
		if value != "" {
			added.Values[key] = value
		}
	}
	if len(added.Values) == 0 {
		return fmt.Errorf("Nothing was typed, so nothing was saved. Run `%s credential add` again.", program)
	}
	if err := credential.Save(root, added); err != nil {
		return err
	}
	say("Saved %s", added.Name)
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
			if each.Values[key] != "" {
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
