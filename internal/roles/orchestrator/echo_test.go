package orchestrator

import (
	"context"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// oneSend is a record of one message that the provider has accepted.
type oneSend struct {
	Store
	providerID string
}

func (s oneSend) HasSent(_ context.Context, _, providerID string) (bool, error) {
	return providerID == s.providerID, nil
}

func TestAnEchoWaitsOnlyIfItsSendIsNotYetKnown(t *testing.T) {
	o := Orchestrator{Store: oneSend{providerID: "known"}}
	for mid, want := range map[string]time.Duration{"known": 0, "other": firstEchoWait} {
		echo := store.Arrival{Echo: true, From: store.Sender{ChannelType: topology.Instagram}, Message: message.Inbound{ProviderID: mid}}
		if wait, ours, err := o.judgeEcho(t.Context(), echo, 0); wait != want || ours != (mid == "known") || err != nil {
			t.Errorf("%s: it waits %v, want %v; ours: %v; error: %v", mid, wait, want, ours, err)
		}
	}
}

func TestAnEchoResemblesWhatWasSent(t *testing.T) {
	text, file := message.Inbound{Text: "Tea\nor  coffee"}, message.Inbound{Media: &message.InboundMedia{}}
	for name, test := range map[string]struct {
		echo message.Inbound
		sent message.Content
		want bool
	}{
		"the same words":       {text, message.Content{Text: "Tea or coffee"}, true},
		"other words":          {text, message.Content{Text: "Tea or milk"}, false},
		"the titles of cards":  {text, message.Content{Cards: []message.Card{{Title: "Tea"}, {Title: "or coffee"}}}, true},
		"a masked text":        {text, message.Content{Text: "Tea or " + store.Mask}, true},
		"the rest of that":     {text, message.Content{Text: store.MaskedPiece}, true},
		"any file":             {file, message.Content{Media: &message.Media{}}, true},
		"a file for a text":    {file, message.Content{Text: store.Mask}, false},
		"a text for some file": {text, message.Content{Text: text.Text, Media: &message.Media{}}, false},
	} {
		if got := resembles(test.echo, test.sent); got != test.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
