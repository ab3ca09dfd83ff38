package choreo

import (
	"context"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/telemetry"
)

// watch is what telemetry keeps of a job.
type watch struct {
	telemetry.Run
	// ending is set when the run is concluded.
	ending telemetry.Ending
}

// observed counts and times the runs of a seat's entries, and gives each a span
// in its own trace. That span is the parent of all that the entry gives rise to.
func (s *seat) observed(run func(context.Context, []*job) []result) func(context.Context, []*job) []result {
	consumer := s.bus.opts.Telemetry.Consumer(s.group.Stream, s.group.Name)
	return func(ctx context.Context, jobs []*job) []result {
		began := s.bus.opts.Now()
		for _, j := range jobs {
			j.watch.Begin(consumer, j.entryToWatch(), len(jobs))
		}
		results := run(ctx, jobs)
		consumer.Took(s.bus.opts.Now().Sub(began))
		for _, r := range results {
			var opened string
			if r.commit != nil && r.commit.Conversation != nil {
				opened = r.commit.Conversation.ID
			}
			r.job.watch.End(r.job.watch.ending, opened)
		}
		return results
	}
}

// entryToWatch leaves out a key that is no session's id, as it may be a phone number.
func (j *job) entryToWatch() telemetry.Entry {
	entry := telemetry.Entry{ID: j.field(fieldID), Traceparent: j.field(fieldTrace)}
	if key := j.field(fieldKey); topology.IsSessionID(key) {
		entry.Session = key
	}
	return entry
}

// trace is the traceparent of what the job gives rise to.
func (j *job) trace() string {
	if own := j.watch.Traceparent(); own != "" {
		return own
	}
	return j.field(fieldTrace) // its run has not begun
}

// IDs adds the entry's trace and session to a log line.
func (d Delivery[T]) IDs() zap.Field {
	if d.job == nil {
		return zap.Skip() // a handler is being tested without Redis
	}
	return d.job.watch.IDs()
}

// Context puts what a Batch handler does for this entry in the entry's trace. The context of an Each handler is there already.
func (d Delivery[T]) Context(ctx context.Context) context.Context {
	if d.job == nil {
		return ctx
	}
	return d.job.watch.Visit(ctx)
}

// trace is the traceparent of what is added to a stream under ctx. Outside any request or entry, a trace starts here.
func (b *Bus) trace(ctx context.Context) string {
	if traceparent := telemetry.Traceparent(ctx); traceparent != "" {
		return traceparent
	}
	return b.opts.Telemetry.NewTrace("publish")
}
