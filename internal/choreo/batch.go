package choreo

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"
)

// batchFrom is how many entries a bulk group must have taken for its next read to be worth a round trip of its own.
const batchFrom = 24

// A batch is entries that were read outside the script; lua/batches.lua says why, and keeps them.
type batch struct {
	token       string
	size        int
	first, last string
}

// readBatch adds up to count new entries to what a step has taken.
func (s *seat) readBatch(ctx context.Context, token string, count int, reply *stepReply) error {
	streams, err := s.bus.redis.Do(ctx, "XREADGROUP", "GROUP", s.group.Name, "flowai:"+s.consumer+":"+token,
		"COUNT", count, "STREAMS", s.bus.opts.Prefix+s.group.Stream, ">").Slice()
	if errors.Is(err, redis.Nil) {
		return nil
	} else if err != nil {
		s.bus.noteTrouble()
		return err
	}
	entries := streams[0].([]any)[1].([]any)
	read := &batch{token: token, size: len(entries)}
	for _, entry := range entries {
		parts := entry.([]any)
		j := &job{seat: s, entry: parts[0].(string), fields: texts(parts[1]), token: token, batch: read}
		reply.taken, read.last = append(reply.taken, j.recall("", "", "")), j.entry
	}
	read.first = reply.taken[len(reply.taken)-read.size].entry
	if reply.last = read.last; read.size == count {
		reply.untilDue = 0
	}
	return nil
}

// wireBatch is what one request says of a batch.
type wireBatch struct {
	// Whole means that the request has the last commit of every entry.
	Whole bool   `json:"whole,omitempty"`
	First string `json:"first"`
	Last  string `json:"last"`
	// Acks lists the entries with bare commits, in one string, which the script seldom has to take apart.
	Acks   string   `json:"acks"`
	Others []string `json:"others,omitempty"`
}

// batchesIn gives, by token, the batches that some commits belong to.
func batchesIn(commits []*wireCommit) map[string]wireBatch {
	if !slices.ContainsFunc(commits, func(c *wireCommit) bool { return c.batch != nil }) {
		return nil
	}
	members := map[*batch][]*wireCommit{}
	for _, commit := range commits {
		if commit.batch != nil {
			members[commit.batch] = append(members[commit.batch], commit)
		}
	}
	batches := make(map[string]wireBatch, len(members))
	for b, commits := range members {
		wire := wireBatch{Whole: len(commits) == b.size, First: b.first, Last: b.last}
		var acks strings.Builder
		for _, commit := range commits {
			if commit.bare {
				acks.WriteString(commit.Entry)
				acks.WriteByte(' ')
			} else {
				wire.Others = append(wire.Others, commit.Entry)
			}
		}
		wire.Acks = acks.String()
		batches[b.token] = wire
	}
	return batches
}
