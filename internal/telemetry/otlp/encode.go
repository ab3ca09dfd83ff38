package otlp

import (
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	resource "go.opentelemetry.io/proto/slim/otlp/resource/v1"
	wire "go.opentelemetry.io/proto/slim/otlp/trace/v1"
)

// encode covers what flowai's spans have: one resource and scope for all, and
// no events or links. On the wire, TracesData is an ExportTraceServiceRequest.
func encode(spans []sdk.ReadOnlySpan) *wire.TracesData {
	scope := &wire.ScopeSpans{Scope: &common.InstrumentationScope{Name: spans[0].InstrumentationScope().Name}}
	for _, span := range spans {
		scope.Spans = append(scope.Spans, encodeSpan(span))
	}
	return &wire.TracesData{ResourceSpans: []*wire.ResourceSpans{{
		Resource: &resource.Resource{Attributes: encodeAttributes(spans[0].Resource().Attributes())}, ScopeSpans: []*wire.ScopeSpans{scope},
	}}}
}

func encodeSpan(span sdk.ReadOnlySpan) *wire.Span {
	traceID, spanID := span.SpanContext().TraceID(), span.SpanContext().SpanID()
	encoded := &wire.Span{
		TraceId: traceID[:], SpanId: spanID[:], Flags: uint32(span.SpanContext().TraceFlags()), Name: text(span.Name()),
		Kind:              wire.Span_SpanKind(span.SpanKind()), // both number them alike
		StartTimeUnixNano: uint64(span.StartTime().UnixNano()), EndTimeUnixNano: uint64(span.EndTime().UnixNano()),
		Attributes: encodeAttributes(span.Attributes()),
	}
	if parent := span.Parent().SpanID(); parent.IsValid() {
		encoded.ParentSpanId = parent[:]
	}
	if status := span.Status(); status.Code == codes.Error {
		encoded.Status = &wire.Status{Code: wire.Status_STATUS_CODE_ERROR, Message: status.Description}
	}
	return encoded
}

func encodeAttributes(attributes []attribute.KeyValue) []*common.KeyValue {
	encoded := make([]*common.KeyValue, len(attributes))
	for i, a := range attributes {
		value := &common.AnyValue{}
		if a.Value.Type() == attribute.INT64 {
			value.Value = &common.AnyValue_IntValue{IntValue: a.Value.AsInt64()}
		} else {
			value.Value = &common.AnyValue_StringValue{StringValue: text(a.Value.String())}
		}
		encoded[i] = &common.KeyValue{Key: text(string(a.Key)), Value: value}
	}
	return encoded
}

// text keeps one malformed entry's id from costing its whole batch: protobuf takes only UTF-8.
func text(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }
