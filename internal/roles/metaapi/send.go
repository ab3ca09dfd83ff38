package metaapi

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

// lookUpTimeout bounds how long a silent database can delay a message.
const lookUpTimeout = 2 * time.Second

// justChecked is for how long a campaign's own check of opt-outs, made for a whole window at once, is relied on.
const justChecked = 5 * time.Second

// Prepare implements [gateway.Provider].
func (g *Gateway) Prepare(ctx context.Context, channel *resource.Channel, d gateway.Delivery, tries *gateway.Tries) (gateway.Call, error) {
	out := d.Event
	if out.Content.Template == nil && !gateway.WindowOpen(d, message.Window, g.Now()) {
		return gateway.Call{}, notSent(codeWindow, explain(codeWindow))
	}
	err := g.checkOptOut(ctx, channel, out)
	if err == nil {
		err = g.late.take(channel.Name, g.Now())
	}
	if err == nil {
		out.Content, err = g.withUpload(ctx, channel, d, tries)
	}
	if err != nil {
		return gateway.Call{}, err
	}
	return gateway.Call{
		Gate: choreo.Gate{Name: channel.PhoneNumberID, PerSecond: channel.MessagesPerSecond, Yield: out.CampaignID != ""},
		Make: func(ctx context.Context) (string, error) {
			var answer struct{ Messages []struct{ ID string } }
			err := g.Graph.Post(ctx, channel.PhoneNumberID+"/messages", channel.AccessToken.Reveal(), render(d.ID, out), &answer)
			if err != nil || len(answer.Messages) == 0 {
				return "", err
			}
			return answer.Messages[0].ID, nil
		},
	}, nil
}

// checkOptOut fails a marketing template to somebody who has stopped them. Without the
// database a template waits, since Meta knows nothing of an opt-out by keyword.
func (g *Gateway) checkOptOut(ctx context.Context, channel *resource.Channel, out event.Outgoing) error {
	if out.Content.Template == nil || out.CampaignID != "" && g.Now().Sub(out.CreatedAt) < justChecked {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	unwanted, err := g.Store.MarketingStopped(ctx, store.Sender{Channel: channel.Name, ChannelType: channel.Type, Address: out.To})
	if unwanted && err == nil {
		unwanted, err = g.Store.IsMarketingTemplate(ctx, channel.WabaID, out.Content.Template.Name, out.Content.Template.Language)
	}
	switch {
	case err != nil:
		g.Log.Warn("cannot check for a marketing opt-out; the template waits", telemetry.IDs(ctx), zap.String("channel", channel.Name), zap.Error(err))
		return &gateway.Later{After: lookUpTimeout}
	case unwanted:
		return notSent(codeMarketingStopped, explain(codeMarketingStopped))
	}
	return nil
}

// Word implements [gateway.Provider]. A status names its message, so it is never about another.
func (g *Gateway) Word(d gateway.Delivery, _ gateway.Tries) string { return d.Signal }

// Slow implements [gateway.Transit]. Outside the window no reply follows, so a campaign is not held.
func (g *Gateway) Slow(d gateway.Delivery) bool {
	return mediaOf(d.Event.Content) != nil && gateway.WindowOpen(d, message.Window, g.Now())
}

// Ended implements [gateway.Transit].
func (g *Gateway) Ended(ctx context.Context, d gateway.Delivery) bool {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	status, err := g.Store.MessageStatus(ctx, d.ID)
	return err == nil && status.Rank() > message.Sent.Rank()
}
