package cli

import (
	"encoding/json"
	"os"

	"github.com/spf13/cobra"

	"diwall/server/doctor"
)

func doctorCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "doctor", Short: "Check everything and name the next command", Args: cobra.NoArgs,
		Long:    "Doctor checks the profile, the directories, the browser, the driver and the way to ask you.\nIt exits with status 1 if something blocks the server.",
		Example: examples("doctor", "doctor --json"),
		RunE: func(command *cobra.Command, _ []string) error {
			findings := doctor.Run(command.Context())
			if !asJSON {
				printFindings(findings)
			} else if err := json.NewEncoder(os.Stdout).Encode(findings); err != nil {
				return err
			}
			if !findings.OK {
				return errReported
			}
			return nil
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the findings as JSON")
	return command
}

func printFindings(findings doctor.Report) {
	for _, check := range findings.Checks {
		say("%-8s %-12s %s", check.Status, check.Name, check.Message)
	}
	if findings.NextCommand != "" {
		say("Next: %s", findings.NextCommand)
	}
}

func browserCommand() *cobra.Command {
	var stop bool
	command := &cobra.Command{
		Use: "browser", Short: "Start the browser that the model uses, to sign in by hand", Args: cobra.NoArgs, Example: examples("browser", "browser --stop"),
		RunE: func(command *cobra.Command, _ []string) error {
			browser, err := findBrowser()
			if err != nil {
				return err
			}
			if stop {
				if err = browser.Stop(command.Context()); err == nil {
					say("The browser is closed.")
				}
				return err
			}
			browser.AutoStart = true
			address, err := browser.Verify(command.Context())
			if err != nil {
				return err
			}
			if address.Socket != "" {
				say("The browser runs on %s. It has no debugging port, and only you can reach it.", browser.ProfileDir)
			} else {
				say("The browser runs on %s, with debugging port %d on loopback.", browser.ProfileDir, browser.Port)
			}
			if browser.Headless {
				say("It has no window, because browser.headless is true in the profile.")
			} else {
				say("Sign in to your sites in its window. The model shares those sign-ins, but never sees your tabs.")
			}
			return nil
		},
	}
	command.Flags().BoolVar(&stop, "stop", false, "close it instead, with all its tabs")
	return command
}
