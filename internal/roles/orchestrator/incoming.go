package orchestrator

import (
	"context"
	"errors"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

func (o Orchestrator) receive(ctx context.Context, batch []choreo.Delivery[event.Incoming]) ([]choreo.Outcome, error) {
	outcomes := make([]choreo.Outcome, len(batch))
	arrivals, places := make([]store.Arrival, 0, len(batch)), make([]int, 0, len(batch))
	for i, d := range batch {
		arrival, err := o.arrival(ctx, d)
		ours := false
		if err == nil {
			outcomes[i].Wait, ours, err = o.judgeEcho(ctx, arrival, d.Waits)
		}
		if err != nil {
			return nil, err
		}
		if outcomes[i].Wait == 0 && !ours {
			arrivals, places = append(arrivals, arrival), append(places, i)
		}
	}
	receipts, err := o.Store.Receive(ctx, arrivals)
	if err != nil {
		return nil, err
	}
	for i, receipt := range receipts {
		if receipt.Duplicate {
			continue
		}
		outcome := o.route(arrivals[i], receipt)
		// Should Redis have lost the session, an open ticket still owns it.
		if ticket := receipt.Chat.OpenTicket; ticket != nil {
			outcome.Conversation.Mode = ticket.Mode()
			if outcome.Conversation.State, err = o.Store.StateOf(ticket.ID, ticket.Snapshot); err != nil {
				return nil, err
			}
		}
		if err := o.pauseBot(ctx, batch[places[i]], arrivals[i], receipt, *outcome.Conversation); err != nil {
			outcome = choreo.Outcome{Wait: time.Second} // Redis is away
		}
		outcomes[places[i]] = outcome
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
	if m.Media != nil {
		// A visitor's file was stored before its message was sent.
		if m.Media.FileID = m.Media.ID; channel.Type != topology.Webchat {
			m.Media.FileID = ids.Derive(d.ID, "file")
		}
	}
	arrival := store.Arrival{
		Echo: in.Echo, ID: d.ID, Message: m, Content: in.Message,
		From: store.Sender{Channel: channel.Name, ChannelType: channel.Type, Address: in.From, Name: in.Name},
	}
	if in.Echo {
		arrival.Content, err = json.Marshal(contentOf(m))
	} else if m.WantsAnswer() || m.Type == "reaction" && m.Group == "" {
		arrival.OpensWindow, arrival.Wish = m.SentAt, wishOf(channel, m)
	}
	return arrival, err
}

// route numbers a message and, if it wants an answer, posts it to the session,
// whose mode decides who gets it when its turn comes.
func (o Orchestrator) route(arrival store.Arrival, receipt store.Receipt) choreo.Outcome {
	chat, m := receipt.Chat, arrival.Message
	session := topology.SessionID(chat.ChannelType, chat.ID)
	status, news := message.Received, resource.EventMessageReceived
	if arrival.Echo {
		status, news = message.Sent, resource.EventMessageSent
	}
	outcome := choreo.Outcome{
		Conversation: &choreo.Conversation{
			SessionID: session, LastInboundAt: chat.LastInboundAt, LastSeq: receipt.Seq - 1,
			Chat: chat.Known(),
		},
		Emit: []choreo.Output{choreo.To(topology.Status, session, event.Status{
			MessageID: arrival.ID, Channel: chat.Channel, Status: status, At: o.Now().UTC(),
		}).Numbered()},
	}
	outcome.Emit = append(outcome.Emit, o.Herald.Tell(news, herald.Pointer{MessageID: arrival.ID, SessionID: session}, o.Now())...)
	if receipt.Revoked {
		return outcome
	}
	if m.Media != nil && chat.ChannelType != topology.Webchat {
		download := event.Media{FileID: m.Media.FileID, Channel: chat.Channel, ProviderID: m.Media.ID}
		if chat.ChannelType == topology.Instagram {
			download.ProviderID, download.URL = "", m.Media.URL
		}
		outcome.Emit = append(outcome.Emit, choreo.To(topology.Media, download.FileID, download))
	}
	if m.WantsAnswer() && !arrival.Echo {
		outcome.Input = &event.Input{
			MessageID: arrival.ID, ProviderID: m.ProviderID, Type: m.Type, Text: m.Text, Choice: m.Choice,
			Media: m.Media, Location: m.Location, Referral: m.Referral, Form: m.Form, Start: receipt.Start,
		}
		if n := receipt.Answered; n != nil {
			if outcome.Input.Choice = n.Choice; n.Flow != "" {
				outcome.Input.Aside = &event.Aside{Flow: n.Flow, Variables: []byte(n.Variables)}
			}
			answer := herald.Pointer{NoticeID: n.ID, MessageID: arrival.ID, SessionID: session}
			outcome.Emit = append(outcome.Emit, o.Herald.Tell(resource.EventNotice+store.NoticeAnswered, answer, o.Now())...)
		}
	}
	if arrival.Wish != nil {
		return o.confirm(outcome, arrival, chat)
	}
	return outcome
}
