package forms

import (
	"context"
	"encoding/json"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// FormLog is an exchange with a form, or Meta's word on its health. Sensitive values are masked.
type FormLog struct {
	ID           string          `json:"id" doc:"Also the turn_id of its tool runs."`
	Kind         string          `json:"kind" enum:"exchange,health"`
	Channel      string          `json:"channel"`
	Endpoint     string          `json:"endpoint,omitempty"`
	FlowID       string          `json:"flowId,omitempty" doc:"Meta's id of the form. Only health events have it."`
	Action       string          `json:"action" doc:"The request's, or the name of the health event."`
	Screen       string          `json:"screen,omitempty"`
	Token        string          `json:"token,omitempty"`
	Data         json.RawMessage `json:"data,omitempty" doc:"What came."`
	Status       int             `json:"status,omitempty" doc:"The HTTP status of the answer."`
	Response     json.RawMessage `json:"response,omitempty"`
	Error        string          `json:"error,omitempty"`
	DurationMS   int64           `json:"durationMs"`
	Deferred     int             `json:"deferred" doc:"How many actions the answer deferred."`
	DeferredDone int             `json:"deferredDone"`
	CreatedAt    time.Time       `json:"createdAt"`
}

type formLogsRequest struct {
	rest.Paging
	Kind     string `query:"kind" enum:"exchange,health"`
	Channel  string `query:"channel"`
	Endpoint string `query:"endpoint"`
	FlowID   string `query:"flowId"`
}

type position struct {
	At time.Time
	ID string
}

func (f Forms) list(ctx context.Context, r *formLogsRequest) (rest.Page[FormLog], error) {
	return rest.List(r.Paging, func(before position, limit int) ([]store.FormLog, error) {
		return f.Store.FormLogs(ctx, store.FormLogQuery{
			Kind: r.Kind, Channel: r.Channel, Endpoint: r.Endpoint, FlowID: r.FlowID, BeforeAt: before.At, BeforeID: before.ID, Limit: limit,
		})
	}, func(row store.FormLog) (FormLog, position) {
		return FormLog{
			ID: row.ID, Kind: row.Kind, Channel: row.Channel, Endpoint: row.Endpoint, FlowID: row.FlowID, Action: row.Action,
			Screen: row.Screen, Token: row.Token, Data: json.RawMessage(row.Data), Status: row.Status, Response: json.RawMessage(row.Response),
			Error: row.Error, DurationMS: row.DurationMS, Deferred: row.Deferred, DeferredDone: row.DeferredDone, CreatedAt: row.CreatedAt.UTC(),
		}, position{row.CreatedAt, row.ID}
	})
}
