package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/notices"
	"github.com/flowai/flowai/internal/store"
)

func (w *Webhooks) aboutNotice(ctx context.Context, h *event.Happening) (news, error) {
	var p herald.Pointer
	if err := json.Unmarshal(h.Data, &p); err != nil {
		return news{}, choreo.Permanent(err)
	}
	row, err := w.Store.Notice(ctx, p.NoticeID)
	if errors.Is(err, store.ErrNotFound) {
		return news{void: true}, nil
	}
	if err == nil && h.Type == resource.EventNotice+store.NoticeUnanswered && row.Status != store.NoticeUnanswered && row.Mark(row.Attempt) == p.MessageID {
		// It is told just before it is recorded, and a last answer may get in between.
		return news{void: row.Status == store.NoticeAnswered, early: true}, nil
	}
	data := struct {
		Notice notices.Notice `json:"notice"`
	}{notices.Present(row)}
	// The same news has the same id, however often Meta or a retry repeats it.
	return news{id: ids.Derive(p.MessageID, strings.Join([]string{h.Webhook, h.Type}, " ")), data: data}, err
}
