package igapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
)

// How a message is allowed out, if not by the 24-hour window. It is kept in Tries.Prepared, for Remedy.
const (
	asPrivateReply = "privateReply"
	asHumanAgent   = "humanAgent"
)

const (
	audioAndVideoPerSecond = 10
	// Meta allows 750 an hour. A gate cannot go so slowly, so Remedy backs off once Meta refuses.
	privateRepliesPerSecond = 1
)

// Prepare implements [gateway.Provider].
func (g *Gateway) Prepare(ctx context.Context, channel *resource.Channel, d gateway.Delivery, tries *gateway.Tries) (call gateway.Call, err error) {
	out := d.Event
	if tries.Prepared, err = g.allowance(d); err != nil {
		return call, err
	}
	if file := out.Content.Media; file != nil && file.FileID != "" {
		if out.Content.Media, err = g.linkTo(ctx, *file); err != nil {
			return call, err
		}
	}
	request, err := render(out, tries.Prepared == asHumanAgent)
	if err != nil {
		return call, err
	}
	// Once the send is noted as begun, a store that is away would put it in doubt.
	if _, err := g.Client.Token(ctx, channel); err != nil {
		return call, err
	}
	call.Gate = gateFor(channel, out)
	if out.Content.Reaction != "" {
		call.Make = func(ctx context.Context) (string, error) { return "reaction:" + d.ID, g.react(ctx, channel, request) }
		return call, nil
	}
	call.SignalName = signalName(channel.AccountID, out.To.UserID, likenessOfContent(out.Content))
	g.latest.put(call.SignalName, d.ID)
	call.Make = func(ctx context.Context) (string, error) { return g.send(ctx, channel, d, request) }
	return call, nil
}

// allowance says by which exception the message may go, or "" within the window.
func (g *Gateway) allowance(d gateway.Delivery) (string, error) {
	switch author, now := d.Event.Author, g.Now(); {
	case d.Event.CommentID != "":
		return asPrivateReply, nil
	case gateway.WindowOpen(d, message.Window, now):
		return "", nil
	case author != message.AuthorHuman:
		return "", failed(codeNotAllowed, "more than 24 hours have passed since the customer's last message, and only a person may still reply")
	case gateway.WindowOpen(d, message.WindowFor(topology.Instagram, author), now):
		return asHumanAgent, nil
	}
	return "", failed(codeNotAllowed, "more than 7 days have passed since the customer's last message")
}

func gateFor(channel *resource.Channel, out event.Outgoing) choreo.Gate {
	switch file := out.Content.Media; {
	case out.CommentID != "":
		return choreo.Gate{Name: channel.AccountID + "/private-replies", PerSecond: privateRepliesPerSecond}
	case file != nil && (file.Kind == "audio" || file.Kind == "video"):
		return choreo.Gate{Name: channel.AccountID + "/audio-video", PerSecond: min(audioAndVideoPerSecond, channel.MessagesPerSecond)}
	}
	return choreo.Gate{Name: channel.AccountID, PerSecond: channel.MessagesPerSecond}
}

func (g *Gateway) send(ctx context.Context, channel *resource.Channel, d gateway.Delivery, request object) (mid string, err error) {
	var answer struct {
		MID string `json:"message_id"`
	}
	err = g.Client.Send(ctx, channel, request, &answer)
	if refusal, refused := errors.AsType[*meta.Refusal](err); refused && refusal.Code == codeAlreadyAnswered && d.Event.CommentID != "" {
		return "answered:" + d.ID, nil // by an earlier try, or by a person: Meta does not name that message
	}
	if answer.MID != "" {
		g.answered.put(answer.MID, d.ID)
	}
	return answer.MID, err
}

// react is never in doubt: a reaction has no echo to wait for, and is harmless twice.
func (g *Gateway) react(ctx context.Context, channel *resource.Channel, request object) error {
	err := g.Client.Send(ctx, channel, request, &struct{}{})
	if errors.Is(err, meta.ErrInDoubt) {
		return fmt.Errorf("%w: %s", meta.ErrUnreachable, err.Error())
	}
	return err
}

// Acknowledge implements [gateway.Provider].
func (g *Gateway) Acknowledge(ctx context.Context, channel *resource.Channel, out event.Outgoing, typing bool) error {
	if out.CommentID != "" { // there is no conversation yet
		return nil
	}
	act := func(action string, wanted bool) error {
		if !wanted {
			return nil
		}
		return g.Client.Send(ctx, channel, object{"recipient": object{"id": out.To.UserID}, "sender_action": action}, &struct{}{})
	}
	return cmp.Or(act("mark_seen", channel.ReadReceipts && out.InReplyTo != ""), act("typing_on", typing))
}

func failed(code int, format string, args ...any) error {
	return &gateway.Failed{Failure: message.Failure{Code: code, Reason: "not sent: " + fmt.Sprintf(format, args...)}}
}
