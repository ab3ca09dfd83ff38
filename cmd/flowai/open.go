package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/store"
)

// installation is what every command that touches stored data starts from.
type installation struct {
	config config.Config
	log    *zap.Logger
	store  *store.Store
	id     string
}

func loadConfig(cmd *cobra.Command) (config.Config, error) {
	return config.Load(cmd.Flags(), os.Environ(), roleNames())
}

// withInstallation makes a command's RunE from a function that needs the database.
func withInstallation(run func(cmd *cobra.Command, args []string, in *installation) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		cfg, err := loadConfig(cmd)
		if err != nil {
			return err
		}
		in, err := openInstallation(cmd, cfg)
		if err != nil {
			return err
		}
		defer in.store.Close()
		return run(cmd, args, in)
	}
}

func openInstallation(cmd *cobra.Command, cfg config.Config) (*installation, error) {
	key, err := cfg.Key()
	if err != nil {
		return nil, err
	}
	in := &installation{config: cfg, log: config.NewLogger(cfg, cmd.ErrOrStderr())}
	choreo.SetClientLog(in.log)
	if in.store, err = store.Open(cmd.Context(), store.Options{URL: cfg.DatabaseURL, Key: key, Now: time.Now}); err != nil {
		return nil, fmt.Errorf("cannot use the database (%s); check that it is running, and FLOWAI_DATABASE_URL", oneLine(err))
	}
	if in.id, err = in.store.InstallationID(cmd.Context()); err != nil {
		return nil, errors.Join(err, in.store.Close())
	}
	return in, nil
}

func (in *installation) openBus(ctx context.Context, url string, plainScripts bool) (*choreo.Bus, error) {
	bus, err := choreo.Open(ctx, choreo.Options{
		URL: url, Prefix: in.config.RedisPrefix, Installation: in.id, Log: in.log, Now: time.Now, PlainScripts: plainScripts,
		Lease: in.config.Lease, SessionTTL: in.config.SessionTTL, DrainTimeout: in.config.DrainTimeout,
	})
	switch {
	case errors.Is(err, choreo.ErrWrongInstallation) && in.config.RedisURL == "":
		return nil, fmt.Errorf("%w: the one in %s was set up with another FLOWAI_DATABASE_URL; use that, or another FLOWAI_DATA_DIR", err, in.config.DataDir)
	case errors.Is(err, choreo.ErrWrongInstallation):
		return nil, fmt.Errorf("%w: check FLOWAI_REDIS_URL and FLOWAI_DATABASE_URL, or give this installation its own FLOWAI_REDIS_PREFIX", err)
	case err != nil:
		return nil, fmt.Errorf("cannot use Redis (%s); check that Redis 7 or later is running, and FLOWAI_REDIS_URL", oneLine(err))
	}
	return bus, nil
}

func oneLine(err error) string { return strings.Join(strings.Fields(err.Error()), " ") }
