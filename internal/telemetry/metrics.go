package telemetry

import (
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics count what this process does.
type metrics struct {
	all []prometheus.Collector

	entries        *prometheus.CounterVec
	handlerSeconds *prometheus.HistogramVec
	turnSeconds    series[string, prometheus.Observer]
	webhookSeconds series[string, prometheus.Observer]
	requests       series[answered, prometheus.Counter]
	calls          series[callee, callSeries]
	channels       series[string, *channelSeries]
}

type answered struct {
	route  string
	status int
}

type callee struct {
	kind Callee
	name string
}

type callSeries struct {
	seconds  prometheus.Observer
	failures prometheus.Counter
}

type channelSeries struct {
	sent   prometheus.Counter
	errors [sendErrors]prometheus.Counter
}

func newMetrics(opts Options) *metrics {
	m := &metrics{}
	m.all = append(m.all, prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "flowai_build_info", Help: "1, with the release and the roles of this process.",
		ConstLabels: prometheus.Labels{"version": opts.Version, "goversion": runtime.Version(), "roles": strings.Join(opts.Roles, ",")},
	}, func() float64 { return 1 }))

	m.entries = m.counter("flowai_entries_total", "Runs of entries, by how they ended.", "stream", "group", "result")
	m.handlerSeconds = m.histogram("flowai_handler_seconds", "Time that a handler took for an entry or a batch.", "stream", "group")

	turns := m.histogram("flowai_turn_seconds", "Time from accepting a customer's message until the flow or agent had dealt with it.", "mode")
	m.turnSeconds.create, m.turnSeconds.fold = func(mode string) prometheus.Observer { return turns.WithLabelValues(mode) }, foldName

	webhooks := m.histogram("flowai_webhook_seconds", "Time taken to accept a webhook.", "route")
	m.webhookSeconds.create, m.webhookSeconds.fold = func(route string) prometheus.Observer { return webhooks.WithLabelValues(route) }, foldName

	requests := m.counter("flowai_http_requests_total", "Requests answered, webhooks among them.", "route", "code")
	m.requests.create = func(a answered) prometheus.Counter { return requests.WithLabelValues(a.route, strconv.Itoa(a.status)) }
	m.requests.fold = func(a answered) answered { return answered{overflow, a.status} }

	calls := m.histogram("flowai_call_seconds", "Time that calls to other services took.", "kind", "name")
	failures := m.counter("flowai_call_failures_total", "Calls to other services that failed.", "kind", "name")
	m.calls.create = func(c callee) callSeries {
		return callSeries{calls.WithLabelValues(string(c.kind), c.name), failures.WithLabelValues(string(c.kind), c.name)}
	}
	m.calls.fold = func(c callee) callee { return callee{c.kind, overflow} }

	sent := m.counter("flowai_messages_sent_total", "Messages that left on a channel.", "channel")
	failed := m.counter("flowai_send_errors_total", "Tries at sending a message that came to nothing.", "channel", "reason")
	m.channels.fold, m.channels.create = foldName, func(channel string) *channelSeries {
		s := &channelSeries{sent: sent.WithLabelValues(channel)}
		for why := range sendErrors {
			s.errors[why] = failed.WithLabelValues(channel, why.String())
		}
		return s
	}
	return m
}

func (m *metrics) counter(name, help string, labels ...string) *prometheus.CounterVec {
	counter := prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	m.all = append(m.all, counter)
	return counter
}

func (m *metrics) histogram(name, help string, labels ...string) *prometheus.HistogramVec {
	seconds := []float64{0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300}
	histogram := prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: seconds}, labels)
	m.all = append(m.all, histogram)
	return histogram
}

// Handler serves the metrics, and those of more collectors. It sets nothing up until it is first asked.
func (t *Telemetry) Handler(channels func() []string, more ...prometheus.Collector) http.Handler {
	handler := sync.OnceValue(func() http.Handler {
		registry := prometheus.NewRegistry()
		registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
		registry.MustRegister(t.metrics.all...)
		registry.MustRegister(more...)
		// A compressor takes a megabyte of memory, to save a few dozen kilobytes a scrape.
		return promhttp.HandlerFor(registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError, DisableCompression: true})
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Prometheus sees no increase in a counter that first appears at 1.
		for _, name := range channels() {
			t.metrics.channels.of(name)
		}
		handler().ServeHTTP(w, r)
	})
}
