package webchat

import (
	"context"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
)

type recordingBus struct {
	Bus
	broadcasts []string
}

func (b *recordingBus) Broadcast(_ context.Context, _ string, payload []byte) error {
	b.broadcasts = append(b.broadcasts, string(payload))
	return nil
}

func TestOnlyAReplyThatMayLeaveIsShown(t *testing.T) {
	paused := message.Content{Text: "hi", PauseMS: 500, Quote: "site/user/a/b/client-1"}
	for name, c := range map[string]struct {
		delivery      delivery
		shown, reason string
	}{
		"after its pause":            {delivery{Event: event.Outgoing{Content: paused}, Progress: []byte("paused")}, `"content":{"text":"hi","quote":"client-1"}`, ""},
		"a person's":                 {delivery{Event: event.Outgoing{Author: message.AuthorHuman}}, `"author":"human"`, ""},
		"overruled during its pause": {delivery{Event: event.Outgoing{Content: paused}, Progress: []byte("paused"), Overruled: true}, "", "a person took"},
		"expired":                    {delivery{Event: event.Outgoing{ExpiresAt: horizon()}}, "", "expired"},
		"a template":                 {delivery{Event: event.Outgoing{Content: message.Content{Template: &message.Template{}}}}, "", "WhatsApp only"},
	} {
		bus := &recordingBus{}
		outcome, err := New(Options{Bus: bus, Now: horizon}).send(t.Context(), c.delivery)
		if err != nil || len(outcome.Emit) != 1 {
			t.Fatalf("%s: got %+v and %v", name, outcome, err)
		}
		status, shown := outcome.Emit[0].Event().(event.Status), strings.Join(bus.broadcasts, "")
		sent := status.Status == message.Sent && strings.Contains(shown, c.shown)
		failed := status.Status == message.Failed && strings.Contains(status.Failure.Reason, c.reason) && shown == ""
		if c.reason == "" && !sent || c.reason != "" && !failed {
			t.Errorf("%s: reported %+v and showed %s", name, status, shown)
		}
	}
}
