package telemetry

import (
	"crypto/rand"
	"encoding/hex"

	"go.opentelemetry.io/otel/trace"
)

// A traceparent is W3C's: version, trace id, span id and flags, as in "00-{32 hex}-{16 hex}-01".
const (
	traceIDAt         = len("00-")
	spanIDAt          = traceIDAt + 32 + 1
	flagsAt           = spanIDAt + 16 + 1
	traceparentLength = flagsAt + 2
)

// parse gives an invalid context for a malformed traceparent.
func parse(traceparent string) trace.SpanContext {
	if len(traceparent) != traceparentLength || traceparent[:traceIDAt] != "00-" || traceparent[spanIDAt-1] != '-' || traceparent[flagsAt-1] != '-' {
		return trace.SpanContext{}
	}
	traceID, badTrace := trace.TraceIDFromHex(traceparent[traceIDAt : spanIDAt-1])
	spanID, badSpan := trace.SpanIDFromHex(traceparent[spanIDAt : flagsAt-1])
	var flags [1]byte
	if _, badFlags := hex.Decode(flags[:], []byte(traceparent[flagsAt:])); badTrace != nil || badSpan != nil || badFlags != nil {
		return trace.SpanContext{}
	}
	return trace.NewSpanContext(trace.SpanContextConfig{TraceID: traceID, SpanID: spanID, TraceFlags: trace.TraceFlags(flags[0]), Remote: true})
}

func format(traceID trace.TraceID, spanID trace.SpanID, sampled bool) string {
	text := append(make([]byte, 0, traceparentLength), "00-"...)
	text = append(hex.AppendEncode(text, traceID[:]), '-')
	text = append(hex.AppendEncode(text, spanID[:]), "-00"...)
	if sampled {
		text[traceparentLength-1] = '1'
	}
	return string(text)
}

// unsampled names a trace that is not recorded, and that logs can still be searched by. It is parent's, if that is valid.
func unsampled(parent trace.SpanContext) string {
	if parent.IsValid() {
		return format(parent.TraceID(), parent.SpanID(), false)
	}
	var random [24]byte
	_, _ = rand.Read(random[:]) // never fails
	return format(trace.TraceID(random[:16]), trace.SpanID(random[16:]), false)
}
