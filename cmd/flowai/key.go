package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/localredis"
	"github.com/flowai/flowai/internal/store"
)

func keyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "key", Short: "Rotate the secret key"}
	cmd.AddCommand(
		&cobra.Command{
			Use: "rotate", Short: "Replace the generated secret.key, with flowai stopped", Args: cobra.NoArgs,
			PreRunE: checkRotatable, RunE: withKeys(rotateKey),
		},
		&cobra.Command{
			Use: "reseal", Short: "Encrypt with FLOWAI_SECRET_KEY all that a previous key opens, while flowai runs", Args: cobra.NoArgs,
			RunE: withKeys(reseal),
		},
		&cobra.Command{
			Use: "list", Short: "List the keys by their ids, with how many values each has encrypted", Args: cobra.NoArgs,
			RunE: withKeys(listSecretKeys),
		},
	)
	return cmd
}

// withKeys makes a RunE from a function that needs all that is encrypted. Its bus is nil if the installation has no Redis yet.
func withKeys(run func(*cobra.Command, *installation, *choreo.Bus) error) func(*cobra.Command, []string) error {
	return withInstallation(mustExist, func(cmd *cobra.Command, _ []string, in *installation) error {
		bus, release, err := in.openOwnRedis(cmd.Context())
		if err != nil {
			return err
		}
		defer release()
		return run(cmd, in, bus)
	})
}

func countKeys(ctx context.Context, s *store.Store, bus *choreo.Bus) (store.KeyUse, error) {
	use := store.KeyUse{}
	// An entry can go on from Redis to the database meanwhile, but not back.
	if bus != nil {
		if err := bus.DumpEntries(ctx, func(e choreo.SavedEntry) error {
			s.CountKeyOf(use, e.Stream, e.Payload())
			return nil
		}, store.SealedStreams()...); err != nil {
			return nil, err
		}
	}
	return use, s.CountKeys(ctx, use)
}

func unreadable(use store.KeyUse) error {
	if use[""] == 0 {
		return nil
	}
	return fmt.Errorf("no key that is set here opens %s; add the key that does to FLOWAI_PREVIOUS_SECRET_KEYS", counted(use[""], "encrypted value"))
}

func listSecretKeys(cmd *cobra.Command, in *installation, bus *choreo.Bus) error {
	use, err := countKeys(cmd.Context(), in.store, bus)
	if err != nil {
		return err
	}
	standing := "present"
	for _, id := range in.store.KeyIDs() {
		fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\t%d\n", id, standing, use[id])
		standing = "previous"
	}
	return unreadable(use)
}

func reseal(cmd *cobra.Command, in *installation, bus *choreo.Bus) error {
	// Asked first: one that stops during the pass may have written behind it.
	present := in.store.KeyIDs()[0]
	stragglers := checkProcessKeys(cmd.Context(), bus, present)
	resealed, err := in.store.Reseal(cmd.Context())
	if err != nil {
		return fmt.Errorf("%w; nothing is lost, and `flowai key reseal` goes on from here", err)
	}
	use, err := countKeys(cmd.Context(), in.store, bus)
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Encrypted %s anew, with the key %s.\n", counted(resealed, "value"), present)
	if err := errors.Join(in.audit(cmd, "resealSecrets", present, fmt.Sprint(resealed, " values")), unreadable(use)); err != nil {
		return err
	}
	delete(use, present)
	if needed := slices.Sorted(maps.Keys(use)); len(needed) > 0 {
		return fmt.Errorf("keep the previous key %s: it is still needed for %s, of forms whose actions wait in Redis or from a process that encrypts with it; run `flowai key reseal` again later",
			needed[0], counted(use[needed[0]], "value"))
	}
	if stragglers != nil {
		return stragglers
	}
	fmt.Fprintln(cmd.OutOrStdout(), "flowai no longer needs any previous key. Backups made before now do: keep it for as long as you keep them.")
	return nil
}

// checkProcessKeys fails if a running process would undo the work.
func checkProcessKeys(ctx context.Context, bus *choreo.Bus, present string) error {
	if bus == nil {
		return nil
	}
	// One that was killed stays in the register for a lease.
	if pulse, err := bus.Pulse(ctx); !pulse.Running {
		return err
	}
	processes, err := bus.Processes(ctx)
	for _, p := range processes {
		if p.KeyID != present {
			return fmt.Errorf("keep the previous key: process %d on %q still encrypts with it; restart that with the new FLOWAI_SECRET_KEY, and run `flowai key reseal` again", p.PID, p.Host)
		}
	}
	return err
}

var errRotatingLive = errors.New("flowai is running, and could not read what the new key encrypts; stop it first")

func checkRotatable(cmd *cobra.Command, _ []string) error {
	cfg, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	if cfg.KeyFile() == "" {
		return errors.New("the key is the setting FLOWAI_SECRET_KEY, which only you can change; give every process the new key there and the old in FLOWAI_PREVIOUS_SECRET_KEYS, then run `flowai key reseal`")
	}
	if _, running := localredis.Find(cfg.DataDir); running {
		return errRotatingLive
	}
	return nil
}

func rotateKey(cmd *cobra.Command, in *installation, bus *choreo.Bus) error {
	ctx, cfg := cmd.Context(), in.config
	if bus != nil {
		if pulse, err := bus.Pulse(ctx); err != nil || pulse.Running {
			return cmp.Or(err, errRotatingLive)
		}
	}
	use, err := countKeys(ctx, in.store, bus)
	if err == nil {
		err = unreadable(use)
	}
	if err == nil {
		err = cfg.ReplaceKeyFile()
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "The new key is in %s: keep a copy in another place. The old one is in %s.\n", cfg.KeyFile(), cfg.PreviousKeysFile())
	rotated, err := openInstallation(cmd, cfg)
	if err != nil {
		return err
	}
	defer rotated.store.Close()
	return reseal(cmd, rotated, bus)
}
