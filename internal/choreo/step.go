package choreo

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/choreo/topology"
)

// A seat is one consumer's place in a group.
type seat struct {
	bus      *Bus
	group    topology.Group
	consumer string
}

// stepRequest is one round trip of a consumer. It is safe to send again after an error.
type stepRequest struct {
	Commits []*wireCommit `json:"-"`
	// Want is how many entries to take, and Token what fences their runs.
	Want  int    `json:"want"`
	Token string `json:"token"`
	// Batch has the new entries among them read outside the script.
	Batch bool `json:"batch,omitempty"`
	// Tip asks for the stream's newest entry. PassOver is an earlier one, up to which nothing need be read.
	Tip      bool   `json:"tip,omitempty"`
	PassOver string `json:"passOver,omitempty"`
	// Beat renews the lease, frees held entries that are not Running, and recovers the work of the dead.
	Beat    bool     `json:"beat,omitempty"`
	Running []string `json:"running,omitempty"`
	// Spared has tokens whose entries a beat leaves as they are: those of a vigil, and of batches that are running.
	Spared map[string]bool `json:"spared,omitempty"`
	// Vigil marks a request that has waited in Redis. It is refused if its consumer has gone meanwhile.
	Vigil bool `json:"vigil,omitempty"`
	// Leave gives everything back.
	Leave bool `json:"leave,omitempty"`
}

// A commit's verdict is one of these, or else the text of an error.
const (
	verdictOK       = "ok"
	verdictLost     = "lost"
	verdictQueued   = "queued"
	verdictOutdated = "outdated"
)

type stepReply struct {
	verdicts []string
	taken    []*job
	// lost lists the running entries that this consumer no longer holds.
	lost []string
	// last is the newest entry that the group has read.
	last string
	// untilDue is negative if nothing waits.
	untilDue time.Duration
	// unsure means that the answer to a read was lost, so this consumer may hold entries that it does not run.
	unsure bool
}

func (s *seat) step(ctx context.Context, request stepRequest) (stepReply, error) {
	raw, err := s.bus.call(ctx, s.bus.scripts.step, s.encode(request))
	if redis.HasErrorPrefix(err, "NOGROUP") {
		if failed := s.bus.upkeep(ctx); failed != nil {
			err = failed
		}
	}
	if err != nil {
		return stepReply{}, err
	}
	return s.decode(ctx, request, raw), nil
}

// encode gives the script's request.
func (s *seat) encode(request stepRequest) any {
	var ops []*wireCommit
	acks := map[string][]string{}
	for _, commit := range request.Commits {
		if !commit.bare {
			ops = append(ops, commit)
		} else if commit.batch == nil {
			acks[commit.Token] = append(acks[commit.Token], commit.Entry)
		}
	}
	return struct {
		common
		stepRequest
		Ops      []*wireCommit        `json:"ops,omitempty"`
		Acks     map[string][]string  `json:"acks,omitempty"`
		Batches  map[string]wireBatch `json:"batches,omitempty"`
		Stream   string               `json:"stream"`
		Group    string               `json:"group"`
		Groups   []string             `json:"groups"`
		Ordered  bool                 `json:"ordered"`
		Consumer string               `json:"consumer"`
		Lease    int64                `json:"lease"`
	}{
		s.bus.common(), request, ops, acks, batchesIn(request.Commits), s.group.Stream, s.group.Name, s.bus.groups[s.group.Stream],
		s.group.Order == topology.Ordered, s.consumer, s.bus.opts.Lease.Milliseconds(),
	}
}

// decode reads the script's reply, and then the batch, if one was asked for.
func (s *seat) decode(ctx context.Context, request stepRequest, raw any) stepReply {
	parts := raw.([]any)
	reply := stepReply{
		lost: texts(parts[2]), last: parts[3].(string),
		untilDue: time.Duration(parts[4].(int64)) * time.Millisecond,
	}
	verdicts, refused := texts(parts[0]), texts(parts[5])
	for _, commit := range request.Commits {
		verdict := verdictOK
		if !commit.bare {
			verdict, verdicts = verdicts[0], verdicts[1:]
		} else if len(refused) > 0 && slices.Contains(refused, commit.Token+commit.Entry) {
			verdict = verdictLost
		}
		reply.verdicts = append(reply.verdicts, verdict)
	}
	for _, item := range parts[1].([]any) {
		reply.taken = append(reply.taken, s.newJob(item.([]any), request.Token))
	}
	if room := request.Want - len(reply.taken); request.Batch && room > 0 {
		reply.unsure = s.readBatch(ctx, request.Token, room, &reply) != nil
	}
	for _, j := range reply.taken {
		j.tip = parts[6].(string)
	}
	return reply
}

// texts reads a list of strings, in which Redis's nil is "".
func texts(list any) []string {
	items, _ := list.([]any)
	result := make([]string, len(items))
	for i, item := range items {
		result[i], _ = item.(string)
	}
	return result
}

// at is list[i], or "" past the end.
func at(list []string, i int) string {
	if i < len(list) {
		return list[i]
	}
	return ""
}
