// Package herald makes the events about messages that outgoing webhooks ask for.
// A role commits them with the step that they tell of, so a chat's events enter
// their lane in the order in which they happened, whatever the number of processes.
package herald

import (
	"encoding/json"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

// Pointer is all that a message's event holds while it waits. The words are read
// as it leaves, so that masking and revoking reach them.
type Pointer struct {
	MessageID string `json:"messageId"`
	SessionID string `json:"sessionId"`
	// NoticeID is set on a notice's event, whose message is the attempt, or the answer.
	NoticeID string `json:"noticeId,omitempty"`
	// Status and Failure are the news of a message.status.
	Status  message.Status   `json:"status,omitempty"`
	Failure *message.Failure `json:"failure,omitempty"`
}

// Herald lists the webhooks. A nil one tells nobody.
type Herald func() []*resource.Webhook

// Tell gives an entry of stream:notifications for each webhook that wants the type of event.
func (webhooks Herald) Tell(eventType string, p Pointer, at time.Time) (outputs []choreo.Output) {
	if webhooks == nil {
		return nil
	}
	for _, webhook := range webhooks() {
		if webhook.Wants(eventType) {
			data, _ := json.Marshal(p) // only text and numbers
			outputs = append(outputs, Notify(topology.ChatID(p.SessionID), event.Notification{
				Happening: &event.Happening{Webhook: webhook.Name, Type: eventType, Data: data}, At: at.UTC(),
			}))
		}
	}
	return outputs
}

// Sent tells that its channel has taken a reply.
func (webhooks Herald) Sent(d choreo.Delivery[event.Outgoing], at time.Time) []choreo.Output {
	return webhooks.Tell(resource.EventMessageSent, Pointer{MessageID: d.ID, SessionID: d.Key}, at)
}

// Notify puts a Happening in the lane of its webhook and chat.
func Notify(chatID string, n event.Notification) choreo.Output {
	return choreo.To(topology.Notifications, n.Happening.Webhook+"/"+chatID, n)
}
