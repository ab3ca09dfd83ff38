package choreo

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/goccy/go-json"
	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/choreo/topology"
)

// Stats is the state of all streams at one instant.
type Stats struct {
	// At is by Redis's clock, as are all ages.
	At time.Time
	// Groups has those of the topology, in its order, and then those of other programs.
	Groups []GroupStats
	Timers int64
	// Memory is what Redis uses and MaxMemory its limit, in bytes. Zero means untold, or no limit.
	Memory, MaxMemory int64
}

// GroupStats is the state of a consumer group. Its unfinished entries are Unread or Pending.
type GroupStats struct {
	// Group has neither Role nor Order if it is Foreign: another program's.
	topology.Group
	Foreign bool
	// Length is that of the stream, which keeps an entry until all its groups have finished it.
	Length int64
	// Consumers counts those whose lease stands or, in a foreign group, that have read in the last minute.
	Consumers int64

	// Unread is the group's lag. It is Estimated only if the group is far from both ends of a stream that it shares.
	Unread    int64
	Estimated bool
	// Pending entries have been read and not finished. They are Running; or Ready for a consumer that
	// has room; or parked on purpose, Waiting for a time or Gated; or else behind another of their lane.
	Pending, Running, Ready, Waiting, Gated int64

	// Oldest is the age of the oldest unfinished entry, which may be parked on purpose for hours.
	Oldest time.Duration
	// Delay is how long the entry that could run has been kept waiting the longest.
	// It leaves out what is parked, so it grows only when the group is falling behind.
	Delay time.Duration

	// Handled counts the entries that the group has finished, by any replica, without those passed over unread.
	// It starts again if Redis loses the group. That of a foreign group is derived from Unread, and as exact.
	Handled int64
}

// Unfinished is all the work that the group has.
func (g GroupStats) Unfinished() int64 { return g.Unread + g.Pending }

// Unattended reports whether the group has work and nobody to do it.
func (g GroupStats) Unattended() bool { return g.Consumers == 0 && g.Unfinished() > 0 }

// Rate is how many entries a second one of the groups has finished since an earlier look.
func (s Stats) Rate(g GroupStats, earlier Stats) float64 {
	i := slices.IndexFunc(earlier.Groups, func(then GroupStats) bool { return then.Group == g.Group })
	if i < 0 || !s.At.After(earlier.At) {
		return 0
	}
	return float64(max(g.Handled-earlier.Groups[i].Handled, 0)) / s.At.Sub(earlier.At).Seconds()
}

type wireStats struct {
	Now, Timers, Memory, MaxMemory int64
	Groups                         []struct {
		Stream, Name                                                       string
		Estimated                                                          bool
		Length, Consumers, Unread, Pending, Running, Ready, Waiting, Gated int64
		Oldest, Delay, Handled                                             int64
	}
}

// Stats measures the streams in one round trip, whose cost does not grow with their backlog.
func (b *Bus) Stats(ctx context.Context) (Stats, error) {
	reply, err := b.ask(ctx, b.scripts.stats, struct {
		common
		Streams map[string][]string `json:"streams"`
	}{b.common(), b.groups}).Text()
	var wire wireStats
	if err == nil {
		err = json.Unmarshal([]byte(reply), &wire)
	}
	if err != nil {
		return Stats{}, fmt.Errorf("redis: %w", err)
	}

	ours := topology.Groups()
	stats := Stats{At: time.UnixMilli(wire.Now).UTC(), Timers: wire.Timers, Memory: wire.Memory, MaxMemory: wire.MaxMemory, Groups: make([]GroupStats, len(ours))}
	for _, w := range wire.Groups {
		g := GroupStats{
			Length: w.Length, Consumers: w.Consumers, Unread: w.Unread, Estimated: w.Estimated,
			Pending: w.Pending, Running: w.Running, Ready: w.Ready, Waiting: w.Waiting, Gated: w.Gated,
			Oldest: time.Duration(w.Oldest) * time.Millisecond, Delay: time.Duration(w.Delay) * time.Millisecond, Handled: w.Handled,
		}
		if i := slices.IndexFunc(ours, func(our topology.Group) bool { return our.Stream == w.Stream && our.Name == w.Name }); i >= 0 {
			g.Group = ours[i]
			stats.Groups[i] = g
		} else {
			g.Group, g.Foreign = topology.Group{Stream: w.Stream, Name: w.Name}, true
			stats.Groups = append(stats.Groups, g)
		}
	}
	slices.SortFunc(stats.Groups[len(ours):], func(a, b GroupStats) int {
		return cmp.Or(cmp.Compare(a.Stream, b.Stream), cmp.Compare(a.Name, b.Name))
	})
	return stats, nil
}

// ask runs a script for an onlooker. Unlike a failed call, one who gives up says nothing of Redis's health.
func (b *Bus) ask(ctx context.Context, script *redis.Script, request any) *redis.Cmd {
	encoded, err := json.Marshal(request)
	if err != nil {
		return redis.NewCmdResult(nil, err)
	}
	return script.Run(ctx, b.redis, nil, encoded)
}
