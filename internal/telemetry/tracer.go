package telemetry

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/telemetry/otlp"
)

// A tracer records every span that is started on it, so ask its sampling first.
type tracer struct {
	trace.Tracer
	sampling
	provider *sdk.TracerProvider
	log      *zap.Logger
}

// newTracer returns nil if tracing is not asked for. The SDK reads
// OTEL_SERVICE_NAME, OTEL_RESOURCE_ATTRIBUTES and OTEL_BSP_* by itself.
func newTracer(opts Options) (*tracer, error) {
	getenv := func(name string) string { return strings.TrimSpace(opts.Getenv(name)) }
	switch exporter := strings.ToLower(getenv("OTEL_TRACES_EXPORTER")); {
	case strings.EqualFold(getenv("OTEL_SDK_DISABLED"), "true"), exporter == "none", exporter == "" && !otlp.HasEndpoint(getenv):
		return nil, nil
	case exporter != "" && exporter != "otlp":
		return nil, errors.New("OTEL_TRACES_EXPORTER: use otlp or none")
	}
	exporter, badExporter := otlp.New(getenv)
	sampling, badSampling := readSampling(getenv)
	process, badProcess := resource.New(context.Background(), resource.WithAttributes(
		attribute.String("service.name", "flowai"), attribute.String("service.version", opts.Version),
		attribute.String("service.instance.id", ids.New(opts.Now())), attribute.String("flowai.roles", strings.Join(opts.Roles, ",")),
	), resource.WithHost(), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if badProcess != nil {
		badProcess = fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", badProcess)
	}
	if err := errors.Join(badExporter, badSampling, badProcess); err != nil {
		return nil, err
	}
	// The batcher drops spans when its queue is full, and so never holds up a message.
	provider := sdk.NewTracerProvider(sdk.WithResource(process), sdk.WithSampler(sdk.AlwaysSample()),
		sdk.WithBatcher(&reportingExporter{SpanExporter: exporter, log: opts.Log}))
	opts.Log.Info("tracing is on", zap.Float64("sampled", sampling.ratio))
	return &tracer{Tracer: provider.Tracer("github.com/flowai/flowai"), sampling: sampling, provider: provider, log: opts.Log}, nil
}

func (t *tracer) close(ctx context.Context) {
	if err := t.provider.Shutdown(ctx); err != nil {
		t.log.Warn("the last spans were not exported", zap.Error(err))
	}
}

// reportingExporter logs the start and the end of a collector's trouble. The SDK would print every failure, past our logger.
type reportingExporter struct {
	sdk.SpanExporter
	log     *zap.Logger
	failing bool
}

func (e *reportingExporter) ExportSpans(ctx context.Context, spans []sdk.ReadOnlySpan) error {
	err := e.SpanExporter.ExportSpans(ctx, spans)
	if err != nil && !e.failing {
		e.log.Warn("spans are being dropped; check the collector and OTEL_EXPORTER_OTLP_ENDPOINT", zap.Error(err))
	} else if err == nil && e.failing {
		e.log.Info("the collector takes spans again")
	}
	e.failing = err != nil
	return nil
}
