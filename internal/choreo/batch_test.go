package choreo

import (
	"context"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func statusHand(w *world, group string) *hand {
	return byHand(w, sink(topology.Status, group, &journal[Delivery[event.Status]]{}))
}

func (h *hand) takeBatch(want int) []*job { return h.step(stepRequest{Want: want, Batch: true}).taken }

func (h *hand) finishAll(jobs []*job) []string {
	return h.step(stepRequest{Commits: each(h.run(context.Background(), jobs), func(r result) *wireCommit { return r.commit })}).verdicts
}

func (w *world) readers(stream, group string) (names []string) {
	consumers, err := w.redis.XInfoConsumers(context.Background(), w.key(stream), group).Result()
	must(w.t, err)
	for _, c := range consumers {
		if c.Name != "flowai" {
			names = append(names, c.Name)
		}
	}
	return names
}

func TestABatchIsDeletedByTheLastGroupToFinishIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t, stoppedClock)
	w.publishStatuses(2500)
	first, second, third := statusHand(w, "status"), statusHand(w, "core-status"), statusHand(w, "core-campaigns-status")
	stuck := second.take(1)
	for _, h := range []*hand{first, second, third} {
		equal(t, "entries kept", len(entries(w, topology.Status)), 2500)
		jobs := h.takeBatch(3000)
		equal(t, "running", statsOf(w, topology.Status, h.seat.group.Name).Running, 2500)
		equal(t, "verdicts", slices.Compact(h.finishAll(jobs)), []string{verdictOK})
	}
	equal(t, "entries kept for a stuck one", len(entries(w, topology.Status)), 1)
	equal(t, "handled", statsOf(w, topology.Status, "status").Handled, 2500)
	second.finishAll(stuck)
	w.drained()
}

func TestTheBatchOfADeadConsumerRunsAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, stoppedClock)
	w.publishStatuses(1500)
	dead, alive := statusHand(w, "status"), statusHand(w, "status")
	lost := dead.takeBatch(2000)
	alive.step(stepRequest{Beat: true})
	equal(t, "taken while the lease stands", len(alive.takeBatch(2000)), 0)

	alive.outlive()
	equal(t, "late verdicts", slices.Compact(dead.finishAll(lost)), []string{verdictLost})
	again := alive.takeBatch(2000)
	equal(t, "runs cut short", slices.Compact(each(again, func(j *job) int { return j.cut })), []int{1})
	equal(t, "verdicts", alive.finishAll(again), slices.Repeat([]string{verdictOK}, 1500))
	equal(t, "readers left", w.readers(string(topology.Status), "status"), nil)
}

func TestABeatLeavesARunningBatchWholeAndFreesOneWhoseReadWasLost(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.publishStatuses(60)
	h := statusHand(w, "status")
	running := h.takeBatch(40)
	h.takeBatch(40)
	h.step(stepRequest{Beat: true, Spared: map[string]bool{running[0].token: true}})
	equal(t, "readers", len(w.readers(string(topology.Status), "status")), 1)
	equal(t, "freed", len(h.takeBatch(100)), 20)
	equal(t, "verdicts", h.finishAll(running), slices.Repeat([]string{verdictOK}, 40))
}

func TestABusyBulkGroupReadsInBatches(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.publish(each(count(500), func(n string) Output { return record(n, n) })...)
	var batched journal[bool]
	w.run(Consumer[event.Analytics]{Stream: topology.Analytics, Group: "core-analytics", Slots: 100,
		Batch: func(_ context.Context, batch []Delivery[event.Analytics]) ([]Outcome, error) {
			batched.add(each(batch, func(d Delivery[event.Analytics]) bool { return d.job.batch != nil })...)
			return nil, nil
		}})
	w.drained()
	equal(t, "read in a batch", batched.all(), append(make([]bool, 100), slices.Repeat([]bool{true}, 400)...))
}

// Replicas read with and without batches, lose replies, commit any part of what they hold,
// repeat requests, and lose their leases. Each entry must be finished exactly once.
func TestEveryInterleavingOfBatchesFinishesEachEntryOnce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		w := newWorld(trial{t, rt}, stoppedClock, hourLease)
		type replica struct {
			*hand
			jobs []*job
			sent []stepRequest
		}
		var replicas []*replica
		for range 2 {
			replicas = append(replicas, &replica{hand: byHand(w, sink(topology.FlowTurns, "core-flow-turns", &journal[Delivery[event.FlowTurn]]{}))})
		}
		published, finished, emitted := 0, map[string]int{}, []string{}
		beat := func(r *replica) {
			r.step(stepRequest{Beat: true, Running: each(r.jobs, func(j *job) string { return j.entry })})
		}
		commit := func(r *replica, n int, plan func() string) {
			var request stepRequest
			jobs := r.jobs[:n]
			for _, j := range jobs {
				outcome := map[string]Outcome{"wait": {Wait: time.Second}, "emit": {Emit: []Output{record("", j.entry)}}}[plan()]
				request.Commits = append(request.Commits, j.conclude(outcome, nil, nil))
			}
			for i, verdict := range r.step(request).verdicts {
				if c := request.Commits[i]; verdict == verdictOK && c.Act == actFinish {
					if finished[c.Entry]++; len(c.Emit) > 0 {
						emitted = append(emitted, c.Entry)
					}
				}
			}
			r.jobs, r.sent = r.jobs[n:], append(r.sent, request)
		}
		pick := func() *replica { return replicas[rapid.IntRange(0, 1).Draw(rt, "replica")] }
		rt.Repeat(map[string]func(*rapid.T){
			"publish and fetch": func(*rapid.T) {
				for range rapid.IntRange(0, 4).Draw(rt, "new") {
					published++
					w.publish(To(topology.FlowTurns, "", event.FlowTurn{}))
				}
				r := pick()
				taken := r.step(stepRequest{Want: 4, Batch: rapid.IntRange(0, 3).Draw(rt, "batch") < 3}).taken
				if rapid.IntRange(0, 4).Draw(rt, "reply lost") < 4 {
					r.jobs = append(r.jobs, taken...)
				}
			},
			"commit": func(*rapid.T) {
				r := pick()
				commit(r, len(r.jobs)-rapid.IntRange(0, min(len(r.jobs), 1)).Draw(rt, "kept"), func() string {
					return rapid.SampledFrom([]string{"ack", "ack", "emit", "wait"}).Draw(rt, "plan")
				})
			},
			"repeat": func(*rapid.T) {
				if r := pick(); len(r.sent) > 0 {
					verdicts := r.step(r.sent[rapid.IntRange(0, len(r.sent)-1).Draw(rt, "request")]).verdicts
					equal(w.t, "whether a repeated commit is accepted", slices.Contains(verdicts, verdictOK), false)
				}
			},
			"time passes": func(*rapid.T) {
				r := pick()
				for range rapid.SampledFrom([]int{1, 5}).Draw(rt, "thirds of a lease") {
					w.advance(w.opts.Lease / 3)
					beat(r)
				}
			},
		})

		w.advance(time.Minute)
		// Twice, since a run that lost its entry hides that entry's next lost reply from one heartbeat.
		for _, r := range slices.Repeat(replicas, 2) {
			beat(r)
			r.jobs = append(r.jobs, r.takeBatch(1000)...)
			commit(r, len(r.jobs), func() string { return "ack" })
			r.step(stepRequest{Leave: true})
		}
		equal(w.t, "entries finished", len(finished), published)
		for entry, times := range finished {
			equal(w.t, "times that "+entry+" was finished", times, 1)
		}
		equal(w.t, "outputs", records(w), emitted)
		equal(w.t, "handled", statsOf(w, topology.FlowTurns, "core-flow-turns").Handled, int64(published))
		equal(w.t, "readers left", w.readers(string(topology.FlowTurns), "core-flow-turns"), nil)
		work(byHand(w, sink(topology.Analytics, "core-analytics", &journal[Delivery[event.Analytics]]{})))
		equal(w.t, "left in Redis", w.leftovers(), []string(nil))
	})
}
