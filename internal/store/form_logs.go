package store

import (
	"cmp"
	"context"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
)

// FormLog is a stored event.WAFlowLog. Of its deferred actions, only the number is kept.
type FormLog struct {
	ID, Kind, Channel, Endpoint, FlowID string
	Action, Screen, Token               string
	// Data and Response are JSON, or empty.
	Data, Response         string
	Status                 int
	Error                  string
	DurationMS             int64
	Deferred, DeferredDone int
	CreatedAt              time.Time
}

// TableName tells GORM.
func (FormLog) TableName() string { return "wa_flow_logs" }

// SaveFormLogs stores exchanges and health events, each once however often Meta repeated it.
func (s *Store) SaveFormLogs(ctx context.Context, records []Record[event.WAFlowLog]) error {
	rows := newBatch("id text", "kind text", "channel text", "endpoint text", "flow_id text", "action text", "screen text", "token text",
		"data text", "status integer", "response text", "error text", "duration_ms bigint", "deferred integer", "created_at timestamptz")
	for _, r := range records {
		e := r.Event
		rows.add(cmp.Or(e.ID, r.ID), e.Kind, e.Channel, e.Endpoint, e.FlowID, e.Action, e.Screen, e.Token,
			string(e.Data), orNull(e.Status), string(e.Response), orNull(e.Error), e.DurationMS, e.Deferred, e.At)
	}
	return classify(rows.insert(s.writes.WithContext(ctx), "wa_flow_logs"))
}

// FormLogQuery selects records. Empty fields select all.
type FormLogQuery struct {
	ID, Kind, Channel, Endpoint, FlowID, Action string
	// BeforeAt and BeforeID are those of the last record of the previous page.
	BeforeAt time.Time
	BeforeID string
	Limit    int
}

// FormLogs lists records, newest first.
func (s *Store) FormLogs(ctx context.Context, q FormLogQuery) (logs []FormLog, err error) {
	db := s.reads.WithContext(ctx).Order("created_at DESC, id DESC").Limit(q.Limit).Where(&FormLog{
		ID: message.Clean(q.ID), Kind: message.Clean(q.Kind), Channel: message.Clean(q.Channel),
		Endpoint: message.Clean(q.Endpoint), FlowID: message.Clean(q.FlowID), Action: message.Clean(q.Action),
	})
	if q.BeforeID != "" {
		db = db.Where("(created_at, id) < (?, ?)", q.BeforeAt.UTC(), message.Clean(q.BeforeID))
	}
	err = db.Find(&logs).Error
	return logs, classify(err)
}

// NoteDeferred records how many of an exchange's deferred actions are done.
func (s *Store) NoteDeferred(ctx context.Context, id string, done int) error {
	return classify(s.writes.WithContext(ctx).Exec("UPDATE wa_flow_logs SET deferred_done = ? WHERE id = ? AND deferred_done < ?", done, id, done).Error)
}

// PruneFormLogs deletes the records from before a time.
func (s *Store) PruneFormLogs(ctx context.Context, before time.Time) error {
	for {
		result := s.writes.WithContext(ctx).Exec("DELETE FROM wa_flow_logs WHERE id IN (SELECT id FROM wa_flow_logs WHERE created_at < ? LIMIT ?)", before.UTC(), pruneChunk)
		if result.Error != nil || result.RowsAffected < pruneChunk {
			return classify(result.Error)
		}
	}
}
