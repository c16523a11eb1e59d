package cli

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"github.com/spf13/cobra"

	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/profile"
)

func sitesCommand() *cobra.Command {
	var confirm, readOnly bool
	add := &cobra.Command{
		Use: "add ORIGIN...", Short: "Allow sites", Args: cobra.MinimumNArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		Example: examples("sites add https://example.com 'https://*.example.com'", "sites add --confirm https://bank.example.com"),
		RunE: func(_ *cobra.Command, args []string) error {
			sites, err := parseSites(args)
			// The restrictions come before the admission, so that no call finds the site open without them.
			if err == nil && confirm {
				err = addSites(sites, profile.ConfirmEachChange)
			}
			if err == nil && readOnly {
				err = addSites(sites, profile.ReadOnlyOrigins)
			}
			if err != nil {
				return err
			}
			return addSites(sites, profile.AllowedOrigins)
		},
	}
	add.Flags().BoolVar(&confirm, "confirm", false, "also ask before each change there")
	add.Flags().BoolVar(&readOnly, "read-only", false, "refuse every change there")
	remove := &cobra.Command{
		Use: "remove ORIGIN...", Short: "Stop allowing sites", Args: cobra.MinimumNArgs(1), ValidArgsFunction: completeSites,
		Example: examples("sites remove https://example.com", "sites remove --confirm https://bank.example.com"),
		RunE: func(_ *cobra.Command, args []string) error {
			if readOnly {
				return removeSites(args, profile.ReadOnlyOrigins)
			}
			if confirm {
				return removeSites(args, profile.ConfirmEachChange)
			}
			return removeSites(args, profile.AllowedOrigins)
		},
	}
	remove.Flags().BoolVar(&confirm, "confirm", false, "only stop asking before each change there")
	remove.Flags().BoolVar(&readOnly, "read-only", false, "only stop refusing changes there")
	remove.MarkFlagsMutuallyExclusive("confirm", "read-only")
	list := &cobra.Command{
		Use: "list", Short: "List the allowed sites", Args: cobra.NoArgs, Example: examples("sites list"),
		RunE: func(*cobra.Command, []string) error { return listSites() },
	}
	return group("sites", "Choose the sites that the model may read and act on", examples("sites add https://example.com", "sites list"), add, remove, list)
}

func parseSites(entries []string) ([]origin.Pattern, error) {
	sites := make([]origin.Pattern, len(entries))
	for i, entry := range entries {
		var err error
		if sites[i], err = origin.ParsePattern(entry); err != nil {
			if meant, found := siteBehind(entry); found {
				err = fmt.Errorf("%w. For that whole site, write %s", err, meant)
			}
			return nil, fmt.Errorf("Nothing was changed. Site %d: %w", i+1, err)
		}
	}
	return sites, nil
}

func addSites(sites []origin.Pattern, list string) error {
	for _, site := range sites {
		added, err := profile.AddOrigin(list, site)
		switch {
		case err != nil:
			return err
		case added:
			say("Added %s to %s", site, list)
		default:
			say("%s is already in %s", site, list)
		}
	}
	return nil
}

func removeSites(entries []string, list string) error {
	sites, err := parseSites(entries)
	if err != nil {
		return err
	}
	var unlisted []error
	for _, site := range sites {
		removed, err := profile.RemoveOrigin(list, site)
		switch {
		case err != nil:
			return err
		case removed:
			say("Removed %s from %s", site, list)
		default:
			unlisted = append(unlisted, failure("sites list", "%s is not an entry of %s.", site, list))
		}
	}
	settings, err := profile.Load()
	if err != nil {
		return err
	}
	for _, site := range sites {
		switch {
		case list != profile.AllowedOrigins:
		case settings.AllowedOrigins.Includes(site):
			say("Note: a wildcard still allows %s. Run `%s sites list`.", site, program)
		case policy.Admit(settings.Sites(), nil, site.Base(), netip.AddrPort{}).Standing == policy.Admitted:
			say("Note: the policy is open, so %s is still admitted. Set origin_policy to strict in the profile.", site)
		}
	}
	return errors.Join(unlisted...)
}

func listSites() error {
	settings, err := profile.Load()
	if err != nil {
		return err
	}
	for _, site := range settings.AllowedOrigins {
		switch {
		case settings.Permissions.ReadOnlyOrigins.Includes(site):
			row(site.String(), "allowed, read-only")
		case settings.ConfirmEachChange.Includes(site):
			row(site.String(), "allowed, confirm each change")
		default:
			row(site.String(), "allowed")
		}
	}
	for _, site := range settings.Permissions.ReadOnlyOrigins {
		if !slices.Contains(settings.AllowedOrigins, site) {
			row(site.String(), "read-only where admitted")
		}
	}
	for _, site := range settings.ConfirmEachChange {
		if !slices.Contains(settings.AllowedOrigins, site) {
			row(site.String(), "confirm each change where admitted")
		}
	}
	row("other sites", "policy "+string(settings.OriginPolicy))
	return nil
}

func completeSites(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	settings, err := profile.Load()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return settings.AllowedOrigins.Strings(), cobra.ShellCompDirectiveNoFileComp
}
