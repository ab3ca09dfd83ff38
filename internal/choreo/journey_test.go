package choreo

import (
	"context"
	"fmt"
	"testing"

	"github.com/flowai/flowai/internal/choreo/topology"
)

func TestMessagesAreAnsweredOnceAndInOrderByTwoReplicas(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var sent journal[send]
		gated := sender(func(_ context.Context, d send) (Outcome, error) {
			err := d.Checkpoint(Outcome{Progress: []byte("begun"), Through: &Gate{Name: "number", PerSecond: 1000}})
			if err == nil {
				sent.add(d)
			}
			return Outcome{}, err
		})
		stored := collect(w, topology.OutgoingMeta, "persist")
		w.run(orchestrator(), engine(counter), gated)
		w.runOn(w.replica(), orchestrator(), engine(counter), gated)

		want := map[string][]string{}
		for _, n := range count(8) {
			for _, session := range []string{"wa-a", "wa-b", "wa-c"} {
				w.publish(says(session, "m"+n)...)
				want[session] = append(want[session], fmt.Sprintf("#%s %s m%s", n, n, n))
			}
		}
		sent.await(t, 24)
		w.drained()
		equal(t, "sent", byKey(sent.all(), func(d send) string { return fmt.Sprintf("#%d %s", d.Seq, said(d)) }), want)
		equal(t, "stored", stored.len(), 24)
		equal(t, "log lines", w.logs.Len(), 0)
	})
}
