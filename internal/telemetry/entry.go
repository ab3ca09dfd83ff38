package telemetry

import (
	"context"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"
)

// Ending is how a run of an entry ended.
type Ending uint8

// The endings.
const (
	// Released means that the entry was no longer the run's: it queued at a gate, or went to another process.
	Released Ending = iota
	Done
	Waiting
	Outage
	Retry
	Dead

	endings
)

func (e Ending) String() string {
	return [endings]string{"released", "done", "waiting", "outage", "retry", "dead"}[e]
}

// Consumer observes a process's work for one group. It may be nil.
type Consumer struct {
	telemetry     *Telemetry
	stream, group string
	runs          [endings]prometheus.Counter
	seconds       prometheus.Observer
}

// Consumer starts observing a group.
func (t *Telemetry) Consumer(stream, group string) *Consumer {
	if t == nil {
		return nil
	}
	c := &Consumer{telemetry: t, stream: stream, group: group, seconds: t.metrics.handlerSeconds.WithLabelValues(stream, group)}
	for ending := range endings {
		c.runs[ending] = t.metrics.entries.WithLabelValues(stream, group, ending.String())
	}
	return c
}

// Took notes one call of the handler, for an entry or a batch.
func (c *Consumer) Took(d time.Duration) {
	if c != nil {
		c.seconds.Observe(d.Seconds())
	}
}

// Run is one run of an entry. It must not be copied once it has begun.
type Run struct {
	scope    scope
	consumer *Consumer
}

// Entry is what telemetry may know of one. Session is empty if it belongs to none.
type Entry struct{ ID, Traceparent, Session string }

// Begin starts the run of an entry that is handled in a batch of so many.
func (r *Run) Begin(c *Consumer, e Entry, batch int) {
	r.consumer, r.scope.traceparent, r.scope.session = c, e.Traceparent, e.Session
	if c == nil {
		return
	}
	if r.scope.telemetry = c.telemetry; !c.telemetry.tracing() {
		return
	}
	if parent := parse(e.Traceparent); c.telemetry.tracer.follows(parent) {
		r.scope.record(parent, strings.TrimPrefix(c.stream, "stream:")+" "+c.group, trace.WithSpanKind(trace.SpanKindConsumer), trace.WithAttributes(
			attribute.String("messaging.system", "redis"), attribute.String("messaging.operation.type", "process"),
			attribute.String("messaging.destination.name", c.stream), attribute.String("messaging.consumer.group.name", c.group),
			attribute.String("messaging.message.id", e.ID), attribute.Int("messaging.batch.message_count", batch),
		))
	}
}

// Traceparent is that of all that the run gives rise to.
func (r *Run) Traceparent() string { return r.scope.traceparent }

// Enter makes the run the scope of its handler's context. Only one goroutine may, and only once.
func (r *Run) Enter(ctx context.Context) context.Context {
	r.scope.Context = ctx
	return &r.scope
}

// Visit is Enter for a handler that may do so again, as that of a batch does.
func (r *Run) Visit(ctx context.Context) context.Context {
	visit := r.scope
	visit.Context = ctx
	return &visit
}

// IDs is as the function of that name.
func (r *Run) IDs() zap.Field { return r.scope.ids() }

// End ends the run. opened is the session that the handler found for the entry, if it did.
func (r *Run) End(ending Ending, opened string) {
	if r.consumer != nil {
		r.consumer.runs[ending].Inc()
	}
	if r.scope.span == nil {
		return
	}
	r.scope.span.SetAttributes(attribute.String("flowai.result", ending.String()))
	if opened != "" {
		r.scope.span.SetAttributes(attribute.String("session.id", opened))
	}
	var fault string
	if ending >= Outage {
		fault = ending.String()
	}
	r.scope.endSpan(fault)
}
