package store

import (
	"context"
	"time"
)

// ToolOutcome is how a run of a tool ended.
type ToolOutcome struct {
	// Status is 0 if there was no answer.
	Status    int
	Failed    bool
	CreatedAt time.Time
}

// LatestToolOutcomes gives, by tool and newest first, up to limit runs since a time. It costs the same however many there are.
func (s *Store) LatestToolOutcomes(ctx context.Context, since time.Time, limit int) (map[string][]ToolOutcome, error) {
	db, byTool := s.reads.WithContext(ctx), map[string][]ToolOutcome{}
	for tool := ""; ; {
		var next []string
		if err := db.Raw("SELECT tool FROM tool_execution_log WHERE tool > ? ORDER BY tool LIMIT 1", tool).Scan(&next).Error; err != nil || len(next) == 0 {
			return byTool, classify(err)
		}
		tool = next[0]
		var outcomes []ToolOutcome
		if err := db.Raw(`
			SELECT COALESCE(status, 0) AS status, error IS NOT NULL AS failed, created_at FROM tool_execution_log
			WHERE tool = ? AND created_at >= ? ORDER BY created_at DESC LIMIT ?`, tool, since.UTC(), limit).Scan(&outcomes).Error; err != nil {
			return nil, classify(err)
		}
		byTool[tool] = outcomes
	}
}

// OpenDeadLetters counts the letters that have not been replayed, and gives the time of the newest.
func (s *Store) OpenDeadLetters(ctx context.Context) (count int64, newest time.Time, err error) {
	db := s.reads.WithContext(ctx)
	var found []struct {
		Letters   int64
		CreatedAt time.Time
	}
	err = db.Raw(`
		SELECT (SELECT count(*) FROM dead_letters WHERE replayed_at IS NULL) AS letters, created_at
		FROM dead_letters WHERE replayed_at IS NULL ORDER BY created_at DESC LIMIT 1`).Scan(&found).Error
	if len(found) == 0 {
		return 0, time.Time{}, classify(err)
	}
	return found[0].Letters, found[0].CreatedAt, classify(err)
}
