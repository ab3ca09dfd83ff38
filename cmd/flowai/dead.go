package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/printable"
	"github.com/flowai/flowai/internal/roles/core/deadletters"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

func deadCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "dead", Short: "Read, replay or discard the work that was given up"}
	asJSON := cmd.PersistentFlags().Bool("json", false, "print what the API gives")
	cmd.AddCommand(deadListCommand(asJSON), deadShowCommand(asJSON),
		deadAction{
			verb: "replay", past: "Replayed", short: "Try dead letters again, oldest first",
			audited: deadletters.ActionReplay, act: deadletters.Letters.Replay, needsRedis: true,
		}.command(asJSON),
		deadAction{
			verb: "discard", past: "Discarded", short: "Delete dead letters for good",
			audited: deadletters.ActionDiscard, act: deadletters.Letters.Discard,
		}.command(asJSON),
	)
	return cmd
}

// withLetters first stores the letters that wait in Redis. A command that does not need Redis does without them.
func withLetters(needsRedis bool, run func(*cobra.Command, []string, *installation, deadletters.Letters) error) func(*cobra.Command, []string) error {
	return withInstallation(mustExist, func(cmd *cobra.Command, args []string, in *installation) error {
		var left int64
		bus, err := in.reachBus(cmd.Context())
		if err == nil {
			defer bus.Close()
			left, err = deadletters.Collect(cmd.Context(), in.store, bus)
		}
		switch {
		case err != nil && (needsRedis || errors.Is(err, choreo.ErrWrongInstallation)):
			return err
		case err != nil:
			fmt.Fprintf(cmd.ErrOrStderr(), "Letters that are still in Redis are left out: %s\n", err)
		case left > 0:
			fmt.Fprintf(cmd.ErrOrStderr(), "Left out, since they could not be moved from Redis yet: %d. Try again after a lease (%s).\n", left, in.config.Lease)
		}
		return run(cmd, args, in, deadletters.Letters{Store: in.store, Bus: bus})
	})
}

func addLetterFilters(flags *pflag.FlagSet, f *deadletters.Filter) {
	flags.StringVar(&f.Status, "status", deadletters.StatusOpen, "open (not replayed), replayed or all")
	flags.StringVar(&f.Stream, "stream", "", "only those of this stream, or with none those that have none")
	flags.StringVar(&f.Group, "group", "", "only those that this group gave up")
	flags.StringVar(&f.Cause, "cause", "", "only those whose cause has this text")
}

func deadListCommand(asJSON *bool) *cobra.Command {
	var filter deadletters.Filter
	var limit int
	var after string
	cmd := &cobra.Command{
		Use: "list", Short: "List dead letters, newest first", Args: cobra.NoArgs,
		RunE: withLetters(false, func(cmd *cobra.Command, _ []string, _ *installation, letters deadletters.Letters) error {
			if limit < 1 || limit > deadletters.PerCall {
				return fmt.Errorf("--limit is %d; give 1 to %d, and --after for the next page", limit, deadletters.PerCall)
			}
			found, err := letters.List(cmd.Context(), filter, after, limit+1, !*asJSON)
			if err != nil {
				return err
			}
			page := rest.Page[deadletters.DeadLetter]{Items: found[:min(len(found), limit)]}
			if len(found) > limit {
				page.Next = &found[limit-1].ID
				defer fmt.Fprintf(cmd.ErrOrStderr(), "There are older ones: add --after %s\n", printable.Line(*page.Next))
			}
			switch {
			case *asJSON:
				return printable.JSON(cmd.OutOrStdout(), page)
			case len(found) == 0:
				_, err := fmt.Fprintln(cmd.OutOrStdout(), "No dead letter matches.")
				return err
			}
			return deadletters.PrintList(cmd.OutOrStdout(), page.Items)
		}),
	}
	addLetterFilters(cmd.Flags(), &filter)
	cmd.Flags().IntVar(&limit, "limit", 50, "the most to list")
	cmd.Flags().StringVar(&after, "after", "", "the id with which the previous page ended")
	return cmd
}

