package deadletters

import (
	"context"
	"encoding/json"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
)

// Replayer puts a dead letter back to work, once for each id.
type Replayer interface {
	Replay(ctx context.Context, id string, letter event.Dead) error
}

// Letters is what the API and the command line do with dead letters. Only a replay needs Bus.
type Letters struct {
	Store Store
	Bus   Replayer
}

// DeadLetter is work that was given up, or a part of a webhook that could not be used.
type DeadLetter struct {
	ID         string    `json:"id"`
	Cause      string    `json:"cause"`
	Stream     string    `json:"stream,omitempty" doc:"Where a replay goes. Without it, the letter can only be read."`
	Group      string    `json:"group,omitempty" doc:"The consumer group that gave it up."`
	Key        string    `json:"key,omitempty" doc:"What it was ordered by: usually its session."`
	ChatID     string    `json:"chatId,omitempty" doc:"The conversation, if the key or the payload names one."`
	Attempts   int       `json:"attempts"`
	Payload    string    `json:"payload" doc:"Empty in a brief list."`
	CreatedAt  time.Time `json:"createdAt"`
	ReplayedAt time.Time `json:"replayedAt,omitzero" required:"false"`
}

func present(row store.DeadLetter) DeadLetter {
	letter := DeadLetter{
		ID: row.ID, Cause: row.Cause, Stream: row.Stream, Group: row.ConsumerGroup, Key: row.Fields["key"], ChatID: chatOf(row),
		Attempts: row.Attempts, Payload: string(row.Payload), CreatedAt: row.CreatedAt.UTC(),
	}
	if row.ReplayedAt != nil {
		letter.ReplayedAt = row.ReplayedAt.UTC()
	}
	return letter
}

func chatOf(row store.DeadLetter) string {
	// Only an entry whose key is a session has a turn or a number.
	if row.Fields["mail"] != "" || row.Fields["seq"] != "" {
		return topology.ChatID(row.Fields["key"])
	}
	// A letter without a stream holds what a stranger sent, and not an event of ours.
	var named struct{ ChatID string }
	if row.Stream == "" || json.Unmarshal(row.Payload, &named) != nil {
		return ""
	}
	return named.ChatID
}

// Get reads one letter.
func (l Letters) Get(ctx context.Context, id string) (DeadLetter, error) {
	row, err := l.Store.DeadLetter(ctx, id)
	return present(row), err
}

// List reads letters, newest first, after the one with the given id if that is not empty. A brief list has no payloads.
func (l Letters) List(ctx context.Context, f Filter, afterID string, limit int, brief bool) ([]DeadLetter, error) {
	filter, err := f.resolve()
	if err != nil {
		return nil, err
	}
	rows, err := l.Store.FindDeadLetters(ctx, store.DeadLetterQuery{DeadLetterFilter: filter, AfterID: afterID, Limit: limit, Brief: brief})
	letters := make([]DeadLetter, len(rows))
	for i, row := range rows {
		letters[i] = present(row)
	}
	return letters, err
}

// DeadLetterCounts says how many letters match a filter.
type DeadLetterCounts struct {
	Total  int64             `json:"total"`
	Groups []DeadLetterCount `json:"groups" doc:"By where they came from, the most first."`
}

// DeadLetterCount is the part of one stream and group, either of which may be absent.
type DeadLetterCount struct {
	Stream string `json:"stream,omitempty"`
	Group  string `json:"group,omitempty"`
	Count  int64  `json:"count"`
}

// Count counts letters.
func (l Letters) Count(ctx context.Context, f Filter) (DeadLetterCounts, error) {
	filter, err := f.resolve()
	if err != nil {
		return DeadLetterCounts{}, err
	}
	tallies, err := l.Store.TallyDeadLetters(ctx, filter)
	counts := DeadLetterCounts{Groups: make([]DeadLetterCount, len(tallies))}
	for i, tally := range tallies {
		counts.Total += tally.Letters
		counts.Groups[i] = DeadLetterCount{Stream: tally.Stream, Group: tally.ConsumerGroup, Count: tally.Letters}
	}
	return counts, err
}
