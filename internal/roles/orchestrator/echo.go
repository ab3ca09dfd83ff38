package orchestrator

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

const (
	firstEchoWait   = 400 * time.Millisecond
	longestEchoWait = 30 * time.Second
	// echoWaits come to about five minutes.
	echoWaits = 16
)

// doubtEcho says how long to wait before an echo can be stored. Instagram echoes
// our own sends just as it does a person's, sometimes before the send has
// returned. Once our row has the same id, the echo is an ordinary duplicate.
func (o Orchestrator) doubtEcho(ctx context.Context, echo store.Arrival, waits int) (time.Duration, error) {
	switch {
	case !echo.Echo || echo.From.ChannelType != topology.Instagram || waits >= echoWaits:
		return 0, nil
	case waits == 0:
		return firstEchoWait, nil
	}
	if ours, err := o.Store.HasSent(ctx, echo.From.Channel, echo.Message.ProviderID); ours || err != nil {
		return 0, err
	}
	chatID, err := o.Store.ChatWith(ctx, echo.From)
	if err != nil {
		return 0, err
	}
	wait := choreo.Backoff(firstEchoWait, longestEchoWait, waits-1)
	lastSeq, err := o.Sessions.LastSeq(ctx, topology.SessionID(topology.Instagram, chatID))
	if err != nil {
		return wait, nil //nolint:nilerr // Redis being away is no fault of the echo
	}
	if settled, err := o.Store.Settled(ctx, chatID, lastSeq); settled || err != nil {
		return 0, err
	}
	return wait, nil
}

// staleEcho is the age past which an echo is history: it came late, and tells nothing of who is talking now.
const staleEcho = time.Hour

// pauseBot tells the desk that a person has answered from the provider's own app.
func (o Orchestrator) pauseBot(ctx context.Context, a store.Arrival, receipt store.Receipt, conversation choreo.Conversation) error {
	if !a.Echo || !a.Message.WantsAnswer() || o.Now().Sub(a.Message.SentAt) > staleEcho {
		return nil
	}
	id, e := ids.Derive(a.ID, "pause"), event.Helpdesk{Kind: event.KindAppReply, Input: &event.Input{MessageID: a.ID, Type: a.Message.Type}}
	if receipt.Chat.OpenTicket.WithPeople() {
		return o.Sessions.Post(ctx, id, conversation, choreo.MailTo(topology.Helpdesk, e))
	}
	return o.Sessions.TakeOver(ctx, id, conversation, e)
}

// contentOf gives an echo the shape of any other outbound message.
func contentOf(m message.Inbound) message.Content {
	content := message.Content{Text: m.Text, Location: m.Location, Quote: m.RefersTo}
	switch {
	case m.Type == "reaction":
		content.Text, content.Reaction = "", m.Text
	case m.Media != nil:
		content.Media = &message.Media{Kind: m.Type, FileID: m.Media.FileID, Filename: m.Media.Filename}
	}
	return content
}
