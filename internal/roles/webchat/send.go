package webchat

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/telemetry"
)

type delivery = choreo.Delivery[event.Outgoing]

// send tells the visitor's tabs, if any are open, and reports the message as
// sent, which lets it into the history. To do so twice is harmless: the widget knows it by its id.
func (g *Gateway) send(ctx context.Context, d delivery) (choreo.Outcome, error) {
	out, to := d.Event, visitor{ID: d.Event.To.UserID}
	switch paused := len(d.Progress) > 0; {
	case d.Overruled:
		return g.failed(d, "not sent: a person took the conversation over first"), nil
	case !out.ExpiresAt.IsZero() && !g.Now().Before(out.ExpiresAt):
		telemetry.SendFailed(ctx, out.Channel, telemetry.Expired)
		return g.failed(d, "not sent: it expired before it could leave"), nil
	case out.Content.Template != nil || out.Content.Form != nil:
		telemetry.SendFailed(ctx, out.Channel, telemetry.Withheld)
		return g.failed(d, "not sent: templates and forms are for WhatsApp only"), nil
	case out.Content.PauseMS > 0 && !paused:
		return g.pause(ctx, to, out.Content), nil
	}
	if err := g.tell(ctx, to, eventMessage, g.outboundItem(d.ID, d.Seq, out.Author, out.Content, out.CreatedAt)); err != nil {
		return choreo.Outcome{}, err
	}
	telemetry.Sent(ctx, out.Channel)
	outcome := g.report(d, event.Status{Status: message.Sent, ProviderID: to.providerID(d.ID)})
	outcome.Emit = append(outcome.Emit, g.Herald.Sent(d, g.Now())...)
	return outcome, nil
}

func (g *Gateway) pause(ctx context.Context, to visitor, content message.Content) choreo.Outcome {
	ms := min(content.PauseMS, message.Window.Milliseconds())
	if content.Typing {
		ctx, cancel := context.WithTimeout(ctx, courtesyTimeout)
		defer cancel()
		if err := g.tell(ctx, to, eventTyping, map[string]int64{"ms": ms}); err != nil {
			g.Log.Info("the typing indicator was not shown", telemetry.IDs(ctx), zap.Error(err))
		}
	}
	return choreo.Outcome{Wait: time.Duration(ms) * time.Millisecond, Progress: []byte("paused")}
}

// abandon shows on the message that it became a dead letter.
func (g *Gateway) abandon(d delivery, cause error) []choreo.Output {
	return g.failed(d, "given up: "+cause.Error()).Emit
}

func (g *Gateway) failed(d delivery, reason string) choreo.Outcome {
	return g.report(d, event.Status{Status: message.Failed, Failure: &message.Failure{Reason: reason}})
}

func (g *Gateway) report(d delivery, status event.Status) choreo.Outcome {
	status.MessageID, status.Channel, status.At = d.ID, d.Event.Channel, g.Now().UTC()
	return choreo.Outcome{Emit: []choreo.Output{choreo.To(topology.Status, d.ID, status)}}
}
