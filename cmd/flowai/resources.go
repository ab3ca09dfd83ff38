package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/resource"
)

func applyCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use: "apply PATH...", Short: "Load resources from YAML or JSON files and folders: all of them, or none", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			// The files come first, so that a bad one needs no database and creates none.
			documents, err := resource.Load(paths, os.LookupEnv)
			if err != nil {
				return err
			}
			return withInstallation(mayCreate, func(cmd *cobra.Command, _ []string, in *installation) error {
				return in.apply(cmd, documents, dryRun)
			})(cmd, paths)
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "say what would change, and change nothing")
	return cmd
}

func (in *installation) apply(cmd *cobra.Command, documents []resource.Document, dryRun bool) error {
	// Redis only speeds the news up, unless it shows that the settings name the wrong database.
	bus, unannounced := in.reachBus(cmd.Context())
	switch {
	case unannounced == nil:
		defer bus.Close()
	case errors.Is(unannounced, choreo.ErrWrongInstallation):
		return unannounced
	case errors.Is(unannounced, errRedisStopped):
		unannounced = nil // there is nobody to tell
	}

	changes, err := in.store.Apply(cmd.Context(), documents, dryRun)
	if err != nil {
		return err
	}
	printFindings(cmd.ErrOrStderr(), documents)
	for _, change := range changes {
		fmt.Fprintf(cmd.OutOrStdout(), "%s %s (version %d)\n", change.Ref, change.Action, change.Version)
	}
	if dryRun {
		fmt.Fprintln(cmd.OutOrStdout(), "This was a dry run: nothing has changed.")
		return nil
	}
	if bus != nil {
		unannounced = bus.Announce(cmd.Context(), catalog.Topic)
	}
	if unannounced != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Applied, but running processes may take %s to notice: %s\n", catalog.PollInterval, unannounced)
	}
	for _, change := range changes {
		if change.Action != "unchanged" && err == nil {
			err = in.audit(cmd, "putResource", "/resources/"+change.Ref.Kind+"/"+change.Ref.Name, "")
		}
	}
	return err
}

// printFindings warns of what is valid but probably a mistake.
func printFindings(out io.Writer, documents []resource.Document) {
	for _, finding := range resource.Lint(documents) {
		fmt.Fprintln(out, finding)
	}
}

func exportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "export", Short: "Write the resources to standard output as YAML, without their secrets", Args: cobra.NoArgs,
		RunE: withInstallation(mustExist, func(cmd *cobra.Command, _ []string, in *installation) error {
			stored, err := in.store.Resources(cmd.Context())
			if err != nil {
				return err
			}
			all := make([]resource.Resource, len(stored))
			for i, r := range stored {
				all[i] = r.Resource
			}
			return resource.Export(cmd.OutOrStdout(), all)
		}),
	}
}
