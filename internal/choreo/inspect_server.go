package choreo

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/redis/go-redis/v9"
)

// Server is what Redis says of itself.
type Server struct {
	// Info has the fields of INFO, unless InfoErr says why not.
	Info    map[string]string
	InfoErr error
	// Config has the settings of the append-only log, unless ConfigErr says why not.
	Config    map[string]string
	ConfigErr error
	// Installation is the id of the database that it is paired with, if any, unless InstallationErr says why not.
	Installation    string
	InstallationErr error
}

// Server fails only if Redis does not answer at all. A hosted one refuses some of the questions.
func (b *Bus) Server(ctx context.Context) (Server, error) {
	if err := b.redis.Ping(ctx).Err(); err != nil {
		return Server{}, explainFirstContact(b.opts.URL, err)
	}
	s := Server{Info: map[string]string{}}
	var sections map[string]map[string]string
	sections, s.InfoErr = b.redis.InfoMap(ctx).Result()
	for _, section := range sections {
		maps.Copy(s.Info, section)
	}
	s.Config, s.ConfigErr = b.redis.ConfigGet(ctx, "*appendfsync*").Result()
	if s.Installation, s.InstallationErr = b.redis.Get(ctx, b.opts.Prefix+"installation").Result(); errors.Is(s.InstallationErr, redis.Nil) {
		s.InstallationErr = nil
	}
	return s, ctx.Err()
}

// Time reads Redis's clock.
func (b *Bus) Time(ctx context.Context) (time.Time, error) { return b.redis.Time(ctx).Result() }
