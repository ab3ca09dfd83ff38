package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/bench"
	"github.com/flowai/flowai/internal/bench/load"
	"github.com/flowai/flowai/internal/choreo"
)

const (
	maxBenchCustomers = 10_000
	maxBenchReplicas  = 8
	// maxMetaDelay is under the 20 s after which a send is in doubt.
	maxMetaDelay = 15 * time.Second
	// progressLines is about how many a run prints.
	progressLines = 20
)

type benchFlags struct {
	bench.Options
	split, asJSON bool
	replicas      int
}

func benchCommand() *cobra.Command {
	f := benchFlags{Options: bench.Options{Lease: 10 * time.Second, ResendAfter: 10 * time.Second, Plan: load.Plan{Patience: time.Minute}}}
	cmd := &cobra.Command{
		Use: "bench", Short: "Load a throwaway flowai through the sandbox, and audit that nothing was lost, doubled or reordered", Args: cobra.NoArgs,
		Long: "Load a throwaway flowai through the sandbox, and audit that nothing was lost, doubled or reordered.\n\n" +
			"It reads no FLOWAI_* variable and no file of settings, and removes all that it stored. It exits with 1 if a promise was broken.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.check(cmd); err != nil {
				return err
			}
			return f.run(cmd)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.Workload, "workload", load.Counter, "counter, or mixed: three channels, tools, an agent, the desk and a campaign")
	flags.IntVar(&f.Customers, "customers", 64, "how many write at once")
	flags.DurationVar(&f.Duration, "duration", 10*time.Second, "how long they write")
	flags.Float64Var(&f.Rate, "rate", 0, "the most messages a second, of all customers together (default: as fast as they are answered)")
	flags.DurationVar(&f.MetaDelay, "meta-delay", 0, "how long Meta takes over a send")
	flags.Uint64Var(&f.Seed, "seed", 1, "decides what the customers of the mixed day do")
	flags.BoolVar(&f.split, "split", false, "run each role in a process of its own")
	flags.IntVar(&f.replicas, "replicas", 1, "how many of each process to run")
	flags.StringVar(&f.RedisURL, "redis-url", "", "a Redis to use, under a prefix of its own (default: an embedded one that syncs every write)")
	flags.StringVar(&f.DatabaseURL, "database-url", "", "an empty PostgreSQL database to use, in a schema of its own (default: SQLite)")
	flags.BoolVar(&f.Keep, "keep", false, "leave the logs and the data behind")
	flags.BoolVar(&f.asJSON, "json", false, "write the report as JSON, with its samples")
	cmd.SetUsageTemplate("Usage:\n  {{.UseLine}}\n\nFlags:\n{{.LocalFlags.FlagUsages}}")
	return cmd
}

func (f *benchFlags) check(cmd *cobra.Command) error {
	var problems []error
	require := func(holds bool, format string, args ...any) {
		if !holds {
			problems = append(problems, fmt.Errorf(format, args...))
		}
	}
	cmd.InheritedFlags().VisitAll(func(flag *pflag.Flag) {
		require(!flag.Changed, "--%s: `flowai bench` makes its own installation, and takes no settings; see `flowai bench --help`", flag.Name)
	})
	require(f.Workload == load.Counter || f.Workload == load.Mixed, "--workload: %q is neither counter nor mixed", f.Workload)
	require(f.Customers >= 1 && f.Customers <= maxBenchCustomers, "--customers: give from 1 to %d", maxBenchCustomers)
	require(f.Duration > 0, "--duration: give a time above zero, such as 30s")
	require(f.Rate == 0 || f.Rate >= 1 && f.Rate <= 1e6, "--rate: give from 1 to 1000000 messages a second")
	require(f.MetaDelay >= 0 && f.MetaDelay <= maxMetaDelay, "--meta-delay: give from 0s to %v", maxMetaDelay)
	require(f.replicas >= 1 && f.replicas <= maxBenchReplicas, "--replicas: give from 1 to %d", maxBenchReplicas)
	return errors.Join(problems...)
}

func (f *benchFlags) run(cmd *cobra.Command) (err error) {
	if f.Binary, err = os.Executable(); err != nil {
		return err
	}
	roles := []string{"all"}
	if f.split {
		roles = roleNames()
	}
	for range f.replicas {
		f.Roles = append(f.Roles, roles...)
	}
	choreo.SetClientLog(zap.NewNop())
	stderr := cmd.ErrOrStderr()
	fmt.Fprintln(stderr, "Starting a throwaway flowai. Nothing reaches Meta or a real model.")
	rig, err := bench.Open(cmd.Context(), f.Options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rig.Close()) }()
	if f.Keep {
		fmt.Fprintf(stderr, "Keeping the folder %s, and in Redis the keys %s*\n", rig.Dir, rig.Prefix)
	}
	if f.Keep && rig.Schema != "" {
		fmt.Fprintf(stderr, "Keeping the schema %s\n", rig.Schema)
	}

	closing := make(chan struct{})
	defer time.AfterFunc(f.Duration, func() { close(closing) }).Stop()
	var shown bench.Sample
	report, err := rig.Run(closing, func(s bench.Sample) {
		if s.Seconds-shown.Seconds >= int(min(f.Duration/progressLines, time.Minute).Seconds()) {
			fmt.Fprintln(stderr, s.Progress(shown))
			shown = s
		}
	})
	if err != nil {
		return err
	}
	if f.asJSON {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	} else {
		_, err = fmt.Fprint(cmd.OutOrStdout(), "\n", report)
	}
	if err == nil && !report.Kept {
		return errors.New("the audit found promises broken; with --keep, a run leaves its logs and its data behind")
	}
	return err
}
