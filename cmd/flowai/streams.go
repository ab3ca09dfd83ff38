package main

import (
	"bytes"
	"fmt"
	"os"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/printable"
	"github.com/flowai/flowai/internal/roles/core/livemap"
)

const clearScreen = "\x1b[H\x1b[2J"

func streamsCommand() *cobra.Command {
	var asJSON, watch bool
	var period time.Duration
	cmd := &cobra.Command{
		Use: "streams", Short: "Show the processes, paused channels, and each consumer group's rate, lag and pending entries", Args: cobra.NoArgs,
		RunE: withInstallation(mustExist, func(cmd *cobra.Command, _ []string, in *installation) error {
			if period < 0 || watch && period < 100*time.Millisecond {
				return fmt.Errorf("--interval %s is too short; give 100ms or more, or 0 for one look without rates", period)
			}
			ctx, out := cmd.Context(), cmd.OutOrStdout()
			bus, err := in.reachBus(ctx)
			if err != nil {
				return err
			}
			defer bus.Close()
			for {
				m, err := livemap.Surveyor{Store: in.store, Bus: bus}.Survey(ctx, period)
				switch {
				case ctx.Err() != nil:
					return nil
				case err != nil && !watch:
					return fmt.Errorf("cannot read the streams (%s)", cause(err))
				case err != nil: // one who watches a restart wants to see its end
					fmt.Fprintf(cmd.ErrOrStderr(), "Cannot read the streams (%s); trying again.\n", cause(err))
					time.Sleep(time.Second)
					continue
				}
				if _, err := out.Write(frame(m, asJSON, watch)); err != nil || !watch {
					return err
				}
			}
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print what GET /streams gives; with --watch, a line each time")
	cmd.Flags().BoolVarP(&watch, "watch", "w", false, "go on until interrupted")
	cmd.Flags().DurationVar(&period, "interval", time.Second, "the time over which rates are taken")
	return cmd
}

// frame is written at once, so that a watched screen does not flicker.
func frame(m livemap.StreamMap, asJSON, watch bool) []byte {
	var frame bytes.Buffer
	if asJSON {
		_ = printable.JSON(&frame, m) // neither a map nor a buffer can fail
		return frame.Bytes()
	}
	if watch && isatty.IsTerminal(os.Stdout.Fd()) {
		frame.WriteString(clearScreen)
	} else if watch {
		fmt.Fprintf(&frame, "\n%s\n", m.At.Format(time.RFC3339))
	}
	_ = m.Print(&frame)
	return frame.Bytes()
}
