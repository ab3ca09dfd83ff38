package metaapi

import (
	"context"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
)

// Prepare implements [gateway.Provider].
func (g *Gateway) Prepare(_ context.Context, channel *resource.Channel, d gateway.Delivery, _ *gateway.Tries) (gateway.Call, error) {
	if d.Event.Content.Template == nil && !gateway.WindowOpen(d, message.Window, g.Now()) {
		return gateway.Call{}, &gateway.Failed{Failure: message.Failure{Code: codeWindow, Reason: "not sent: more than 24 hours have passed since the customer's last message"}}
	}
	return gateway.Call{
		Gate: choreo.Gate{Name: channel.PhoneNumberID, PerSecond: channel.MessagesPerSecond},
		Make: func(ctx context.Context) (string, error) {
			var answer struct{ Messages []struct{ ID string } }
			err := g.Graph.Post(ctx, channel.PhoneNumberID+"/messages", channel.AccessToken.Reveal(), render(d.ID, d.Event), &answer)
			if err != nil || len(answer.Messages) == 0 {
				return "", err
			}
			return answer.Messages[0].ID, nil
		},
	}, nil
}

// Word implements [gateway.Provider]. A status names its message, so it is never about another.
func (g *Gateway) Word(d gateway.Delivery, _ gateway.Tries) string { return d.Signal }
