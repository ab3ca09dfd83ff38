package gateway

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
)

// bench is a sender with a scripted provider and a clock of its own. It notes all that they do.
type bench struct {
	t        *testing.T
	sender   *Sender
	now      time.Time
	channels []*resource.Channel
	notes    []string
	setbacks []message.Setback

	prepare func(*Tries) error
	// answers are those of the next calls; once they run out, Meta accepts.
	answers       []error
	cure          Remedy
	gateShut      bool
	slow, arrived bool
}

func newBench(t *testing.T) *bench {
	number := func(name, waba, app string) *resource.Channel {
		return &resource.Channel{Name: name, Type: resource.ChannelWhatsApp, WabaID: waba, AppSecret: resource.NewSecret(app)}
	}
	b := &bench{t: t, now: noon, channels: []*resource.Channel{
		number("main", "1", "a"), number("sister", "1", "a"), number("cousin", "2", "a"), number("stranger", "3", "b"),
	}}
	b.sender = &Sender{
		Provider: b, Transit: b, ResendAfter: 10 * time.Second, Log: zap.NewNop(),
		Channel:      func(context.Context, string) (*resource.Channel, error) { return b.channels[0], nil },
		Channels:     func() []*resource.Channel { return b.channels },
		HealthySince: func() time.Time { return noon }, Now: func() time.Time { return b.now },
	}
	b.sender.start()
	b.sender.activity.resumed("main", noon, noon)
	return b
}

func reply() *Delivery {
	return &Delivery{ID: "m", Event: event.Outgoing{Channel: "main", InReplyTo: "question"}}
}

func (b *bench) note(format string, args ...any) {
	b.notes = append(b.notes, fmt.Sprintf(format, args...))
}

// expect hands the message to the sender, checks what happens, and lets any wait pass.
func (b *bench) expect(d *Delivery, want string) {
	b.t.Helper()
	b.notes = nil
	outcome, err := b.sender.send(b.t.Context(), *d, func(o choreo.Outcome) error {
		if o.Through != nil && b.gateShut {
			return choreo.ErrReleased
		}
		b.commit(d, o)
		return nil
	})
	if b.commit(d, outcome); errors.Is(err, choreo.ErrReleased) {
		b.note("queued")
	} else if err != nil {
		b.note("error %v", err)
	}
	if got := strings.Join(b.notes, ", "); got != want {
		b.t.Fatalf("got  %s\nwant %s", got, want)
	}
	b.now = b.now.Add(outcome.Wait)
}

func (b *bench) commit(d *Delivery, o choreo.Outcome) {
	if o.Progress != nil {
		d.Progress = o.Progress
	}
	for _, output := range o.Emit {
		switch e := output.Event().(type) {
		case event.Notification:
			b.note("%s %s", map[bool]string{false: "raise", true: "resolve"}[e.Alert.Resolved], e.Alert.Key)
		case event.Status:
			switch {
			case e.Setback != nil:
				b.setbacks = append(b.setbacks, *e.Setback)
			case e.Failure != nil:
				b.note("failed: %s", e.Failure.Reason)
			default:
				b.note("%s as %s%s", e.Status, e.ProviderID, map[bool]string{true: " again"}[e.Resent])
			}
		}
	}
	if o.Shut != nil {
		b.note("shut %s %s", o.Shut.Gate, o.Shut.For)
	}
	if o.Wait > 0 {
		b.note("wait %s", o.Wait)
	}
}

func (b *bench) Prepare(_ context.Context, channel *resource.Channel, _ Delivery, tries *Tries) (Call, error) {
	if b.prepare != nil {
		if err := b.prepare(tries); err != nil {
			return Call{}, err
		}
	}
	return Call{Gate: choreo.Gate{Name: channel.Account(), PerSecond: 1}, Make: func(context.Context) (_ string, err error) {
		if b.note("call"); len(b.answers) == 0 {
			return "w", nil
		}
		err, b.answers = b.answers[0], b.answers[1:]
		return "", err
	}}, nil
}

func (b *bench) Acknowledge(_ context.Context, _ *resource.Channel, _ event.Outgoing, typing bool) error {
	b.note("%s", map[bool]string{false: "receipt", true: "typing"}[typing])
	return errors.New("a courtesy that fails stops nothing")
}

func (b *bench) Word(d Delivery, _ Tries) string      { return d.Signal }
func (b *bench) Remedy(*meta.Refusal, *Tries) Remedy  { return b.cure }
func (b *bench) Slow(Delivery) bool                   { return b.slow }
func (b *bench) Ended(context.Context, Delivery) bool { return b.arrived }
