package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"diwall/server/fault"
	"diwall/server/journal"
	page "diwall/server/journal/report"
	"diwall/server/vault"
)

func reportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "report FILE", Short: "Write the journal as one private web page, with its questions and pictures",
		Args: cobra.ExactArgs(1), Example: examples("journal report report.html"),
		RunE: func(_ *cobra.Command, args []string) error { return writeReport(args[0]) },
	}
}

func writeReport(path string) error {
	location, err := locateRoot()
	if err != nil {
		return err
	}
	if !mayHoldReport(path) {
		return fault.New(fault.InvalidArguments, "%s exists and is not a report, so it was left as it is.", path).
			WithHint("Run `%s journal report` with another name.", program)
	}
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", path, errors.Unwrap(err))
	}
	defer func() { _ = file.Cleanup() }()
	summary, err := page.Write(file, location)
	if err == nil {
		err = file.CloseAtomicallyReplace()
	}
	if err != nil {
		return err
	}
	say("Wrote %s. Runs: %d. Entries: %d. Damaged lines left out: %d.",
		path, summary.Runs, summary.Entries, summary.Damaged)
	if location.SecretsDir != "" {
		say("Outside %s, the report and its pictures are not encrypted.", location.SecretsDir)
	}
	return nil
}

// mayHoldReport reports a path that holds nothing, or an earlier report.
func mayHoldReport(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return errors.Is(err, fs.ErrNotExist)
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(page.Opening))))
	return err == nil && (len(start) == 0 || string(start) == page.Opening)
}

func pruneCommand() *cobra.Command {
	var days uint16
	var dryRun bool
	command := &cobra.Command{
		Use: "prune --days N", Short: "Delete old evidence and downloads; the journal's lines stay", Args: cobra.NoArgs,
		Example: examples("journal prune --days 30", "journal prune --days 7 --dry-run"),
		RunE: func(*cobra.Command, []string) error {
			return withRoot(func(root *vault.Root) error { return prune(root, time.Now().AddDate(0, 0, -int(days)), dryRun) })
		},
	}
	command.Flags().Uint16Var(&days, "days", 0, "keep the files of the last `N` days")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "list the files and delete nothing")
	cobra.CheckErr(command.MarkFlagRequired("days"))
	return command
}

func prune(root *vault.Root, before time.Time, dryRun bool) error {
	files, err := journal.Files(root)
	if err != nil {
		return err
	}
	old := slices.DeleteFunc(files, func(file journal.File) bool { return !file.Written.Before(before) })
	if dryRun {
		for _, file := range old {
			say("%s", root.Path(file.Name))
		}
		say("Would delete %s.", journal.Measure(old))
		return nil
	}
	if err := journal.Remove(root, old); err != nil {
		return err
	}
	say("Deleted %s.", journal.Measure(old))
	return nil
}
