package choreo

import (
	"context"
	"time"
)

// A hand is a consumer without its loop: the test makes each round trip, and so decides the order of events.
type hand struct {
	w    *world
	seat *seat
	run  func(context.Context, []*job) []result
}

func byHand[T any](w *world, c Consumer[T]) *hand {
	seat := c.seatOn(w.bus)
	return &hand{w: w, seat: seat, run: seat.observed(c.run)}
}

func (h *hand) step(request stepRequest) stepReply {
	h.w.t.Helper()
	request.Token = h.w.bus.newID()
	reply, err := h.seat.step(context.Background(), request)
	must(h.w.t, err)
	for _, j := range reply.taken {
		j.submit = h.commit
	}
	return reply
}

func (h *hand) take(want int) []*job {
	h.w.t.Helper()
	return h.step(stepRequest{Want: want}).taken
}

// takeOne takes the only entry that can run.
func (h *hand) takeOne() *job {
	h.w.t.Helper()
	jobs := h.take(2)
	equal(h.w.t, "entries that can run", len(jobs), 1)
	return jobs[0]
}

func (h *hand) commit(c *wireCommit) string {
	h.w.t.Helper()
	return h.step(stepRequest{Commits: []*wireCommit{c}}).verdicts[0]
}

// handle runs a job and commits it. A job that a checkpoint released has no verdict.
func (h *hand) handle(j *job) (verdict string) {
	h.w.t.Helper()
	if commit := h.run(context.Background(), []*job{j})[0].commit; commit != nil {
		return h.commit(commit)
	}
	return ""
}

func (h *hand) untilDue() time.Duration { return h.step(stepRequest{}).untilDue }

// outlive keeps a hand's heart beating until the leases of all others have run out. It needs a stopped clock.
func (h *hand) outlive() {
	for range 5 {
		h.step(stepRequest{Beat: true})
		h.w.advance(h.w.opts.Lease / 3)
	}
}

// work has the hands handle entries until none can run, and returns how many they did.
func work(hands ...*hand) (handled int) {
	for before := -1; handled > before; {
		before = handled
		for _, h := range hands {
			for _, j := range h.take(100) {
				h.handle(j)
				handled++
			}
		}
	}
	return handled
}
