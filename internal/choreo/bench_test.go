package choreo

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/testserver"
)

// benchmark times b.N messages of so many customers, from a backlog to the last call of arrived.
func benchmark(b *testing.B, message func(session string, texts ...string) []Output, workers func(arrived func()) []Worker) {
	for _, customers := range []int{1, 1000} {
		b.Run(fmt.Sprint("keys=", customers), func(b *testing.B) {
			w := newWorld(b, onServer(testserver.StartRedis(b).URL()))
			var backlog []Output
			for i := range b.N {
				backlog = append(backlog, message(fmt.Sprint("wa-", i%customers), "hello")...)
			}
			w.publish(backlog...)
			var left sync.WaitGroup
			left.Add(b.N)
			b.ReportAllocs()
			b.ResetTimer()
			stop := w.run(workers(left.Done)...)
			left.Wait()
			stop()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "ops/s")
		})
	}
}

// BenchmarkOrderedHop takes an entry, commits one output and deletes the entry, on a Redis that syncs every write.
func BenchmarkOrderedHop(b *testing.B) {
	benchmark(b, tasks, func(arrived func()) []Worker {
		return []Worker{worker(func(context.Context, task) (Outcome, error) {
			arrived()
			return emitting("next"), nil
		})}
	})
}

// BenchmarkTurn is three ordered hops, with a mailbox, a gated checkpoint and a bulk group beside.
func BenchmarkTurn(b *testing.B) {
	benchmark(b, says, func(arrived func()) []Worker {
		persist := sink(topology.OutgoingMeta, "persist", nil)
		persist.Batch = func(context.Context, []send) ([]Outcome, error) { return nil, nil }
		return []Worker{orchestrator(), engine(counter), persist, sender(func(_ context.Context, d send) (Outcome, error) {
			err := d.Checkpoint(Outcome{Progress: []byte("begun"), AwaitSignal: true, Through: &Gate{Name: "number", PerSecond: 100_000}})
			if err == nil {
				arrived()
			}
			return Outcome{}, err
		})}
	})
}
