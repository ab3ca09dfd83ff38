package choreo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

// A backup reads Redis in short steps, between which work goes on. Each session
// is whole in itself, but two of them, or a session and a stream, are of different instants.

// DumpKeys passes the keys that belong to no session and no stream.
func (b *Bus) DumpKeys(ctx context.Context, each func(SavedKey) error) error {
	return b.scan(ctx, func(key string) bool { return fateOf(key) == copied }, func(keys []string) error {
		pipe := b.redis.Pipeline()
		values, hashes, lives := make([]*redis.StringCmd, len(keys)), make([]*redis.MapStringStringCmd, len(keys)), make([]*redis.DurationCmd, len(keys))
		for i, key := range keys {
			if lives[i] = pipe.PTTL(ctx, b.opts.Prefix+key); strings.HasPrefix(key, "ledger:") {
				hashes[i] = pipe.HGetAll(ctx, b.opts.Prefix+key)
			} else {
				values[i] = pipe.Get(ctx, b.opts.Prefix+key)
			}
		}
		commands, _ := pipe.Exec(ctx)
		for _, command := range commands {
			// The key has expired since, or is another program's.
			if err := command.Err(); err != nil && !errors.Is(err, redis.Nil) && !redis.HasErrorPrefix(err, "WRONGTYPE") {
				return err
			}
		}
		for i, key := range keys {
			saved := SavedKey{Name: key, TTL: lives[i].Val().Milliseconds()}
			if hashes[i] != nil {
				saved.Fields = hashes[i].Val()
			} else {
				saved.Value = values[i].Val()
			}
			if saved.Value != "" || len(saved.Fields) > 0 {
				if err := each(saved); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// DumpSessions passes every session. One may come twice, and the later is then the newer.
func (b *Bus) DumpSessions(ctx context.Context, each func(SavedSession) error) error {
	header := "#!lua flags=no-writes\n"
	if b.opts.PlainScripts {
		header = ""
	}
	script := join(header, "dump")
	return b.scan(ctx, func(key string) bool { return strings.HasPrefix(key, "session:") && fateOf(key) == ofSession }, func(keys []string) error {
		for i, key := range keys {
			keys[i] = strings.TrimPrefix(key, "session:")
		}
		reply, err := b.call(ctx, script, struct {
			common
			Sessions []string            `json:"sessions"`
			Groups   map[string][]string `json:"groups"`
		}{b.common(), keys, b.groups})
		if err != nil {
			return err
		}
		for _, parts := range reply.([]any) {
			if err := each(savedSession(parts.([]any))); err != nil {
				return err
			}
		}
		return nil
	})
}

func savedSession(parts []any) SavedSession {
	s := SavedSession{
		ID: parts[0].(string), Fields: paired(texts(parts[1])), TTL: max(parts[2].(int64), 0), Mailbox: texts(parts[3]),
		Timers: map[string]int64{}, ListensFor: max(parts[5].(int64), 0),
	}
	for name, score := range paired(texts(parts[4])) {
		due, _ := strconv.ParseFloat(score, 64) // Redis wrote it
		s.Timers[name] = int64(due)
	}
	if turn := texts(parts[6]); len(turn) > 0 {
		s.Turn = &SavedEntry{Stream: turn[0], Place: turn[1], Unfinished: map[string]SavedProgress{turn[2]: {Memo: turn[3], Signal: turn[4]}}, Fields: paired(turn[5:])}
	}
	return s
}

func paired(namesAndValues []string) map[string]string {
	pairs := make(map[string]string, len(namesAndValues)/2)
	for pair := range slices.Chunk(namesAndValues, 2) {
		pairs[pair[0]] = pair[1]
	}
	return pairs
}

// DumpEntries passes, oldest first, the unfinished entries of some streams or, if none
// is named, of all. It leaves out mail, which is its session's, and what is added meanwhile.
func (b *Bus) DumpEntries(ctx context.Context, each func(SavedEntry) error, streams ...string) error {
	if len(streams) == 0 {
		streams = slices.Sorted(maps.Keys(b.groups))
	}
	for _, stream := range streams {
		tip, err := b.redis.XRevRangeN(ctx, b.opts.Prefix+stream, "+", "-", 1).Result()
		if err != nil {
			return err
		}
		for from, more := "-", len(tip) > 0; more; {
			page, err := b.redis.XRangeN(ctx, b.opts.Prefix+stream, from, tip[0].ID, scanPage).Result()
			if err == nil && len(page) > 0 {
				from, err = "("+page[len(page)-1].ID, b.dumpPage(ctx, stream, page, each)
			}
			if more = len(page) == scanPage; err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *Bus) dumpPage(ctx context.Context, stream string, page []redis.XMessage, each func(SavedEntry) error) error {
	entries := make([]SavedEntry, len(page))
	for i, found := range page {
		entries[i] = SavedEntry{Stream: stream, Place: found.ID, Fields: map[string]string{}, Unfinished: map[string]SavedProgress{}}
		for name, value := range found.Values {
			entries[i].Fields[name], _ = value.(string)
		}
	}
	// How far a group has read is asked before what it has pending, so that nothing passes for finished that is not.
	groups, err := b.redis.XInfoGroups(ctx, b.opts.Prefix+stream).Result()
	if err != nil {
		return err
	}
	for _, name := range b.groups[stream] {
		lastRead := ""
		if i := slices.IndexFunc(groups, func(g redis.XInfoGroup) bool { return g.Name == name }); i >= 0 {
			lastRead = groups[i].LastDeliveredID
		}
		if err := b.noteUnfinished(ctx, entries, name, lastRead); err != nil {
			return err
		}
	}
	for _, e := range entries {
		if len(e.Unfinished) > 0 && e.Fields[fieldMail] == "" {
			if err := each(e); err != nil {
				return err
			}
		}
	}
	return nil
}

// noteUnfinished adds a group to those of some entries that it has not finished. lastRead is empty if the group is missing.
func (b *Bus) noteUnfinished(ctx context.Context, entries []SavedEntry, group, lastRead string) error {
	stream, pending := entries[0].Stream, map[string]bool{}
	if lastRead != "" {
		found, err := b.redis.XPendingExt(ctx, &redis.XPendingExtArgs{
			Stream: b.opts.Prefix + stream, Group: group, Start: entries[0].Place, End: entries[len(entries)-1].Place, Count: 1 << 30,
		}).Result()
		if err != nil && !errors.Is(err, redis.Nil) {
			return err
		}
		for _, p := range found {
			pending[p.ID] = true
		}
	}
	var asked []string
	for _, e := range entries {
		asked = append(asked, "memo:"+e.Place, "signal:"+e.Place)
	}
	reply, err := b.redis.HMGet(ctx, b.groupKey(stream, group, "state"), asked...).Result()
	if err != nil {
		return err
	}
	notes := texts(reply)
	for i, e := range entries {
		if cmp.Or(e.Fields[fieldOnly], group) == group && (pending[e.Place] || placedAfter(e.Place, lastRead)) {
			e.Unfinished[group] = SavedProgress{Memo: notes[2*i], Signal: notes[2*i+1]}
		}
	}
	return nil
}

// groupKey is groupKeys of the scripts' prelude.
func (b *Bus) groupKey(stream, group, part string) string {
	return b.opts.Prefix + "group:" + strings.TrimPrefix(stream, "stream:") + ":" + group + ":" + part
}

func splitPlace(place string) (millisecond, serial int64) {
	first, second, _ := strings.Cut(place, "-")
	return number(first), number(second)
}

func placedAfter(a, b string) bool {
	aTime, aSerial := splitPlace(a)
	bTime, bSerial := splitPlace(b)
	return cmp.Or(cmp.Compare(aTime, bTime), cmp.Compare(aSerial, bSerial)) > 0
}

// Pulse is a sign of life of the processes that have roles. Two differ if any has worked in between.
type Pulse struct {
	// Running is set if one is connected. A process that was killed is not, though its leases last a while.
	Running bool
	marks   string
}

// Pulse takes it.
func (b *Bus) Pulse(ctx context.Context) (p Pulse, err error) {
	pipe := b.redis.Pipeline()
	leases := []*redis.ZSliceCmd{pipe.ZRangeWithScores(ctx, b.opts.Prefix+"processes", 0, -1)}
	for _, stream := range slices.Sorted(maps.Keys(b.groups)) {
		for _, group := range b.groups[stream] {
			leases = append(leases, pipe.ZRangeWithScores(ctx, b.groupKey(stream, group, "leases"), 0, -1))
		}
	}
	// Every process watches for announcements. Channels are common to all of a Redis's databases, so they do not tell alone.
	watched := pipe.PubSubChannels(ctx, literally(b.channel(""))+"*")
	if _, err := pipe.Exec(ctx); err != nil {
		return p, err
	}
	for _, held := range leases {
		if len(held.Val()) > 0 {
			p.marks += fmt.Sprint(held.Val())
		}
	}
	p.Running = p.marks != "" && len(watched.Val()) > 0
	return p, nil
}
