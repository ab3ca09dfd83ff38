package doctor

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/flowai/flowai/internal/resource"
)

// Clocks that differ by more than these make timers, leases and WhatsApp's window wrong.
const skewWarning, skewFailure = 2 * time.Second, 30 * time.Second

type clock struct {
	name string
	read func(context.Context) (time.Time, error)
}

func (e *exam) checkClocks(ctx context.Context) Report {
	var clocks []clock
	if e.redis.err == nil && e.Config.RedisURL != "" {
		clocks = append(clocks, clock{"Redis", e.redis.bus.Time})
	}
	if e.database.Postgres != nil {
		clocks = append(clocks, clock{"PostgreSQL", e.database.store.Time})
	}
	// On one machine it is the only other clock.
	if r := e.database.resources; r != nil && !e.isSimulated(ctx) && slices.ContainsFunc(r.Channels(), func(c *resource.Channel) bool { return c.Type != resource.ChannelWebchat }) {
		clocks = append(clocks, clock{"Meta", e.metaTime})
	}
	if len(clocks) == 0 {
		return say(Skipped, "there is no other clock to compare this machine's with")
	}
	reports := make([]Report, len(clocks))
	var reading sync.WaitGroup
	for i, c := range clocks {
		reading.Go(func() { reports[i] = e.compare(ctx, c) })
	}
	reading.Wait()
	return slices.Concat(reports...)
}

func (e *exam) compare(ctx context.Context, c clock) Report {
	before := e.Now()
	theirs, err := c.read(ctx)
	if err != nil {
		return say(Skipped, "the clock of %s could not be read: %s", c.name, e.Cause(err))
	}
	// It was read at some time during the call, so a slow answer is no skew.
	skew, way := theirs.Sub(e.Now()), "behind"
	if ahead := before.Sub(theirs); ahead > skew {
		skew, way = ahead, "ahead of"
	}
	if skew < skewWarning {
		return say(OK, "this machine's clock agrees with that of %s", c.name)
	}
	level := Warning
	if skew >= skewFailure {
		level = Failure
	}
	return say(level, "this machine's clock is %s %s that of %s", skew.Round(time.Second), way, c.name).
		remedy("Turn NTP on, on every machine: with systemd, `timedatectl set-ntp true`.")
}

// metaTime is the Date of any answer, which needs no token.
func (e *exam) metaTime(ctx context.Context) (time.Time, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, e.Config.MetaGraphURL, nil)
	if err != nil {
		return time.Time{}, err
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return time.Time{}, err
	}
	defer response.Body.Close()
	return http.ParseTime(response.Header.Get("Date"))
}
