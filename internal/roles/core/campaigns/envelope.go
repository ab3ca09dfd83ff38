package campaigns

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

const (
	// replyPeriod is for how long a recipient's next message counts as the reply.
	replyPeriod = 72 * time.Hour
	messageLife = time.Hour
)

// An envelope is a message with what Redis needs to number it. Its JSON form is stored.
type envelope struct {
	ID      string         `json:"id"`
	Message event.Outgoing `json:"message"`
	Chat    event.Chat     `json:"chat"`
	LastSeq int64          `json:"lastSeq"`
	// Mode and Snapshot, which is sealed, are those of the chat's open ticket.
	Mode     topology.Mode `json:"mode,omitempty"`
	Snapshot []byte        `json:"snapshot,omitempty"`
}

func (p plan) sender(phone, name string) store.Sender {
	return store.Sender{Channel: p.channel.Name, ChannelType: p.channel.Type, Address: message.Address{Phone: phone}, Name: name}
}

func (p plan) promise() event.Start {
	if p.spec.Flow == "" {
		return event.Start{}
	}
	return event.Start{Flow: p.spec.Flow, Referral: &message.Referral{SourceType: "campaign", SourceID: p.ID, Headline: p.Name}}
}

func (p plan) address(id string, to store.Destination, l letter, now time.Time) envelope {
	e := envelope{ID: id, Chat: to.Known(), LastSeq: to.LastSeq}
	e.Message = event.Outgoing{
		ChatID: to.ID, Channel: to.Channel, To: e.Chat.Address, Content: message.Content{Template: &l.values}, Text: l.text,
		CreatedAt: now.UTC(), LastInboundAt: to.LastInboundAt, CampaignID: p.ID,
	}
	if t := to.OpenTicket; t != nil {
		e.Message.TicketID, e.Message.Queue, e.Mode, e.Snapshot = t.ID, t.Queue, t.Mode(), t.Snapshot
	}
	return e
}

// emit puts messages on the stream, once for an id.
func (cs *Campaigns) emit(ctx context.Context, id string, envelopes []envelope) (err error) {
	messages := make([]choreo.Addressed, len(envelopes))
	for i, e := range envelopes {
		to := choreo.Conversation{
			SessionID: topology.SessionID(topology.WhatsApp, e.Chat.ID), Chat: e.Chat, LastInboundAt: e.Message.LastInboundAt, LastSeq: e.LastSeq, Mode: e.Mode,
		}
		// Should Redis have lost the session, an open ticket still owns it.
		if e.Message.TicketID != "" {
			if to.State, err = cs.Store.StateOf(e.Message.TicketID, e.Snapshot); err != nil {
				return err
			}
		}
		messages[i] = choreo.Addressed{ID: e.ID, To: to, Message: e.Message}
	}
	return cs.Bus.EmitReplies(ctx, id, messages)
}
