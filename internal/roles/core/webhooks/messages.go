package webhooks

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// WantStatuses reports whether any webhook asks for message.status.
func (w *Webhooks) WantStatuses() bool {
	return slices.ContainsFunc(w.Catalog.Webhooks(), func(webhook *resource.Webhook) bool { return webhook.Wants(resource.EventMessageStatus) })
}

// EventsFor gives the events that a status of a stored message makes.
func (w *Webhooks) EventsFor(d choreo.Delivery[event.Status], m *store.Standing) []choreo.Output {
	// These are a message's first, and were told as message.received or message.sent. The web chat and a numbered echo begin with "sent".
	status := d.Event.Status
	if status == "" || status == message.Received || status == message.Accepted || status == message.Sent && (d.Seq > 0 || m.ChannelType == topology.Webchat) {
		return nil
	}
	p := herald.Pointer{MessageID: m.ID, SessionID: topology.SessionID(m.ChannelType, m.ChatID), Status: status, Failure: d.Event.Failure}
	return herald.Herald(w.Catalog.Webhooks).Tell(resource.EventMessageStatus, p, w.Now())
}

type messageData struct {
	// Status and Failure are the news of a message.status.
	Status  message.Status   `json:"status,omitempty"`
	Failure *message.Failure `json:"failure,omitempty"`
	Message messageView      `json:"message"`
	Contact party            `json:"contact"`
}

type messageView struct {
	ID          string         `json:"id"`
	ChatID      string         `json:"chatId"`
	Channel     string         `json:"channel"`
	ChannelType string         `json:"channelType"`
	Seq         int64          `json:"seq"`
	Direction   string         `json:"direction"`
	Type        string         `json:"type"`
	Text        string         `json:"text"`
	Content     map[string]any `json:"content"`
	ProviderID  string         `json:"providerId,omitempty"`
	RefersTo    string         `json:"refersTo,omitempty"`
	FileID      string         `json:"fileId,omitempty"`
	Author      string         `json:"author,omitempty"`
	User        *party         `json:"user,omitempty"`
	TicketID    string         `json:"ticketId,omitempty"`
	Queue       string         `json:"queue,omitempty"`
	EditedAt    time.Time      `json:"editedAt,omitzero"`
	RevokedAt   time.Time      `json:"revokedAt,omitzero"`
	CreatedAt   time.Time      `json:"createdAt"`
}

type party struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Phone string `json:"phone,omitempty"`
}

// aboutMessage holds back a customer's message until its turn is over: only
// then is it known to be sensitive, or to belong to a restricted queue.
func (w *Webhooks) aboutMessage(ctx context.Context, h *event.Happening) (n news, err error) {
	var p herald.Pointer
	if err := json.Unmarshal(h.Data, &p); err != nil {
		return n, choreo.Permanent(err)
	}
	// The mailbox comes first. A turn masks its message before it commits, so the row read next is final.
	var unhandled []string
	if h.Type == resource.EventMessageReceived {
		if unhandled, err = w.Sessions.Unhandled(ctx, p.SessionID); err != nil {
			return n, err
		}
	}
	row, err := w.Store.MessageReport(ctx, p.MessageID)
	if errors.Is(err, store.ErrNotFound) {
		return news{early: true}, nil // a reply is stored beside its sending
	} else if err != nil {
		return n, err
	}
	// Until the orchestrator has applied this status, the row's number is provisional.
	if slices.Contains(unhandled, row.ID) || slices.Contains(unhandled, row.OriginalID) || row.Status == message.Pending {
		return news{early: true}, nil
	}
	data := messageData{p.Status, p.Failure, viewOf(row), party{row.ContactID, row.ContactName, row.ContactPhone}}
	// Meta repeats statuses. The same news then has the same id.
	id := ids.Derive(row.ID, strings.Join([]string{h.Webhook, h.Type, string(data.Status)}, " "))
	return news{id: id, data: data, queues: []string{row.Queue, row.OriginalQueue}}, nil
}

func viewOf(row store.MessageReport) messageView {
	// What replaces a sensitive answer is as sensitive, and so may be an edit of a message that has not come.
	if row.Direction == store.In && (row.Text == store.Mask || row.Type == "edit" && (row.OriginalID == "" || row.OriginalText == store.Mask)) {
		row.Text, row.Content, row.FileID = store.Mask, "{}", ""
	}
	m := messageView{
		ID: row.ID, ChatID: row.ChatID, Channel: row.Channel, ChannelType: row.ChannelType, Seq: row.Seq, Direction: row.Direction,
		Type: row.Type, Text: row.Text, ProviderID: row.ProviderID, RefersTo: row.RefersTo, FileID: row.FileID, TicketID: row.TicketID, Queue: row.Queue,
		EditedAt: row.EditedAt.UTC(), RevokedAt: row.RevokedAt.UTC(), CreatedAt: row.CreatedAt.UTC(),
	}
	if row.Direction == store.Out {
		m.Author = cmp.Or(row.Author, message.AuthorBot)
	}
	if row.UserID != "" {
		m.User = &party{ID: row.UserID, Name: row.UserName}
	}
	// Decoding mends escapes that strict parsers refuse, such as half a surrogate pair.
	decoder := json.NewDecoder(strings.NewReader(row.Content))
	decoder.UseNumber()
	_ = decoder.Decode(&m.Content) // it was JSON when it was stored
	return m
}
