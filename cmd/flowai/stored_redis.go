package main

import (
	"context"
	"errors"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/localredis"
)

// openUnpaired reaches the Redis that the settings lead to, and writes nothing there. If that is the
// embedded one and no server runs it, it is started, and the data folder is held until release.
func (in *installation) openUnpaired(ctx context.Context) (bus *choreo.Bus, release func(), err error) {
	url, stop := in.config.RedisURL, func() error { return nil }
	if url == "" {
		url, _ = localredis.Find(in.config.DataDir)
	}
	if url == "" {
		embedded, err := localredis.Start(ctx, in.config.DataDir, in.log)
		if err != nil {
			return nil, nil, err
		}
		url, stop = embedded.URL(), embedded.Close
	}
	bus, err = choreo.Open(ctx, choreo.Options{
		URL: url, Prefix: in.config.RedisPrefix, Log: in.log, Now: time.Now, Unpaired: true,
		PlainScripts: in.config.RedisURL == "", // it may be the imitation
	})
	if err != nil {
		return nil, nil, errors.Join(explainRedis(in.config, err), stop())
	}
	return bus, func() { _, _ = bus.Close(), stop() }, nil
}

// openOwnRedis is openUnpaired for a Redis that must be this installation's. The bus is nil if the installation has never used it.
func (in *installation) openOwnRedis(ctx context.Context) (bus *choreo.Bus, release func(), err error) {
	if _, running := localredis.Find(in.config.DataDir); in.config.RedisURL == "" && !running && !localredis.HasData(in.config.DataDir) {
		return nil, func() {}, nil
	}
	if bus, release, err = in.openUnpaired(ctx); err != nil {
		return nil, nil, err
	}
	owner, err := bus.Owner(ctx)
	switch {
	case owner == in.id:
		return bus, release, nil
	case owner != "":
		err = choreo.ErrWrongInstallation
	}
	if release(); err != nil {
		return nil, nil, explainRedis(in.config, err)
	}
	return nil, func() {}, nil
}
