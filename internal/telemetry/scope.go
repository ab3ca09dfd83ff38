package telemetry

import (
	"context"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// A scope is the context of some work. It is part of whatever stands for that work, and so costs no allocation.
type scope struct {
	context.Context //nolint:containedctx // it is one
	telemetry       *Telemetry
	// traceparent is what the work passes on: its span's or, without one, what it was given.
	traceparent string
	session     string
	// span is nil unless the work is being recorded.
	span trace.Span
	// request is set in the scope of one, whose trace begins only when it is asked for.
	request *request
}

type scopeKey struct{}

func (s *scope) Value(key any) any {
	if key == (scopeKey{}) {
		return s
	}
	return s.Context.Value(key)
}

func scopeOf(ctx context.Context) *scope {
	s, _ := ctx.Value(scopeKey{}).(*scope)
	return s
}

func telemetryOf(ctx context.Context) *Telemetry {
	if s := scopeOf(ctx); s != nil {
		return s.telemetry
	}
	return nil
}

func (s *scope) trace() string {
	if s.request != nil {
		s.request.begin()
	}
	return s.traceparent
}

// record gives the scope a span. If parent is not valid, that starts a trace.
func (s *scope) record(parent trace.SpanContext, name string, options ...trace.SpanStartOption) {
	_, s.span = s.telemetry.tracer.Start(trace.ContextWithSpanContext(context.Background(), parent), name, options...)
	own := s.span.SpanContext()
	s.traceparent = format(own.TraceID(), own.SpanID(), true)
}

// endSpan takes a word from a fixed list for what went wrong, if anything did.
func (s *scope) endSpan(fault string) {
	if s.session != "" {
		s.span.SetAttributes(attribute.String("session.id", s.session))
	}
	if fault != "" {
		s.span.SetAttributes(attribute.String("error.type", fault))
		s.span.SetStatus(codes.Error, fault)
	}
	s.span.End()
}

// Traceparent is the W3C trace that work under ctx continues. It is empty outside any scope.
func Traceparent(ctx context.Context) string {
	if s := scopeOf(ctx); s != nil {
		return s.trace()
	}
	return ""
}

// WithTraceparent takes up a trace that flowai itself stored, with its decision on sampling. A malformed one is ignored.
func WithTraceparent(ctx context.Context, traceparent string) context.Context {
	if !parse(traceparent).IsValid() {
		return ctx
	}
	return &scope{Context: ctx, telemetry: telemetryOf(ctx), traceparent: traceparent}
}

// NewTrace gives the traceparent for work that neither a request nor an entry gave rise to, such as a campaign's message.
func (t *Telemetry) NewTrace(name string) string {
	if !t.tracing() || !t.tracer.draw() {
		return unsampled(trace.SpanContext{})
	}
	s := scope{telemetry: t}
	s.record(trace.SpanContext{}, name, trace.WithSpanKind(trace.SpanKindProducer))
	s.endSpan("")
	return s.traceparent
}

// IDs adds the trace and the session of ctx to a log line.
func IDs(ctx context.Context) zap.Field {
	if s := scopeOf(ctx); s != nil {
		return s.ids()
	}
	return zap.Skip()
}

func (s *scope) ids() zap.Field {
	return zap.Inline(zapcore.ObjectMarshalerFunc(func(line zapcore.ObjectEncoder) error {
		if traceparent := s.trace(); parse(traceparent).IsValid() {
			line.AddString("traceparent", traceparent)
			line.AddString("trace_id", traceparent[traceIDAt:spanIDAt-1])
		}
		if s.session != "" {
			line.AddString("session", s.session)
		}
		return nil
	}))
}
