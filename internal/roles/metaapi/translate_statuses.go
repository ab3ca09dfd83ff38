package metaapi

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/telemetry"
)

// status translates news of a message. channel is empty if the webhook may speak for none.
func (t *translation) status(ctx context.Context, item []byte, channel string) (choreo.Output, error) {
	var s struct {
		ID        string
		Status    message.Status
		Timestamp json.Number
		Callback  string `json:"biz_opaque_callback_data"`
		Errors    []meta.Refusal
		Pricing   json.RawMessage
	}
	if err := json.Unmarshal(item, &s); err != nil {
		return choreo.Output{}, fmt.Errorf("unreadable status: %w", err)
	}
	at, err := message.ParseTimestamp(s.Timestamp)
	switch {
	case err != nil:
		return choreo.Output{}, err
	case s.ID == "":
		return choreo.Output{}, errors.New("the status names no message")
	case !slices.Contains([]message.Status{message.Sent, message.Delivered, message.Read, message.Played, message.Failed}, s.Status):
		return choreo.Output{}, fmt.Errorf("unknown status %q", s.Status)
	}
	e := event.Status{Channel: channel, ProviderID: s.ID, Status: s.Status, HeardMS: t.now.UnixMilli(), At: at, Pricing: pricingOf(s.Pricing)}
	if s.Status == message.Failed {
		if channel != "" {
			telemetry.SendFailed(ctx, channel, telemetry.Undelivered)
		}
		e.Failure = &message.Failure{Reason: "Meta gave no reason"}
		if len(s.Errors) > 0 {
			e.Failure = failureOf(&s.Errors[0])
			t.refusedLate(channel, &s.Errors[0], at)
		}
	}
	id, ours := strings.CutPrefix(s.Callback, callbackPrefix)
	if !ours {
		return choreo.To(topology.Status, s.ID, e), nil
	}
	// Any status shows that Meta has the message, which settles a send in doubt.
	e.MessageID = id
	return choreo.To(topology.Status, id, e).Signalling(topology.OutgoingMeta, gateway.SendGroup, id, s.ID), nil
}

// pricingOf is nil for what cannot be read, which must not cost the status itself.
func pricingOf(item []byte) *message.Pricing {
	const maxCategory = 64
	var p struct {
		Category, Type string
		Billable       bool
	}
	if len(item) == 0 || json.Unmarshal(item, &p) != nil || p.Category == "" || len(p.Category) > maxCategory {
		return nil
	}
	return &message.Pricing{Category: p.Category, Billable: p.Billable || p.Type == "regular"}
}

// refusedLate acts on an error that will fail the number's other messages too.
// Its alert is not the sender's, which the next call that Meta accepts would resolve.
func (t *translation) refusedLate(channel string, refusal *meta.Refusal, at time.Time) {
	cure := remedy(refusal, &gateway.Tries{})
	if channel == "" || refusal.Code == 0 || cure.Shut == 0 {
		return
	}
	t.late.note(channel, refusal, at)
	if cure.Alarm != "" {
		t.notify(event.Alert{Key: "undelivered/" + channel, Channel: channel, Message: "Meta accepts the channel's messages and then fails them: " + cure.Alarm}, at)
	}
}
