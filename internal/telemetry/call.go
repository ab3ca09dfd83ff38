package telemetry

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"
)

// Callee is a kind of service that flowai calls.
type Callee string

// The callees. A call is named after its channel, tool, MCP server, model or webhook.
const (
	Send    Callee = "send"
	Tool    Callee = "tool"
	MCP     Callee = "mcp"
	Model   Callee = "model"
	Webhook Callee = "webhook"
)

// Call is a call to another service, while it is under way.
type Call struct {
	telemetry *Telemetry
	callee    callee
	began     time.Time
	// recorded is nil unless the call has a span.
	recorded *scope
}

// StartCall gives the context to make a call in. The name must come from the configuration.
func StartCall(ctx context.Context, kind Callee, name string) (context.Context, Call) {
	outer := scopeOf(ctx)
	if outer == nil || outer.telemetry == nil {
		return ctx, Call{}
	}
	t := outer.telemetry
	call := Call{telemetry: t, callee: callee{kind, name}, began: t.now()}
	if !t.tracing() {
		return ctx, call
	}
	parent := parse(outer.trace())
	if !parent.IsSampled() || !t.tracer.follows(parent) {
		return ctx, call
	}
	call.recorded = &scope{Context: ctx, telemetry: t, session: outer.session}
	call.recorded.record(parent, string(kind)+" "+name, trace.WithSpanKind(trace.SpanKindClient))
	return call.recorded, call
}

// Note puts a figure on the call's span, unless it is zero.
func (c Call) Note(key string, figure int) {
	if c.recorded != nil && figure != 0 {
		c.recorded.span.SetAttributes(attribute.Int(key, figure))
	}
}

// End ends the call.
func (c Call) End(succeeded bool) {
	if c.telemetry == nil {
		return
	}
	series, fault := c.telemetry.metrics.calls.of(c.callee), ""
	if series.seconds.Observe(c.telemetry.now().Sub(c.began).Seconds()); !succeeded {
		series.failures.Inc()
		fault = "failed"
	}
	if c.recorded != nil {
		c.recorded.endSpan(fault)
	}
}
