package choreo

import (
	"context"
	"fmt"

	"github.com/flowai/flowai/internal/choreo/topology"
)

// pipeline is the three ordered hops of a turn. What the sender commits is
// left on stream:analytics, as the proof of what took effect.
func pipeline(answer func(context.Context, turn) (Outcome, error)) []Worker {
	return []Worker{
		orchestrator(), engine(answer), sink(topology.OutgoingMeta, "persist", &journal[send]{}),
		sender(func(_ context.Context, d send) (Outcome, error) {
			sent := Outcome{Emit: []Output{record(d.Key, fmt.Sprintf("#%d %s", d.Seq, said(d)))}}
			if d.Progress != nil {
				return Outcome{}, nil
			}
			sent.Progress = []byte("sent")
			return Outcome{}, d.Checkpoint(sent)
		}),
	}
}

// traffic publishes to a pipeline that counts, and knows what must come of it.
type traffic struct {
	w     *world
	want  map[string][]string
	total int
}

func newTraffic(w *world) *traffic { return &traffic{w: w, want: map[string][]string{}} }

func (tr *traffic) expect(session string, texts ...string) {
	for _, text := range texts {
		n := len(tr.want[session]) + 1
		tr.want[session] = append(tr.want[session], fmt.Sprintf("#%d %d %s", n, n, text))
		tr.total++
	}
}

func (tr *traffic) say(session string, texts ...string) {
	tr.w.t.Helper()
	tr.expect(session, texts...)
	tr.w.publish(says(session, texts...)...)
}

// wave has 20 customers send 10 messages each, and returns when the first of them are answered.
func (tr *traffic) wave() {
	tr.w.t.Helper()
	before := tr.answered()
	var outputs []Output
	for _, customer := range count(20) {
		texts := each(count(10), func(n string) string { return fmt.Sprint(tr.total, ".", n) })
		tr.expect("wa-"+customer, texts...)
		outputs = append(outputs, says("wa-"+customer, texts...)...)
	}
	tr.w.publish(outputs...)
	tr.w.eventually("answers", func() bool { return tr.answered() > before })
}

func (tr *traffic) answered() int {
	return int(tr.w.redis.XLen(context.Background(), tr.w.key(string(topology.Analytics))).Val())
}

// check waits for the end. Everything must have been answered once and in order, leaving nothing behind.
func (tr *traffic) check() {
	w := tr.w
	w.t.Helper()
	w.eventually("all answers", func() bool { return tr.answered() >= tr.total })
	answers := collect(w, topology.Analytics, "core-analytics")
	w.drained()
	got := map[string][]string{}
	for _, d := range answers.all() {
		got[d.Key] = append(got[d.Key], d.Event.Name)
	}
	equal(w.t, "answers", got, tr.want)
}
