package metaapi

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

// typingTimeout bounds how long a mere courtesy can delay its message.
const typingTimeout = 2 * time.Second

type typingRequest struct {
	Product   string `json:"messaging_product"`
	Status    string `json:"status"`
	MessageID string `json:"message_id"`
	Indicator struct {
		Type string `json:"type"`
	} `json:"typing_indicator"`
}

// pause shows the business as typing, if the message asks for that, and returns
// how long to hold the message. It does so once, and notes that in t.
func (g *Gateway) pause(ctx context.Context, channel *resource.Channel, out event.Outgoing, t *tries) time.Duration {
	if t.Paused || out.Content.PauseMS <= 0 && !out.Content.Typing {
		return 0
	}
	t.Paused = true
	if out.Content.Typing && out.InReplyTo != "" {
		g.showTyping(ctx, channel, out.InReplyTo)
	}
	return time.Duration(min(out.Content.PauseMS, message.Window.Milliseconds())) * time.Millisecond
}

// showTyping also marks the customer's message as read: Meta has one call for both.
func (g *Gateway) showTyping(ctx context.Context, channel *resource.Channel, providerID string) {
	ctx, cancel := context.WithTimeout(ctx, typingTimeout)
	defer cancel()
	request := typingRequest{Product: "whatsapp", Status: "read", MessageID: providerID}
	request.Indicator.Type = "text"
	if err := g.graph.Post(ctx, channel.PhoneNumberID+"/messages", channel.AccessToken.Reveal(), request, &struct{}{}); err != nil {
		g.Log.Info("the typing indicator was not shown", zap.String("channel", channel.Name), zap.Error(err))
	}
}
