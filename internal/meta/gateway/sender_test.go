package gateway

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
)

var noon = time.Date(2027, 3, 9, 12, 0, 0, 0, time.UTC)

func TestDoubtCountsOnlyTimeWithTheWebhookUp(t *testing.T) {
	const s, long = time.Second, time.Hour
	for name, c := range map[string]struct {
		made                      int
		doubted, started, healthy time.Duration // ago
		want                      time.Duration
	}{
		"just now":               {1, 0, long, long, 10 * s},
		"halfway":                {1, 4 * s, long, long, 6 * s},
		"long enough":            {1, 10 * s, long, long, 0},
		"but only just started":  {1, long, 3 * s, long, 7 * s},
		"but Redis was away":     {1, long, long, 1 * s, 9 * s},
		"after repeated doubts":  {3, 0, long, long, 20 * s},
		"after very many doubts": {50, 0, long, long, 60 * s},
	} {
		sender := &Sender{
			started: noon.Add(-c.started), ResendAfter: 10 * s,
			HealthySince: func() time.Time { return noon.Add(-c.healthy) }, Now: func() time.Time { return noon },
		}
		outcome, waiting := sender.awaitWord(Tries{Made: c.made, InDoubt: true, DoubtSince: noon.Add(-c.doubted)})
		if outcome.Wait != c.want || waiting != (c.want > 0) {
			t.Errorf("%s: got %v, %v", name, outcome.Wait, waiting)
		}
	}
}

func TestEachAnswerHasItsOutcome(t *testing.T) {
	refusal := &meta.Refusal{Code: 7, Message: "Meta's words"}
	for name, c := range map[string]struct {
		answer error
		cure   Remedy
		want   string
	}{
		"no connection":         {meta.ErrUnreachable, Remedy{}, "shut main 1s, wait 1s"},
		"no answer":             {meta.ErrInDoubt, Remedy{}, "wait 10s"},
		"an answer with no id":  {nil, Remedy{}, "wait 10s"},
		"a fault of our own":    {errors.New("bug"), Remedy{}, "error bug"},
		"a refusal":             {refusal, Remedy{}, "failed: Meta's words"},
		"one that is explained": {refusal, Remedy{Reason: "plain words"}, "failed: plain words"},
		"the recipient's limit": {refusal, Remedy{Retry: time.Second}, "wait 1s"},
		"the number's limit":    {refusal, Pause(time.Second, ""), "shut main 1s, wait 1s"},
		"the account's limit":   {refusal, Remedy{Retry: time.Second, Shut: time.Second, Scope: ScopeBusinessAccount}, "shut sister 1s, shut main 1s, wait 1s"},
		"the app's limit":       {refusal, Remedy{Retry: time.Second, Shut: time.Second, Scope: ScopeApp}, "shut sister 1s, shut cousin 1s, shut main 1s, wait 1s"},
		"an alarm":              {refusal, Pause(time.Second, "token"), "raise paused/main, shut main 5s, wait 1s"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			b.answers, b.cure = []error{c.answer}, c.cure
			b.expect(reply(), "call, "+c.want)
		})
	}
}

func TestASendInDoubtGoesAgainOnlyIfMetaSaysNothing(t *testing.T) {
	for signal, want := range map[string]string{"heard": "accepted as heard", "": "call, accepted as w again"} {
		b, d := newBench(t), reply()
		b.answers = []error{meta.ErrInDoubt}
		b.expect(d, "call, wait 10s")
		d.Signal = signal
		b.expect(d, want+", resolve paused/main")
	}
}

func TestAMessageFailsAtItsExpiryAndSaysIfItMayHaveLeft(t *testing.T) {
	for answer, want := range map[error][2]string{
		&meta.Refusal{}: {"call, wait 3s", "failed: not sent: it expired before it could leave"},
		meta.ErrInDoubt: {"call, wait 10s", "failed: never confirmed by Meta, and not sent again: it expired before it could leave"},
	} {
		b, d := newBench(t), reply()
		b.answers, b.cure, d.Event.ExpiresAt = []error{answer}, Remedy{Retry: time.Hour}, noon.Add(3*time.Second)
		b.expect(d, want[0])
		b.expect(d, want[1])
	}
}

func TestAMessageThatIsNoLongerWantedMakesNoCall(t *testing.T) {
	b, overruled, slow := newBench(t), reply(), reply()
	overruled.Overruled, slow.Event.ExpiresAt = true, noon.Add(time.Second)
	b.expect(overruled, "failed: not sent: a person took the conversation over first")
	b.prepare = func(*Tries) error { b.now = b.now.Add(time.Minute); return nil }
	b.expect(slow, "failed: not sent: it expired before it could leave")
}

