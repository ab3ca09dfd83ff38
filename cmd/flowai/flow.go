package main

import (
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/flowtest"
	"github.com/flowai/flowai/internal/resource"
)

func flowCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "flow", Short: "Check, test, import and replay flows"}
	cmd.AddCommand(flowCheckCommand(), flowTestCommand(), flowImportCommand(), flowReplayCommand())
	return cmd
}

// anySecret stands in for the environment where no secret is ever used.
func anySecret(string) (string, bool) { return rand.Text(), true }

func flowCheckCommand() *cobra.Command {
	var strict bool
	cmd := &cobra.Command{
		Use: "check PATH...", Short: "Find the mistakes in the resources of files and folders", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			documents, err := resource.Load(paths, anySecret)
			if err != nil {
				return err
			}
			var faults, warnings int
			for _, finding := range resource.Lint(documents) {
				fmt.Fprintln(cmd.ErrOrStderr(), finding)
				if finding.Serious {
					faults++
				} else {
					warnings++
				}
			}
			if _, err := resource.Resolve(documents, nil); err != nil {
				return err
			}
			summary := fmt.Sprintf("%s: %s, %s", counted(len(documents), "resource"), counted(faults, "error"), counted(warnings, "warning"))
			return conclude(cmd, summary, faults > 0 || strict && warnings > 0)
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	return cmd
}

func flowTestCommand() *cobra.Command {
	var strict bool
	cmd := &cobra.Command{
		Use: "test PATH...", Short: "Play the conversations in *.test.yaml files against the resources beside them", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			documents, tests, err := flowtest.Load(paths, anySecret)
			if err != nil {
				return err
			}
			report, err := flowtest.Run(documents, tests)
			if err != nil {
				return err
			}
			report.Print(cmd.OutOrStdout())
			summary := fmt.Sprintf("%d passed, %d failed", len(tests)-report.Failed(), report.Failed())
			incomplete := strict && report.Missed() > 0
			if incomplete {
				summary += fmt.Sprintf(", %s never reached", counted(report.Missed(), "block"))
			}
			return conclude(cmd, summary, report.Failed() > 0 || incomplete)
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "fail if a block is never reached")
	return cmd
}

func conclude(cmd *cobra.Command, summary string, failed bool) error {
	if failed {
		return errors.New(summary)
	}
	fmt.Fprintln(cmd.OutOrStdout(), summary)
	return nil
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
