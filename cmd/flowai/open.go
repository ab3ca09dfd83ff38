package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

// installation is what every command that touches stored data starts from.
type installation struct {
	config config.Config
	log    *zap.Logger
	store  *store.Store
	id     string
	// telemetry is nil unless it serves.
	telemetry *telemetry.Telemetry
}

// loadConfig takes a command's own defaults as NAME=value.
func loadConfig(cmd *cobra.Command, defaults ...string) (config.Config, error) {
	return config.Load(cmd.Flags(), os.Environ(), roleNames(), defaults...)
}

// creation says whether a command may start a new SQLite database. One that
// only reads would, in the wrong folder, pass an empty one off as the real thing.
type creation bool

const (
	mayCreate creation = true
	mustExist creation = false
)

func requireDatabase(cfg config.Config) error {
	if file, isFile := sqliteFile(cfg); isFile {
		if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no database at %s; name yours with FLOWAI_DATA_DIR or FLOWAI_DATABASE_URL", file)
		}
	}
	return nil
}

// withInstallation makes a command's RunE from a function that needs the database.
func withInstallation(creation creation, run func(cmd *cobra.Command, args []string, in *installation) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		cfg, err := loadConfig(cmd)
		if err != nil {
			return err
		}
		if err := requireDatabase(cfg); err != nil && creation == mustExist {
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

// openStore gives an installation without its id. options says no more than how the schema is to be treated.
func openStore(cmd *cobra.Command, cfg config.Config, options store.Options) (in *installation, err error) {
	if options.Key, err = cfg.Key(); err != nil {
		return nil, err
	}
	if options.PreviousKeys, err = cfg.PreviousKeys(); err != nil {
		return nil, err
	}
	options.URL, options.Now = cfg.DatabaseURL, time.Now
	in = &installation{config: cfg, log: config.NewLogger(cfg, cmd.ErrOrStderr())}
	choreo.SetClientLog(in.log)
	if in.store, err = store.Open(cmd.Context(), options); err != nil {
		return nil, explainDatabase(cfg, err)
	}
	return in, nil
}

func openInstallation(cmd *cobra.Command, cfg config.Config) (*installation, error) {
	in, err := openStore(cmd, cfg, store.Options{})
	if err != nil {
		return nil, err
	}
	if in.id, err = in.store.InstallationID(cmd.Context()); err != nil {
		return nil, errors.Join(err, in.store.Close())
	}
	return in, nil
}

func (in *installation) openBus(ctx context.Context, url string, plainScripts bool) (*choreo.Bus, error) {
	bus, err := choreo.Open(ctx, choreo.Options{
		URL: url, Prefix: in.config.RedisPrefix, Installation: in.id, Log: in.log, Now: time.Now, PlainScripts: plainScripts,
		Lease: in.config.Lease, SessionTTL: in.config.SessionTTL, DrainTimeout: in.config.DrainTimeout, Telemetry: in.telemetry,
	})
	if err != nil {
		return nil, explainRedis(in.config, err)
	}
	return bus, nil
}

func sqliteFile(cfg config.Config) (path string, isFile bool) {
	return strings.CutPrefix(cfg.DatabaseURL, "sqlite://")
}
