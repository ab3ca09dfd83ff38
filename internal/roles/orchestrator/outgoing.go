package orchestrator

import (
	"cmp"
	"context"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// persist stores replies beside their sending, not before it.
func (o Orchestrator) persist(ctx context.Context, batch []choreo.Delivery[event.Outgoing]) ([]choreo.Outcome, error) {
	messages := make([]store.Message, len(batch))
	for i, d := range batch {
		out := d.Event
		if out.Masked != nil {
			out.Content = *out.Masked
		}
		content, err := json.Marshal(out.Content)
		if err != nil {
			return nil, err
		}
		messages[i] = store.Message{
			ID: d.ID, ChatID: out.ChatID, Channel: out.Channel, Seq: d.Seq,
			Type: out.Content.Type(), Text: cmp.Or(out.Text, out.Content.Summary()), Content: string(content), CreatedAt: out.CreatedAt,
			RefersTo: out.Content.Quote, TicketID: out.TicketID, Queue: out.Queue, UserID: out.UserID, Origin: out.Origin,
		}
		if out.Author != message.AuthorBot {
			messages[i].Author = out.Author
		}
		if media := out.Content.Media; media != nil {
			messages[i].FileID = media.FileID
		}
	}
	return nil, o.Store.SaveOutbound(ctx, messages)
}
