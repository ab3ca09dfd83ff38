package metaapi

import (
	"context"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/resource"
)

// Acknowledge implements [gateway.Provider]. Meta shows typing only together with a read receipt.
func (g *Gateway) Acknowledge(ctx context.Context, channel *resource.Channel, out event.Outgoing, typing bool) error {
	if out.InReplyTo == "" {
		return nil
	}
	request := map[string]any{"messaging_product": "whatsapp", "status": "read", "message_id": out.InReplyTo}
	if typing {
		request["typing_indicator"] = map[string]string{"type": "text"}
	}
	return g.Graph.Post(ctx, channel.PhoneNumberID+"/messages", channel.AccessToken.Reveal(), request, &struct{}{})
}