func deadShowCommand(asJSON *bool) *cobra.Command {
	return &cobra.Command{
		Use: "show ID", Short: "Print a dead letter with its payload", Args: cobra.ExactArgs(1),
		RunE: withLetters(false, func(cmd *cobra.Command, args []string, _ *installation, letters deadletters.Letters) error {
			letter, err := letters.Get(cmd.Context(), args[0])
			switch {
			case errors.Is(err, store.ErrNotFound):
				return fmt.Errorf("there is no dead letter with the id %q: see `flowai dead list`", args[0])
			case err != nil:
				return err
			case *asJSON:
				return printable.JSON(cmd.OutOrStdout(), letter)
			}
			return letter.Print(cmd.OutOrStdout())
		}),
	}
}

// A deadAction is something to do with chosen letters.
type deadAction struct {
	verb, past, short, audited string
	needsRedis                 bool
	act                        func(deadletters.Letters, context.Context, deadletters.DeadLetterChoice) (deadletters.DeadLetterResult, error)
}

func (a deadAction) command(asJSON *bool) *cobra.Command {
	var choice deadletters.DeadLetterChoice
	cmd := &cobra.Command{
		Use: a.verb + " ID... | --all", Short: a.short,
		PreRunE: func(cmd *cobra.Command, ids []string) error {
			filtered := cmd.Flags().Changed("status") || choice.Filter != deadletters.Filter{Status: choice.Status}
			if choice.All == (len(ids) > 0) || filtered && !choice.All || len(ids) > deadletters.PerCall {
				return fmt.Errorf("name up to %d letters by their ids, or else give --all and any filters; see `%s --help`", deadletters.PerCall, cmd.CommandPath())
			}
			if !choice.All {
				choice = deadletters.DeadLetterChoice{IDs: ids}
			}
			return nil
		},
		RunE: withLetters(a.needsRedis, func(cmd *cobra.Command, _ []string, in *installation, letters deadletters.Letters) error {
			result, err := a.toTheEnd(cmd.Context(), letters, choice)
			if err != nil && result.Done == 0 {
				return err
			}
			err = errors.Join(err, a.report(cmd, result, *asJSON))
			if result.Done > 0 {
				cmd.SetContext(context.WithoutCancel(cmd.Context())) // what was done before an interruption is on record too
				err = errors.Join(err, in.audit(cmd, a.audited, "/dead-letters/"+a.verb, result.Detail()))
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&choice.All, "all", false, "every letter that the filters select")
	addLetterFilters(cmd.Flags(), &choice.Filter)
	return cmd
}

func (a deadAction) toTheEnd(ctx context.Context, letters deadletters.Letters, choice deadletters.DeadLetterChoice) (deadletters.DeadLetterResult, error) {
	total := deadletters.DeadLetterResult{Refused: []deadletters.DeadLetterRefusal{}}
	for {
		part, err := a.act(letters, ctx, choice)
		total.Done, total.Refused = total.Done+part.Done, append(total.Refused, part.Refused...)
		if err != nil || part.Next == nil {
			return total, err
		}
		choice.Cursor = *part.Next
	}
}

// report fails if any letter was refused.
func (a deadAction) report(cmd *cobra.Command, result deadletters.DeadLetterResult, asJSON bool) (err error) {
	if asJSON {
		err = printable.JSON(cmd.OutOrStdout(), result)
	} else {
		for _, refusal := range result.Refused {
			fmt.Fprintln(cmd.ErrOrStderr(), printable.Line(refusal.ID+": "+refusal.Reason))
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %d.\n", a.past, result.Done)
	}
	if err == nil && len(result.Refused) > 0 {
		return fmt.Errorf("could not %s %d of %d", a.verb, len(result.Refused), result.Done+int64(len(result.Refused)))
	}
	return err
}
