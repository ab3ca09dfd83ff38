package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/replay"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

func flowReplayCommand() *cobra.Command {
	var limit int
	var asJSON, strict bool
	cmd := &cobra.Command{
		Use: "replay PATH|FLOW...", Args: cobra.MinimumNArgs(1),
		Short: "Run the latest real conversations against the flows in files and folders, or a flow's stored draft",
		RunE: withInstallation(mustExist, func(cmd *cobra.Command, args []string, in *installation) error {
			if limit < 1 || limit > replay.MaxLimit {
				return fmt.Errorf("--limit is from 1 to %d", replay.MaxLimit)
			}
			report, err := in.replay(cmd.Context(), args, limit)
			if err != nil {
				return err
			}
			summary := fmt.Sprintf("%s: %d the same, %d different, %d unknown", counted(report.Replayed, "conversation"), report.Same, report.Different, report.Unknown)
			failed := report.Different > 0 || strict && report.Unknown > 0
			if !asJSON {
				report.Print(cmd.OutOrStdout(), in.linkTo)
			} else if err := json.NewEncoder(cmd.OutOrStdout()).Encode(report); err != nil || !failed {
				return err
			}
			return conclude(cmd, summary, failed)
		}),
	}
	cmd.Flags().IntVar(&limit, "limit", replay.DefaultLimit, "how many conversations of each flow")
	cmd.Flags().BoolVar(&asJSON, "json", false, "write the whole report as JSON")
	cmd.Flags().BoolVar(&strict, "strict", false, "fail too if a conversation cannot be replayed")
	return cmd
}

func (in *installation) replay(ctx context.Context, args []string, limit int) (replay.Report, error) {
	drafts, err := in.draftsIn(ctx, args)
	if err != nil {
		return replay.Report{}, err
	}
	published, err := catalog.Load(ctx, in.store)
	if err != nil {
		return replay.Report{}, err
	}
	return replay.Replay{
		Records: in.store, Published: published.Library(ctx, nil), Drafts: drafts, Flows: slices.Sorted(maps.Keys(drafts)), Limit: limit, Now: time.Now(),
	}.Run(ctx)
}

// draftsIn takes what is not a path for the name of a flow.
func (in *installation) draftsIn(ctx context.Context, args []string) (map[string]*flow.Flow, error) {
	var paths []string
	var documents []resource.Document
	for _, arg := range args {
		if _, err := os.Stat(arg); err == nil {
			paths = append(paths, arg)
			continue
		}
		row, err := in.store.Draft(ctx, arg)
		if errors.Is(err, store.ErrNotFound) {
			return nil, fmt.Errorf("%s is neither a file, a folder nor a flow that has a draft", arg)
		} else if err != nil {
			return nil, err
		}
		document, err := resource.ParseSpec(resource.Ref{Kind: resource.KindFlow, Name: arg}, []byte(row.Spec))
		if err != nil {
			return nil, fmt.Errorf("the draft of %s cannot run: %w", arg, err)
		}
		documents = append(documents, document)
	}
	if paths != nil {
		loaded, err := resource.Load(paths, anySecret)
		if err != nil {
			return nil, err
		}
		documents = append(documents, loaded...)
	}
	drafts := map[string]*flow.Flow{}
	for _, d := range documents {
		f, isFlow := d.Resource.(*resource.Flow)
		if !isFlow {
			continue
		}
		if drafts[f.Name] != nil {
			return nil, fmt.Errorf("the flow %s is given twice", f.Name)
		}
		drafts[f.Name], _ = flow.Compile(f.Definition) // reading it has reported any problem
	}
	if len(drafts) == 0 {
		return nil, fmt.Errorf("%s: no flows found", strings.Join(args, ", "))
	}
	return drafts, nil
}

func (in *installation) linkTo(c replay.Case) string {
	link := in.config.PublicURL + "/desk/chats/" + c.ChatID
	if c.MessageID != "" {
		link += "?message=" + url.QueryEscape(c.MessageID)
	}
	return link
}