func TestAnErrorInPreparingMakesNoCall(t *testing.T) {
	for err, want := range map[error]string{
		&Failed{message.Failure{Reason: "too big"}}: "failed: too big",
		&Later{After: time.Second}:                  "wait 1s",
		meta.ErrInDoubt:                             "shut main 1s, wait 1s",
	} {
		b := newBench(t)
		b.prepare = func(*Tries) error { return err }
		b.expect(reply(), want)
	}
}

func TestWhatIsPreparedOutlastsAWaitAtTheGate(t *testing.T) {
	b, d := newBench(t), reply()
	b.gateShut, b.prepare = true, func(tries *Tries) error {
		if tries.Prepared == "" {
			tries.Prepared = "id"
			b.note("upload")
		}
		return nil
	}
	b.expect(d, "upload, queued")
	b.gateShut = false
	b.expect(d, "call, accepted as w")
}

func TestAnyProcessResolvesAnAlertWhoseMessageHasExpired(t *testing.T) {
	b, other, d := newBench(t), newBench(t), reply()
	b.answers, b.cure, d.Event.ExpiresAt = []error{&meta.Refusal{}}, Pause(5*time.Second, "token"), noon.Add(time.Minute)
	other.expect(reply(), "call, accepted as w")
	b.expect(d, "call, raise paused/main, shut main 5s, wait 5s")
	other.now, b.now = b.now, d.Event.ExpiresAt
	b.expect(d, "failed: not sent: it expired before it could leave")

	other.expect(reply(), "call, accepted as w, resolve paused/main")
	other.expect(reply(), "call, accepted as w")
}

func TestAQuestionIsMarkedReadOnceAndAPauseIsNotRepeated(t *testing.T) {
	b, paused := newBench(t), reply()
	b.channels[0].ReadReceipts = true
	b.expect(reply(), "receipt, call, accepted as w")
	b.expect(reply(), "call, accepted as w")

	paused.Event.Content, b.answers = message.Content{PauseMS: 800, Typing: true}, []error{meta.ErrUnreachable}
	b.expect(paused, "typing, wait 800ms")
	b.expect(paused, "call, shut main 1s, wait 1s")
	b.expect(paused, "call, accepted as w")
}

func TestOnlyTheLatestReceiptsAreRemembered(t *testing.T) {
	var r receipts
	for i := range 2*receiptsKept + 1 {
		r.first(receipt{"main", fmt.Sprint(i)})
	}
	if r.first(receipt{"main", fmt.Sprint(receiptsKept)}) || !r.first(receipt{"main", "0"}) {
		t.Error("a recent receipt is forgotten, or an old one kept")
	}
}

func TestASlowMessageHoldsItsChatUntilItArrivesOrTimeIsUp(t *testing.T) {
	begin := func() (*bench, *Delivery) {
		b, d := newBench(t), reply()
		b.slow = true
		b.expect(d, "call, accepted as w, wait 15s")
		return b, d
	}
	b, d := begin()
	b.expect(d, "")

	for _, end := range []func(*bench){func(b *bench) { b.arrived = true }, func(b *bench) { b.now = b.now.Add(maxTransit) }} {
		b, d = begin()
		b.now, d.Signal = noon.Add(time.Second), "w"
		// It has left, so it can no longer fail.
		d.Overruled, d.Event.ExpiresAt = true, noon
		for _, wait := range []string{"50ms", "50ms", "100ms", "200ms", "400ms", "500ms"} {
			b.expect(d, "wait "+wait)
		}
		end(b)
		b.expect(d, "")
	}
}

func TestOnlyTheFirstSetbacksGoOnTheRecord(t *testing.T) {
	b, d := newBench(t), reply()
	b.cure = Remedy{Retry: time.Second}
	b.answers = []error{meta.ErrInDoubt}
	for range 2 * message.MaxSetbacks {
		b.answers = append(b.answers, &meta.Refusal{Code: 131056})
	}
	for len(b.answers) > 0 {
		outcome, _ := b.sender.send(t.Context(), *d, func(choreo.Outcome) error { return nil })
		b.commit(d, outcome)
		b.now = b.now.Add(outcome.Wait)
	}
	want := []message.Setback{{Kind: message.InDoubt, WaitMS: 10_000}, {Kind: message.Refused, Code: 131056, WaitMS: 1000}}
	if len(b.setbacks) != message.MaxSetbacks || !slices.Equal(b.setbacks[:2], want) {
		t.Errorf("setbacks: %v", b.setbacks)
	}
}
