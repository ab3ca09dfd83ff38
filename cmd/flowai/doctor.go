package main

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/doctor"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/roles/core/channels"
	"github.com/flowai/flowai/internal/store"
)

func doctorCommand() *cobra.Command {
	var asJSON bool
	var minFreeMiB uint32
	opts := doctor.Options{Version: buildVersion(), Cause: cause, Now: time.Now}
	cmd := &cobra.Command{
		Use: "doctor", Short: "Check the installation, running or not, and say what to mend; changes nothing", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if opts.Timeout <= 0 {
				return errors.New("--timeout: write a duration above zero, such as 10s")
			}
			opts.MinFree = int64(minFreeMiB) << 20
			report := examine(cmd, opts)
			if err := cmd.Context().Err(); err != nil {
				return errors.New("interrupted") // what was cut short would look broken
			}
			passed := report.Count(doctor.Failure) == 0
			if asJSON {
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", "  ")
				err = encoder.Encode(map[string]any{"ok": passed, "findings": report})
			} else {
				err = report.Print(cmd.OutOrStdout())
			}
			if err == nil && !passed {
				err = errors.New("the installation needs mending: see the failures")
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().DurationVar(&opts.Timeout, "timeout", 10*time.Second, "how long connecting, and then each check, may take")
	cmd.Flags().Uint32Var(&minFreeMiB, "min-free", 1024, "MiB of free disk below which to warn; a tenth of it is a failure")
	return cmd
}

func examine(cmd *cobra.Command, opts doctor.Options) doctor.Report {
	cfg, err := loadConfig(cmd)
	if err != nil {
		return doctor.OfSettings(err)
	}
	choreo.SetClientLog(zap.NewNop())
	opts.Config = cfg
	opts.ReadAsChannel = func(s *store.Store) channels.Reader { return channelReader(cfg, meta.NewGraph(cfg.MetaGraphURL), s) }
	return doctor.Examine(cmd.Context(), opts)
}
