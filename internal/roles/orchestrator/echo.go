package orchestrator

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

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
	// doubtMargin allows for Meta's clock, and for a try that was slow to reach it.
	doubtMargin = time.Minute
)

// judgeEcho says whether an echo is of our own send, or how long to wait before
// that can be told. Instagram echoes our sends just as it does a person's,
// sometimes before the send has returned.
func (o Orchestrator) judgeEcho(ctx context.Context, echo store.Arrival, waits int) (wait time.Duration, ours bool, err error) {
	if !echo.Echo || echo.From.ChannelType != topology.Instagram {
		return 0, false, nil
	}
	// A chat's echoes share a lane, so each needless wait would add to all those behind it.
	if ours, err := o.Store.HasSent(ctx, echo.From.Channel, echo.Message.ProviderID); ours || err != nil {
		return 0, ours, err
	}
	if waits == 0 {
		return firstEchoWait, false, nil
	}
	chatID, err := o.Store.ChatWith(ctx, echo.From)
	if err != nil {
		return 0, false, err
	}
	if waits < echoWaits {
		wait = choreo.Backoff(firstEchoWait, longestEchoWait, waits-1)
		lastSeq, err := o.Sessions.LastSeq(ctx, topology.SessionID(topology.Instagram, chatID))
		if err != nil {
			return wait, false, nil //nolint:nilerr // Redis being away is no fault of the echo
		}
		if settled, err := o.Store.Settled(ctx, chatID, lastSeq); !settled || err != nil {
			return wait, false, err
		}
	}
	ours, err = o.echoesDoubt(ctx, chatID, echo.Message)
	return 0, ours, err
}

// echoesDoubt knows the echo of a try that got no answer. No row has its id,
// since the message has gone again or been given up, so it goes by time and content.
func (o Orchestrator) echoesDoubt(ctx context.Context, chatID string, echo message.Inbound) (bool, error) {
	doubted, err := o.Store.Doubted(ctx, chatID, echo.SentAt.Add(doubtMargin), echo.SentAt.Add(-doubtMargin))
	return slices.ContainsFunc(doubted, func(stored string) bool {
		var sent message.Content
		return json.Unmarshal([]byte(stored), &sent) == nil && resembles(echo, sent)
	}), err
}

// resembles allows for what Instagram rewrites, and for a record that masks what was sent.
func resembles(echo message.Inbound, sent message.Content) bool {
	words := strings.Fields(sent.Text)
	if len(sent.Cards) > 0 {
		words = nil
		for _, card := range sent.Cards {
			words = append(words, strings.Fields(card.Title)...)
		}
	}
	if sent.Media != nil || echo.Media != nil {
		return sent.Media != nil && echo.Media != nil
	}
	return slices.Equal(words, strings.Fields(echo.Text)) || strings.Contains(sent.Text, store.Mask) || sent.Text == store.MaskedPiece
}

// staleEcho is the age past which an echo is history: it came late, and tells nothing of who is talking now.
const staleEcho = time.Hour

// pauseBot tells the desk that a person has answered from the provider's own app.
func (o Orchestrator) pauseBot(ctx context.Context, d choreo.Delivery[event.Incoming], a store.Arrival, receipt store.Receipt, conversation choreo.Conversation) error {
	if !a.Echo || !a.Message.WantsAnswer() || o.Now().Sub(a.Message.SentAt) > staleEcho {
		return nil
	}
	ctx = d.Context(ctx)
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
