package igapi

import (
	"reflect"
	"testing"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta/gateway"
)

func TestTheEchoOfAnAnsweredSendSignalsUntilALikeOneBegins(t *testing.T) {
	f := newFixture(t)
	customer := message.Address{UserID: "5"}
	prepare := func(id string) {
		out := event.Outgoing{To: customer, Content: message.Content{Text: "Hello"}, LastInboundAt: f.Now()}
		if _, err := f.Prepare(t.Context(), f.channel, gateway.Delivery{ID: id, Event: out}, &gateway.Tries{}); err != nil {
			t.Fatal(err)
		}
	}
	signals := func() bool {
		in := event.Incoming{Account: f.channel.AccountID, From: customer}
		return !reflect.DeepEqual(f.signalEcho(choreo.Output{}, in, &inboundMessage{MID: "mid", Text: "Hello"}, f.Now()), choreo.Output{})
	}
	prepare("first")
	f.answered.put("mid", "first")
	if !signals() {
		t.Error("a process that took the send over would not hear of its echo")
	}
	prepare("second")
	if signals() {
		t.Error("the first send's echo takes the place of the second's")
	}
}
