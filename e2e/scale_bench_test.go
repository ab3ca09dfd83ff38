//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// BenchmarkFullSystem compares the turns a second of an installation that has 1,000,000 messages
// and 100,000 live sessions with those of an empty one, in alternate runs. It takes about five minutes.
func BenchmarkFullSystem(b *testing.B) {
	const sessions, runs = 100_000, 3
	empty, full := newScaleRig(b), newScaleRig(b)
	stop := full.run("all")
	full.flood(sessions, sessions)
	full.awaitReplies(sessions)
	full.awaitRows("messages WHERE status = 'accepted'", sessions)
	stop()
	// Each chat gets four earlier turns, already indexed and counted.
	_, err := full.db.Exec(`
		INSERT INTO messages (id, chat_id, channel, seq, direction, type, text, content, provider_id, status, created_at)
		SELECT '0' || n || id, chat_id, channel, seq - 2 * n, direction, type, text, content, provider_id || '.' || n, status, created_at - n * interval '1 day'
		FROM messages, generate_series(1, 4) n;
		INSERT INTO flow_turns (chat_id, created_at, id, kind, trace, tape)
		SELECT chat_id, created_at - n * interval '1 day', id, kind, trace, tape FROM flow_turns, generate_series(1, 4) n;
		INSERT INTO message_words SELECT id, chat_id, created_at, to_tsvector('simple', text) FROM messages ON CONFLICT DO NOTHING;
		TRUNCATE search_backlog, report_backlog`)
	full.must(err)
	full.awaitRows("messages", 10*sessions)
	_, err = full.db.Exec("VACUUM ANALYZE")
	full.must(err)

	rates := map[*scaleRig][]float64{}
	for run := range runs {
		for _, rig := range []*scaleRig{empty, full} {
			rates[rig] = append(rates[rig], rig.converse(run))
		}
	}
	median := func(rig *scaleRig) float64 { return slices.Sorted(slices.Values(rates[rig]))[runs/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(empty), "turns/s-empty")
	b.ReportMetric(median(full), "turns/s-full")
	b.ReportMetric(median(full)/median(empty), "full/empty")
}

// converse has 256 customers, spread over all there are, write as soon as they are answered. It gives the turns a second.
func (r *scaleRig) converse(run int) float64 {
	const customers, period = 256, 8 * time.Second
	defer r.run("all")()
	var turns atomic.Int64
	var talking sync.WaitGroup
	began := time.Now()
	for i := range customers {
		talking.Go(func() {
			customer, answered := i*390+run, make(chan struct{}, 1)
			for r.listeners.Store(scalePhone(customer), answered); time.Since(began) < period; turns.Add(1) {
				r.post(`"messages":[` + r.message(customer) + `]`)
				<-answered
			}
		})
	}
	talking.Wait()
	rate := float64(turns.Load()) / time.Since(began).Seconds()
	r.read += int(turns.Load())
	r.awaitRows("messages WHERE status = 'read'", r.read)
	return rate
}

// BenchmarkBacklog has a gateway alone accept 10,000 messages, ten from each customer, and then times all roles
// until each reply is stored as accepted; and the same with 100,000. It takes about three minutes.
func BenchmarkBacklog(b *testing.B) {
	var seconds, peaks []float64
	for _, messages := range []int{10_000, 100_000} {
		rig := newScaleRig(b)
		stop := rig.run("meta-api")
		rig.flood(messages, messages/10)
		stop()
		began := time.Now()
		stop = rig.run("all")
		rig.awaitReplies(messages)
		rig.awaitRows("messages WHERE status = 'accepted'", messages)
		seconds, peaks = append(seconds, time.Since(began).Seconds()), append(peaks, stop())
		b.ReportMetric(seconds[len(seconds)-1], fmt.Sprint("s-", messages))
		b.ReportMetric(peaks[len(peaks)-1], fmt.Sprint("MB-", messages))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(seconds[1]/seconds[0], "time-ratio")
	b.ReportMetric(peaks[1]/peaks[0], "memory-ratio")
}
