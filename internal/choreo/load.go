package choreo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/goccy/go-json"
	"github.com/redis/go-redis/v9"
)

// Owner is the id of the installation that this Redis is paired with, or "" if there is none.
func (b *Bus) Owner(ctx context.Context) (string, error) {
	owner, err := b.redis.Get(ctx, b.opts.Prefix+installationKey).Result()
	if errors.Is(err, redis.Nil) {
		return "", nil
	}
	return owner, err
}

// SetOwner pairs this Redis anew. Processes of any other installation refuse it from then on.
func (b *Bus) SetOwner(ctx context.Context, owner string) error {
	return b.redis.Set(ctx, b.opts.Prefix+installationKey, owner, 0).Err()
}

var errFound = errors.New("found")

// AnyKey names a key of the kinds that flowai writes, or is "" if there is none.
func (b *Bus) AnyKey(ctx context.Context) (name string, err error) {
	err = b.scan(ctx, func(key string) bool { return fateOf(key) != foreign }, func(keys []string) error {
		name = b.opts.Prefix + keys[0]
		return errFound
	})
	if errors.Is(err, errFound) {
		return name, nil
	}
	return "", err
}

// Clear deletes all that flowai keeps in this Redis, bar its owner, and makes the groups
// anew. Left to the first process, that would wipe what LoadEntries notes for them.
func (b *Bus) Clear(ctx context.Context) error {
	err := b.scan(ctx, func(key string) bool { return fateOf(key) != foreign && key != installationKey }, func(keys []string) error {
		for i, key := range keys {
			keys[i] = b.opts.Prefix + key
		}
		return b.redis.Unlink(ctx, keys...).Err()
	})
	if err != nil {
		return err
	}
	pipe := b.redis.Pipeline()
	for stream, groups := range b.groups {
		for _, group := range groups {
			pipe.XGroupCreateMkStream(ctx, b.opts.Prefix+stream, group, "0")
		}
	}
	_, err = pipe.Exec(ctx)
	return err
}

// The methods that follow put a backup into a Redis that has been cleared, and that no process uses.

// LoadKeys undoes DumpKeys.
func (b *Bus) LoadKeys(ctx context.Context, keys []SavedKey) error {
	pipe := b.redis.Pipeline()
	for _, saved := range keys {
		if fateOf(saved.Name) != copied {
			return fmt.Errorf("%q is no key of flowai's", saved.Name)
		}
		if len(saved.Fields) > 0 {
			pipe.HSet(ctx, b.opts.Prefix+saved.Name, saved.Fields)
		} else {
			pipe.Set(ctx, b.opts.Prefix+saved.Name, saved.Value, 0)
		}
		expire(ctx, pipe, b.opts.Prefix+saved.Name, saved.TTL)
	}
	_, err := pipe.Exec(ctx)
	return err
}

func expire(ctx context.Context, pipe redis.Pipeliner, key string, milliseconds int64) {
	if milliseconds > 0 {
		pipe.PExpire(ctx, key, time.Duration(milliseconds)*time.Millisecond)
	}
}

// LoadEntries undoes DumpEntries. On a stream with several groups, each that has not finished an entry gets a copy, as in a replay.
func (b *Bus) LoadEntries(ctx context.Context, entries []SavedEntry) error {
	pipe := b.redis.Pipeline()
	for _, e := range entries {
		groups := b.groups[e.Stream]
		if groups == nil {
			return fmt.Errorf("%q is no stream of flowai's", e.Stream)
		}
		added, serial := splitPlace(e.Place)
		for i, group := range groups {
			if _, unfinished := e.Unfinished[group]; !unfinished {
				continue
			}
			place := fmt.Sprintf("%d-%d", added, serial*int64(len(groups))+int64(i))
			var noted memo
			if json.Unmarshal([]byte(b.addSaved(ctx, pipe, e, group, place).memo), &noted) == nil && noted.Awaits != "" {
				pipe.HSet(ctx, b.groupKey(e.Stream, group, "state"), "await:"+noted.Awaits, place)
			}
		}
	}
	_, err := pipe.Exec(ctx)
	return err
}

type addition struct {
	place *redis.StringCmd
	memo  string
}

// addSaved adds an entry for one group, with that group's progress in its fields.
func (b *Bus) addSaved(ctx context.Context, pipe redis.Pipeliner, e SavedEntry, group, place string) addition {
	fields, progress := maps.Clone(e.Fields), e.Unfinished[group]
	fields[fieldMemo], fields[fieldSignal] = cmp.Or(progress.Memo, fields[fieldMemo]), cmp.Or(progress.Signal, fields[fieldSignal])
	if len(b.groups[e.Stream]) > 1 {
		fields[fieldOnly] = group
	}
	added := addition{memo: fields[fieldMemo]}
	var values []string
	for _, name := range []string{fieldKey, fieldID, fieldVersion, fieldTrace, fieldPayload} {
		values = append(values, name, fields[name])
		delete(fields, name)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if fields[name] != "" {
			values = append(values, name, fields[name])
		}
	}
	added.place = pipe.XAdd(ctx, &redis.XAddArgs{Stream: b.opts.Prefix + e.Stream, ID: place, Values: values})
	return added
}

// LoadSessions undoes DumpSessions. It comes after LoadEntries, since it adds the entries that have turns.
func (b *Bus) LoadSessions(ctx context.Context, sessions []SavedSession) error {
	pipe, turns := b.redis.Pipeline(), map[int]*redis.StringCmd{}
	for i, s := range sessions {
		if s.Turn != nil && b.groups[s.Turn.Stream] != nil {
			turns[i] = b.addSaved(ctx, pipe, *s.Turn, b.groups[s.Turn.Stream][0], "*").place
		}
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return err
	}
	for i, s := range sessions {
		key, mailbox := b.opts.Prefix+"session:"+s.ID, b.opts.Prefix+"mailbox:"+s.ID
		pipe.Del(ctx, key, mailbox)
		pipe.HSet(ctx, key, s.Fields)
		if turns[i] != nil {
			pipe.HSet(ctx, key, "turn", s.Turn.Stream+" "+turns[i].Val())
		}
		expire(ctx, pipe, key, s.TTL)
		for _, mail := range s.Mailbox {
			pipe.RPush(ctx, mailbox, mail)
		}
		for name, due := range s.Timers {
			pipe.ZAdd(ctx, b.opts.Prefix+"timers", redis.Z{Score: float64(due), Member: s.ID + " " + name})
		}
		if s.ListensFor > 0 {
			listeners := b.opts.Prefix + "listeners:" + s.Fields["listen"]
			pipe.SAdd(ctx, listeners, s.ID)
			expire(ctx, pipe, listeners, s.ListensFor)
		}
	}
	_, err := pipe.Exec(ctx)
	return err
}
