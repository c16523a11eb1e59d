package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"diwall/server/journal"
)

func journalCommand() *cobra.Command {
	var follow, asJSON bool
	command := &cobra.Command{
		Use: "journal", Short: "Print the operations, oldest first", Args: cobra.NoArgs,
		Example: examples("journal", "journal --follow --json", "journal show OPERATION_ID", "journal report report.html"),
		RunE: func(command *cobra.Command, _ []string) error {
			location, err := locateRoot()
			if err != nil {
				return err
			}
			reader, out := &journal.Reader{Location: location}, bufio.NewWriter(os.Stdout)
			write := func(line journal.Line) error {
				text := string(line.Raw)
				if !asJSON {
					text = printable(summarize(line))
				}
				_, err := fmt.Fprintln(out, text)
				return err
			}
			if follow {
				return reader.Follow(command.Context(), write, out.Flush)
			}
			err = errors.Join(reader.Read(write), out.Flush())
			if reader.Damaged > 0 {
				fmt.Fprintf(os.Stderr, "Damaged lines left out: %d\n", reader.Damaged)
			}
			return err
		},
	}
	command.Flags().BoolVarP(&follow, "follow", "f", false, "keep printing new lines")
	command.Flags().BoolVar(&asJSON, "json", false, "print the lines as they are stored")
	command.AddCommand(reportCommand(), pruneCommand(), &cobra.Command{
		Use: "show OPERATION_ID", Short: "Print one operation with its evidence and downloads", Args: cobra.ExactArgs(1),
		Example: examples("journal show OPERATION_ID"), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error { return showOperation(strings.TrimSpace(args[0])) },
	})
	return command
}

func summarize(line journal.Line) string {
	words := []string{line.Time}
	switch line.Event {
	case "":
		words = append(words, line.ID, fmt.Sprintf("%-13s", line.Tool), cmp.Or(line.Origin, "-"), line.Result)
		if subject := line.Subject(); subject != "" {
			words = append(words, subject)
		}
		if line.Gates.RedList {
			words = append(words, "locked")
		}
		if answer := line.Gates.Confirmation; answer != "" && answer != "none" && answer != line.Result {
			words = append(words, answer)
		}
	case "profile_changed":
		words = append(words, line.Changes.Notice())
	default:
		words = append(words, line.Event)
		words = append(words, strings.Fields(line.Origin+" "+line.Answer+" "+line.Mode)...)
	}
	if line.Intent != "" {
		words = append(words, fmt.Sprintf("%q", line.Intent))
	}
	return strings.Join(words, "  ")
}

func showOperation(id string) error {
	location, err := locateRoot()
	if err != nil {
		return err
	}
	var last journal.Line
	if id != "" {
		err = (&journal.Reader{Location: location, OperationID: id}).Read(func(line journal.Line) error {
			last = line
			say("%s", summarize(line))
			return nil
		})
	}
	if err != nil {
		return err
	}
	if last.ID == "" {
		return failure("journal", "The journal has no operation %q.", id)
	}
	say("client: %s %s", last.Client.Name, last.Client.Version)
	say("policy: %s, mode: %s", cmp.Or(last.Gates.OriginPolicy, "-"), cmp.Or(last.Gates.PermissionMode, "-"))
	if len(last.Gates.Categories) > 0 {
		say("locked as: %s", strings.Join(last.Gates.Categories, ", "))
	}
	for _, intent := range last.OperatorIntents {
		say("your intent: %q", intent)
	}
	root, err := location.Open()
	if err != nil {
		return err
	}
	defer root.Close()
	files, err := root.Receipts(id)
	for _, file := range files {
		say("file: %s", file)
	}
	return err
}
