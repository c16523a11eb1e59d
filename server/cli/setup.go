package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"diwall/server/browser/endpoint"
	"diwall/server/browser/input/driver"
	"diwall/server/clients"
	"diwall/server/origin"
	"diwall/server/profile"
)

type setup struct {
	sites, clients []string
	encrypted, yes bool
}

func setupCommand() *cobra.Command {
	var wanted setup
	command := &cobra.Command{
		Use:   "setup [ORIGIN...]",
		Short: "Write a profile, fetch the driver and register with a client",
		Long: "Setup allows the given sites in a private profile, fetches Playwright's driver, finds the browser and\n" +
			"registers the server with a client. It keeps what is already there, so it is safe to run again.",
		Example: examples(
			"setup https://example.com --client claude",
			"setup https://example.com 'https://*.example.com' --client cursor --encrypted",
			"setup --yes"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			wanted.sites = args
			return wanted.run(command.Context())
		},
	}
	command.Flags().StringSliceVar(&wanted.clients, "client", nil, "register with `NAME`: "+strings.Join(clients.Names(), ", "))
	command.Flags().BoolVar(&wanted.encrypted, "encrypted", false, "keep sign-ins, credentials and the journal in a gocryptfs directory")
	command.Flags().BoolVarP(&wanted.yes, "yes", "y", false, "ask nothing, and take an address for its whole site")
	offer(command, "client", clients.Names())
	return command
}

// run checks every argument before it changes anything. Past the profile, a step that fails does not stop the others.
func (s setup) run(ctx context.Context) error {
	for i, word := range s.sites {
		if _, err := clients.Named(word); err == nil {
			return failure("setup --client NAME,NAME", "Nothing was changed. %s is a client, not a site.", word)
		}
		if site, found := siteBehind(word); found && s.yes {
			s.sites[i] = site.String()
		}
	}
	if !s.yes && onTerminal() {
		if err := s.askForTheRest(); err != nil {
			return err
		}
	}
	sites, err := parseSites(s.sites)
	if err != nil {
		return err
	}
	chosen := make([]clients.Client, len(s.clients))
	for i, name := range s.clients {
		if chosen[i], err = clients.Named(name); err != nil {
			return err
		}
	}
	if err := setUpProfile(sites); err != nil {
		return err
	}
	if s.encrypted {
		if err := createVault(ctx); err != nil {
			return err
		}
	}
	if err := errors.Join(setUpDriver(ctx), setUpBrowser(), register(ctx, chosen)); err != nil {
		return err
	}
	say("Ready. Restart the client. To sign in to your sites first, run `%s browser`.", program)
	return nil
}

// setUpProfile makes a new profile work on a machine with no display; a profile that existed stays the operator's.
func setUpProfile(sites []origin.Pattern) error {
	headless := endpoint.Browser{}.CheckDisplay() != nil
	isNew, err := profile.Create(headless)
	if err != nil {
		return err
	}
	if isNew && headless {
		say("There is no display, so browser.headless is set in the profile. Remove it to sign in by hand on a desktop.")
	}
	if _, err := profile.Load(); err != nil {
		return err
	}
	path, err := profile.Path()
	if err != nil {
		return err
	}
	say("Profile: %s", path)
	return addSites(sites, profile.AllowedOrigins)
}

func setUpDriver(ctx context.Context) error {
	dir := driver.UserDir()
	if found, err := driver.Locate(); err == nil && found.HasRecentNode(ctx) {
		dir = found.Dir
	} else if err := driver.Install(ctx, dir, os.Stderr); err != nil {
		return err
	}
	say("Driver: %s", dir)
	return nil
}

func setUpBrowser() error {
	browser, err := findBrowser()
	if err == nil {
		err = browser.CheckInstalled()
	}
	if err != nil {
		return err
	}
	say("Browser: %s", browser.Executable)
	if err := browser.CheckDisplay(); err != nil {
		say("Note: %v", err)
	}
	return nil
}

func findBrowser() (endpoint.Browser, error) {
	settings, err := profile.Load()
	if err != nil {
		return endpoint.Browser{}, err
	}
	return endpoint.Find(settings)
}

func register(ctx context.Context, chosen []clients.Client) error {
	entry, err := clients.NewEntry()
	if err != nil {
		return err
	}
	if len(chosen) == 0 {
		text, err := json.MarshalIndent(map[string]any{"mcpServers": map[string]any{clients.EntryName: entry}}, "", "  ")
		fmt.Printf("Client: none was named with --client. Any client takes this entry:\n%s\n", text)
		return err
	}
	var failures []error
	for _, client := range chosen {
		done, err := client.Register(ctx, entry)
		if err != nil {
			failures = append(failures, failure("setup --client "+client.Name, "%s: %v\nMend that first.", client.Title, err))
			continue
		}
		say("%s: %s", client.Title, done)
	}
	return errors.Join(failures...)
}
