package orchestrator

import (
	"context"
	"errors"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

func (o Orchestrator) receive(ctx context.Context, batch []choreo.Delivery[event.Incoming]) ([]choreo.Outcome, error) {
	arrivals := make([]store.Arrival, len(batch))
	for i, d := range batch {
		var err error
		if arrivals[i], err = o.arrival(ctx, d); err != nil {
			return nil, err
		}
	}
	receipts, err := o.Store.Receive(ctx, arrivals)
	if err != nil {
		return nil, err
	}
	outcomes := make([]choreo.Outcome, len(batch))
	for i, receipt := range receipts {
		if !receipt.Duplicate {
			outcomes[i] = o.route(arrivals[i], receipt)
		}
	}
	return outcomes, nil
}

func (o Orchestrator) arrival(ctx context.Context, d choreo.Delivery[event.Incoming]) (store.Arrival, error) {
	in := d.Event
	m, err := message.ParseInbound(in.Message)
	if err == nil && in.From == (message.Address{}) {
		err = errors.New("the message names no sender")
	}
	if err != nil {
		return store.Arrival{}, choreo.Permanent(err)
	}
	channel, err := o.Channels.ChannelByAccount(ctx, in.ChannelType, in.Account)
	if err != nil {
		return store.Arrival{}, err
	}
	// A time in the future would hold the window open, and the chat on top of the list.
	if now := o.Now().UTC().Truncate(time.Second); m.SentAt.After(now) {
		m.SentAt = now
	}
	arrival := store.Arrival{
		ID: d.ID, Message: m, Content: in.Message,
		From: store.Sender{Channel: channel.Name, ChannelType: channel.Type, Address: in.From, Name: in.Name},
	}
	if m.Type != "system" && m.Group == "" {
		arrival.OpensWindow = m.SentAt
	}
	return arrival, nil
}

// route numbers a message and, if it wants an answer, posts it to the session,
// whose mode decides who gets it when its turn comes.
func (o Orchestrator) route(arrival store.Arrival, receipt store.Receipt) choreo.Outcome {
	chat, m := receipt.Chat, arrival.Message
	session := topology.SessionID(chat.ChannelType, chat.ID)
	outcome := choreo.Outcome{
		Conversation: &choreo.Conversation{
			SessionID: session, LastInboundAt: chat.LastInboundAt, LastSeq: receipt.Seq - 1,
			Chat: chat.Known(),
		},
		Emit: []choreo.Output{choreo.To(topology.Status, session, event.Status{
			MessageID: arrival.ID, Channel: chat.Channel, Status: message.Received, At: o.Now().UTC(),
		}).Numbered()},
	}
	if m.WantsAnswer() {
		outcome.Input = &event.Input{
			MessageID: arrival.ID, ProviderID: m.ProviderID, Type: m.Type, Text: m.Text, Choice: m.Choice,
			Media: m.Media, Location: m.Location, Referral: m.Referral, Form: m.Form,
		}
	}
	return outcome
}
