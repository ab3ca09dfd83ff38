package choreo

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func TestAnUnconcernedGroupPassesOverOnlyWhatWasThereWhenItWasAsked(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	statuses := func(ids ...string) []Output {
		return each(ids, func(id string) Output { return To(topology.Status, id, event.Status{MessageID: id}) })
	}
	w.publish(statuses(count(500)...)...)
	late := statuses(count(100)...)

	var asked atomic.Int32
	var handled journal[string]
	w.run(Consumer[event.Status]{
		Stream: topology.Status, Group: "core-status", Slots: 50,
		Concerned: func(ctx context.Context) (bool, error) {
			if asked.Add(1) > 1 {
				return true, nil
			}
			return false, w.bus.Publish(ctx, late...)
		},
		Batch: func(_ context.Context, batch []Delivery[event.Status]) ([]Outcome, error) {
			for _, d := range batch {
				handled.add(d.Event.MessageID)
			}
			return nil, nil
		},
	})
	equal(t, "what was handled", handled.await(t, 100), count(100))
	collect(w, topology.Status, "status").await(t, 600)
	collect(w, topology.Status, "core-campaigns-status").await(t, 600)
	w.drained()
}
