package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/localredis"
)

// errRedisStopped means that the installation's Redis is the embedded one, and that no server is running it.
var errRedisStopped = errors.New("Redis is not running") //nolint:staticcheck // a name keeps its capital

// reachBus connects a command to the Redis that the settings name, or else to
// that of the server which runs on the data folder. The caller closes the bus.
func (in *installation) reachBus(ctx context.Context) (*choreo.Bus, error) {
	if in.config.RedisURL != "" {
		return in.openBus(ctx, in.config.RedisURL, false)
	}
	url, running := localredis.Find(in.config.DataDir)
	if !running {
		return nil, fmt.Errorf("%w: the one in %s runs only with `flowai run` or `flowai dev`; start that, or name another with FLOWAI_DATA_DIR or FLOWAI_REDIS_URL",
			errRedisStopped, in.config.DataDir)
	}
	return in.openBus(ctx, url, true) // it may be the imitation
}
