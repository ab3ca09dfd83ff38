package choreo

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"regexp"
)

type traceKey struct{}

var traceparentForm = regexp.MustCompile(`^00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}$`)

// WithTraceparent makes what is published under ctx continue the given W3C
// trace. Without one that is well formed, a new trace starts. Every entry
// passes its traceparent on to all that its handler gives rise to, and to the
// context of an Each handler.
func WithTraceparent(ctx context.Context, traceparent string) context.Context {
	if len(traceparent) == 0 || !traceparentForm.MatchString(traceparent) {
		return ctx
	}
	return context.WithValue(ctx, traceKey{}, traceparent)
}

// Traceparent is the trace that ctx continues, or a new one.
func Traceparent(ctx context.Context) string {
	if traceparent, ok := ctx.Value(traceKey{}).(string); ok {
		return traceparent
	}
	var random [24]byte
	_, _ = rand.Read(random[:]) // never fails
	return "00-" + hex.EncodeToString(random[:16]) + "-" + hex.EncodeToString(random[16:]) + "-00"
}
