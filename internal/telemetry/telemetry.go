// Package telemetry is how a process is observed: its traces, its metrics, and
// the fields that tie its log lines to both.
//
// The HTTP server and the consume loop put each request and each run of an
// entry in a scope, which travels in the context. All else needs only that
// context, and does nothing outside a scope.
//
// Spans and metrics hold ids, and names from the configuration. They never hold
// the text of an error, a URL or a stream's key, any of which may be a customer's.
package telemetry

import (
	"context"
	"time"

	"go.uber.org/zap"
)

// Options configure a Telemetry.
type Options struct {
	// Getenv reads the OTEL_* variables.
	Getenv  func(name string) string
	Version string
	Roles   []string
	Log     *zap.Logger
	Now     func() time.Time
}

// Telemetry is a process's. With a nil one, traces are still passed on, and nothing is recorded.
type Telemetry struct {
	now     func() time.Time
	metrics *metrics
	// tracer is nil while tracing is off.
	tracer *tracer
}

// New never fails: a mistake in the OTEL_* variables is logged and turns
// tracing off, since a platform may set them for every program that it runs.
func New(opts Options) *Telemetry {
	t := &Telemetry{now: opts.Now, metrics: newMetrics(opts)}
	var err error
	if t.tracer, err = newTracer(opts); err != nil {
		opts.Log.Error("tracing is off", zap.Error(err))
	}
	return t
}

// Close exports the spans that are left, unless ctx ends first.
func (t *Telemetry) Close(ctx context.Context) {
	if t.tracing() {
		t.tracer.close(ctx)
	}
}

func (t *Telemetry) tracing() bool { return t != nil && t.tracer != nil }
