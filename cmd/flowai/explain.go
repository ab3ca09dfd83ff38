package main

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"syscall"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/config"
)

// Each failure to start is one line: what failed, why, and what to do.

func explainDatabase(cfg config.Config, err error) error {
	if file, isFile := sqliteFile(cfg); isFile {
		return fmt.Errorf("cannot use the SQLite database %s (%s); check the file, or name another with FLOWAI_DATA_DIR or FLOWAI_DATABASE_URL", file, cause(err))
	}
	return fmt.Errorf("cannot use PostgreSQL (%s); check FLOWAI_DATABASE_URL, and that the server is running", cause(err))
}

func explainRedis(cfg config.Config, err error) error {
	switch {
	case !errors.Is(err, choreo.ErrWrongInstallation):
		return fmt.Errorf("cannot use Redis (%s); check FLOWAI_REDIS_URL, and that Redis 7 or later is running there", cause(err))
	case cfg.RedisURL == "":
		return fmt.Errorf("%w: the one in %s was set up with another FLOWAI_DATABASE_URL; use that, or another FLOWAI_DATA_DIR", err, cfg.DataDir)
	}
	return fmt.Errorf("%w: check FLOWAI_REDIS_URL and FLOWAI_DATABASE_URL, or give this installation its own FLOWAI_REDIS_PREFIX", err)
}

func explainListen(cfg config.Config, err error) error {
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("%s is in use; stop what listens there, or choose another address with FLOWAI_HTTP_ADDR", cfg.HTTPAddr)
	}
	return fmt.Errorf("cannot serve HTTP (%w); choose another address with FLOWAI_HTTP_ADDR", err)
}

// cause shortens a driver's error, which may have a line for each way that it tried to connect.
func cause(err error) string {
	if dial, failed := errors.AsType[*net.OpError](err); failed {
		err = dial
	}
	lines := strings.Split(err.Error(), "\n")
	return strings.Join(strings.Fields(strings.Join(slices.Compact(lines), " ")), " ")
}
