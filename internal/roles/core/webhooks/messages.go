package webhooks

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// pointer is all that a message's event holds while it waits. The words are read
// as it leaves, so that Redis never has them, and masking and revoking reach them.
type pointer struct {
	MessageID string           `json:"messageId"`
	SessionID string           `json:"sessionId"`
	Status    message.Status   `json:"status"`
	Failure   *message.Failure `json:"failure,omitempty"`
}

// WantMessages reports whether any webhook asks for events about messages.
func (w *Webhooks) WantMessages() bool {
	return slices.ContainsFunc(w.Catalog.Webhooks(), func(webhook *resource.Webhook) bool {
		return webhook.Wants(resource.EventMessageReceived) || webhook.Wants(resource.EventMessageSent) || webhook.Wants(resource.EventMessageStatus)
	})
}

// EventsFor gives the events that a status of a stored message makes.
func (w *Webhooks) EventsFor(d choreo.Delivery[event.Status], m *store.Standing) (outputs []choreo.Output) {
	eventType := typeOf(d, m)
	for _, webhook := range w.Catalog.Webhooks() {
		if eventType != "" && webhook.Wants(eventType) {
			data, _ := json.Marshal(pointer{m.ID, topology.SessionID(m.ChannelType, m.ChatID), d.Event.Status, d.Event.Failure}) // only text and numbers
			happening := &event.Happening{Webhook: webhook.Name, Type: eventType, Data: data}
			outputs = append(outputs, choreo.To(topology.Notifications, webhook.Name+"/"+m.ChatID, event.Notification{Happening: happening, At: w.Now().UTC()}))
		}
	}
	return outputs
}

// typeOf takes a message for sent when its channel has taken it. The web chat
// says so with "sent", as does the numbered status of an echo.
func typeOf(d choreo.Delivery[event.Status], m *store.Standing) string {
	switch status := d.Event.Status; {
	case status == "":
		return ""
	case status == message.Received:
		return resource.EventMessageReceived
	case status == message.Accepted, status == message.Sent && (d.Seq > 0 || m.ChannelType == topology.Webchat):
		return resource.EventMessageSent
	}
	return resource.EventMessageStatus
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
	var p pointer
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
	if err != nil {
		return n, err
	}
	// Until the orchestrator has applied this status, the row's number is provisional.
	if slices.Contains(unhandled, row.ID) || slices.Contains(unhandled, row.OriginalID) || row.Status == message.Pending {
		return news{early: true}, nil
	}
	data := messageData{Message: viewOf(row), Contact: party{row.ContactID, row.ContactName, row.ContactPhone}}
	if h.Type == resource.EventMessageStatus {
		data.Status, data.Failure = p.Status, p.Failure
	}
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
