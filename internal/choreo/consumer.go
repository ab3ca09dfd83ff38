package choreo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	defaultSlots   = 1024
	defaultTimeout = 2 * time.Minute
)

// Consumer handles the entries of one group. Set either Each or Batch.
type Consumer[T any] struct {
	Stream topology.Stream[T]
	// Group must be in the topology, which says whether it is ordered.
	Group string

	// Each handles entries concurrently, each in a goroutine of its own.
	Each func(context.Context, Delivery[T]) (Outcome, error)
	// Batch handles whatever is ready, together; in an ordered group, no two
	// have the same key. It returns an outcome for each, or nil to finish all.
	// A batch that fails is halved and tried again until the culprit is alone.
	Batch func(context.Context, []Delivery[T]) ([]Outcome, error)
	// Concerned, if set, is asked before each Batch of a bulk group. False means that nothing
	// now on the stream is of use to the group: the batch is finished unhandled, and
	// what was behind it may be passed over unread.
	Concerned func(context.Context) (bool, error)
	// OnDead, if set, gives outputs to commit with an entry's dead letter.
	// It is not called for an entry that could not be decoded.
	OnDead func(d Delivery[T], cause error) []Output

	// Slots bounds the entries in hand. Default 1024.
	Slots int
	// Timeout bounds one call of the handler, through its context. Default 2 min.
	Timeout time.Duration
	// Linger is the least time between two batches that are not full. It buys
	// larger batches with delay, so leave it zero where a customer waits.
	Linger time.Duration
}

// Worker is a Consumer of any type.
type Worker interface {
	// Run consumes until ctx ends, through any outage. Then it takes nothing
	// more, commits the work in hand, and returns. Work that outlasts the bus's
	// DrainTimeout is cancelled and given back.
	Run(ctx context.Context, bus *Bus)
}

// Run implements Worker.
func (c Consumer[T]) Run(ctx context.Context, bus *Bus) {
	seat := c.seatOn(bus)
	l := &loop{
		seat: seat, slots: cmp.Or(c.Slots, defaultSlots), linger: c.Linger,
		batched: c.Batch != nil, run: seat.observed(c.run), mayPassOver: c.Concerned != nil && !bus.opts.PlainScripts,
	}
	l.mayBatch = l.batched && l.group.Order == topology.Bulk && !bus.opts.PlainScripts
	// A request that waits cannot carry a simulated time.
	l.eager = l.group.Order == topology.Ordered && c.Linger == 0 && !bus.opts.simulatedTime
	l.consume(ctx)
}

func (c Consumer[T]) seatOn(bus *Bus) *seat {
	for _, group := range topology.Groups() {
		if group.Stream == string(c.Stream) && group.Name == c.Group && (c.Each == nil) != (c.Batch == nil) {
			return &seat{bus: bus, group: group, consumer: bus.newID()}
		}
	}
	panic(fmt.Sprintf("choreo: a consumer needs one handler and a group in the topology, unlike that of %s/%s", c.Stream, c.Group))
}

// run takes jobs to their last commits. Unless it is a batch, there is one.
func (c Consumer[T]) run(ctx context.Context, jobs []*job) []result {
	results := make([]result, 0, len(jobs))
	live, deliveries := make([]*job, 0, len(jobs)), make([]Delivery[T], 0, len(jobs))
	for _, j := range jobs {
		if j.released || j.needless() {
			results = append(results, result{job: j, commit: j.conclude(Outcome{}, nil, nil)})
		} else if d, err := deliver[T](j); err != nil {
			results = append(results, result{job: j, commit: j.bury(err, nil)})
		} else {
			live, deliveries = append(live, j), append(deliveries, d)
		}
	}
	if len(live) == 0 {
		return results
	}

	outcomes, err := c.call(ctx, deliveries)
	unconcerned := errors.Is(err, errUnconcerned)
	if unconcerned {
		err = nil
	}
	if half := len(live) / 2; half > 0 && err != nil && !isOutage(err) {
		// Each half is delivered anew, so that it shows what the failed call checkpointed.
		return slices.Concat(results, c.run(ctx, live[:half]), c.run(ctx, live[half:]))
	}
	for i, d := range deliveries {
		var outcome Outcome
		if err == nil && outcomes != nil {
			outcome = outcomes[i]
		}
		var farewell func(error) []Output
		if c.OnDead != nil {
			farewell = func(cause error) []Output { return c.OnDead(d, cause) }
		}
		r := result{job: d.job, commit: d.job.conclude(outcome, err, farewell), unconcerned: unconcerned}
		if isOutage(err) {
			r.outage = err
		}
		results = append(results, r)
	}
	return results
}

var errUnconcerned = errors.New("nothing on the stream concerns the group")

// call runs the handler once.
func (c Consumer[T]) call(ctx context.Context, deliveries []Delivery[T]) ([]Outcome, error) {
	first := deliveries[0].job
	if first.convicted() {
		return nil, Permanent(fmt.Errorf("the process died each of the %d times that this entry ran alone", maxCrashes))
	}
	bus := first.seat.bus
	began := bus.opts.Now()
	bounded, cancel := context.WithTimeout(ctx, cmp.Or(c.Timeout, defaultTimeout))
	defer cancel()

	var outcomes []Outcome
	err := first.shield(func() (err error) {
		if c.Concerned != nil {
			if concerned, err := c.Concerned(bounded); !concerned || err != nil {
				return cmp.Or(err, errUnconcerned)
			}
		}
		if c.Batch != nil {
			outcomes, err = c.Batch(bounded, deliveries)
		} else {
			outcomes = make([]Outcome, 1)
			outcomes[0], err = c.Each(first.watch.Enter(bounded), deliveries[0])
		}
		return err
	})
	switch {
	case err == nil && outcomes != nil && len(outcomes) != len(deliveries):
		return nil, errors.New("the handler did not give one outcome for each delivery")
	case err != nil && (ctx.Err() != nil || bounded.Err() != nil && bus.HealthySince().After(began)):
		// Being called off, or running out of time waiting for Redis, is not the entry's fault.
		return nil, interrupted{err}
	}
	return outcomes, err
}

type interrupted struct{ error }

func (interrupted) Outage() bool { return true }

func (i interrupted) Discreet() string { return telemetry.Discreet(i.error) }
