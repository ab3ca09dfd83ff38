package why

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

func (s *story) replies(ctx context.Context, replies []store.MessageView) {
	for _, m := range replies {
		if !s.first(m.ID) {
			continue
		}
		var content message.Content
		_ = json.Unmarshal([]byte(m.Content), &content) // a revoked message has none
		reply := &TimelineMessage{ID: m.ID, Type: m.Type, Text: m.Text, ProviderID: m.ProviderID, PauseMS: content.PauseMS, Resent: m.Resent}
		reply.Journey, reply.Missing = journeyOf(m.Message)
		s.add(TimelineStep{Kind: kindReply, At: m.CreatedAt, Message: reply, Failed: m.Status == message.Failed})
		// A sender that gives a message up also fails it.
		if m.Status == message.Failed {
			s.deadLetters(ctx, m.Message)
		}
	}
}

// journeyOf puts a reply's milestones in order, each once.
func journeyOf(m store.Message) (journey []TimelineMilestone, missing string) {
	milestones := m.Journey.Milestones()
	if m.Status != message.Pending && !slices.ContainsFunc(milestones, func(k message.Milestone) bool { return k.What == string(m.Status) }) {
		latest := message.Milestone{What: string(m.Status), At: m.StatusAt, Failure: message.Failure{Code: m.ErrorCode, Reason: m.Error}}
		milestones, missing = append(milestones, latest), "journey"
	}
	// A try is no status, so its rank is below all of theirs.
	rank := func(k message.Milestone) int {
		if k.What == message.Begun {
			return -2
		}
		return message.Status(k.What).Rank()
	}
	slices.SortStableFunc(milestones, func(a, b message.Milestone) int {
		return cmp.Or(rank(a)-rank(b), a.At.Compare(b.At), a.HeardAt.Compare(b.HeardAt))
	})
	milestones = slices.CompactFunc(milestones, func(a, b message.Milestone) bool {
		return a.What == b.What && (rank(a) != -1 || a.At.Equal(b.At))
	})

	setbacks := 0
	for _, k := range milestones {
		shown := TimelineMilestone{What: k.What, At: k.At.UTC(), Covered: k.Covered, WaitMS: k.WaitMS}
		if !k.HeardAt.IsZero() {
			shown.At, shown.ProviderAt = k.HeardAt, k.At
		}
		if k.Failure != (message.Failure{}) {
			shown.Failure = &k.Failure
		}
		if rank(k) == -1 {
			setbacks++
		}
		journey = append(journey, shown)
	}
	if setbacks >= message.MaxSetbacks {
		missing = "setbacks"
	}
	return journey, missing
}
