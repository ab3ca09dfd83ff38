package telemetry

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"
)

// A request gets its trace when it first needs one: to queue work, call out or
// log. Probes, reads and strangers who are turned away thus make no spans.
type request struct {
	scope
	// served is the request that handlers see. It lies here to share one allocation.
	served http.Request
	route  string
	began  time.Time

	mu             sync.Mutex
	trusted, ended bool
}

// Middleware counts requests, and puts each in a scope. It answers their errors, in order to know the status.
func (t *Telemetry) Middleware(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := &request{route: cmp.Or(c.Path(), "unknown"), began: t.now()}
		r.scope = scope{Context: c.Request().Context(), telemetry: t, request: r}
		r.served = *c.Request().WithContext(&r.scope)
		c.SetRequest(&r.served)
		status := http.StatusInternalServerError // unless the handler returns
		defer func() { r.end(status) }()
		if err := next(c); err != nil {
			c.Error(err)
		}
		status = c.Response().Status
		return nil
	}
}

// TrustCaller lets a request continue the trace in its traceparent header. Call it once the caller has proved who they are.
func TrustCaller(ctx context.Context) {
	if s := scopeOf(ctx); s != nil && s.request != nil {
		s.request.mu.Lock()
		defer s.request.mu.Unlock()
		s.request.trusted = true
	}
}

func (r *request) begin() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.traceparent != "" {
		return
	}
	var parent trace.SpanContext
	if r.trusted {
		parent = parse(r.served.Header.Get("Traceparent"))
	}
	// Neither the caller's flag nor its choice of a trace id has a say in sampling.
	if r.ended || !r.telemetry.tracing() || !r.telemetry.tracer.draw() {
		r.traceparent = unsampled(parent)
		return
	}
	r.record(parent, r.served.Method+" "+r.route, trace.WithSpanKind(trace.SpanKindServer), trace.WithTimestamp(r.began),
		trace.WithAttributes(attribute.String("http.request.method", r.served.Method), attribute.String("http.route", r.route)))
}

func (r *request) end(status int) {
	m := r.telemetry.metrics
	m.requests.of(answered{r.route, status}).Inc()
	if status == http.StatusOK && r.served.Method == http.MethodPost && strings.HasPrefix(r.route, "/webhooks/") {
		m.webhookSeconds.of(r.route).Observe(r.telemetry.now().Sub(r.began).Seconds())
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended = true; r.span == nil {
		return
	}
	r.span.SetAttributes(attribute.Int("http.response.status_code", status))
	var fault string
	if status >= http.StatusInternalServerError {
		fault = strconv.Itoa(status)
	}
	r.endSpan(fault)
}
