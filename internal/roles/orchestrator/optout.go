package orchestrator

import (
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// wishOf reads an opt-out, or the way back in. It does so here, so that it works whoever has the
// conversation. A bot's own buttons and lists are of another type, and never count.
func wishOf(channel *resource.Channel, m message.Inbound) *resource.MarketingWish {
	if m.Group != "" || m.Type != "text" && m.Type != "button" {
		return nil
	}
	return channel.MarketingWishIn(m.Text, m.Type == "button")
}

// confirm answers a wish in the bot's place, which goes on where it was. People who have the conversation still hear it.
func (o Orchestrator) confirm(outcome choreo.Outcome, arrival store.Arrival, chat store.Chat) choreo.Outcome {
	outcome.Emit = append(outcome.Emit, choreo.Reply(outcome.Conversation.SessionID, event.Outgoing{
		ChatID: chat.ID, Channel: chat.Channel, To: chat.Known().Address, Content: message.Content{Text: arrival.Wish.Confirmation},
		CreatedAt: o.Now().UTC(), LastInboundAt: chat.LastInboundAt, InReplyTo: arrival.Message.ProviderID,
		Origin: message.OriginOf(message.FromWish, arrival.ID),
	}))
	if !chat.OpenTicket.WithPeople() {
		outcome.Input = nil
	}
	return outcome
}
