package telemetry

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/flowai/flowai/internal/ids"
)

// A ratio by trace id would always pass this one.
const (
	someID    = "00000000000000010000000000000001"
	sampled   = "00-" + someID + "-0123456789abcdef-01"
	passedBy  = "00-" + someID + "-0123456789abcdef-00"
	collector = "OTEL_EXPORTER_OTLP_ENDPOINT"
)

type variables = map[string]string

func open(t testing.TB, env variables) (*Telemetry, *observer.ObservedLogs) {
	core, logs := observer.New(zap.WarnLevel)
	telemetry := New(Options{Getenv: func(name string) string { return env[name] }, Log: zap.New(core), Now: time.Now})
	t.Cleanup(func() { telemetry.Close(context.Background()) })
	return telemetry, logs
}

// withCollector adds one that takes anything.
func withCollector(t testing.TB, more variables) variables {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(server.Close)
	env := variables{collector: server.URL}
	maps.Copy(env, more)
	return env
}

func TestTracingIsOnOnlyIfAskedForWithoutMistakes(t *testing.T) {
	for _, test := range []struct {
		name, value string
		on, blamed  bool
	}{
		{on: true},
		{name: collector},
		{name: "OTEL_SDK_DISABLED", value: "TRUE"},
		{name: "OTEL_SDK_DISABLED", value: "false", on: true},
		{name: "OTEL_TRACES_EXPORTER", value: "none"},
		{name: "OTEL_TRACES_EXPORTER", value: "zipkin", blamed: true},
		{name: "OTEL_EXPORTER_OTLP_PROTOCOL", value: "grpc", blamed: true},
		{name: "OTEL_TRACES_SAMPLER", value: "often", blamed: true},
		{name: "OTEL_TRACES_SAMPLER_ARG", value: "NaN", blamed: true},
		{name: "OTEL_TRACES_SAMPLER_ARG", value: "5", blamed: true},
	} {
		env := withCollector(t, variables{"OTEL_TRACES_SAMPLER": "traceidratio"})
		env[test.name] = test.value
		telemetry, logs := open(t, env)
		if blamed := logs.Len() == 1 && strings.Contains(fmt.Sprint(logs.All()[0].ContextMap()), test.name+":"); telemetry.tracing() != test.on || blamed != test.blamed {
			t.Errorf("%+v: tracing is %t, and the log has %v", test, telemetry.tracing(), logs.All())
		}
	}
}

// serve gives the traceparent that a request passes on.
func serve(telemetry *Telemetry, header string, trusted bool) (traceparent string) {
	request := httptest.NewRequest(http.MethodPost, "/", nil)
	request.Header.Set("Traceparent", header)
	_ = telemetry.Middleware(func(c echo.Context) error {
		if trusted {
			TrustCaller(c.Request().Context())
		}
		traceparent = Traceparent(c.Request().Context())
		return nil
	})(echo.New().NewContext(request, httptest.NewRecorder()))
	return traceparent
}

func TestNoCallerHasASayInSampling(t *testing.T) {
	rare, _ := open(t, withCollector(t, variables{"OTEL_TRACES_SAMPLER": "parentbased_traceidratio", "OTEL_TRACES_SAMPLER_ARG": "1e-15"}))
	always, _ := open(t, withCollector(t, nil))
	off, _ := open(t, nil)
	for _, trusted := range []bool{false, true} {
		for name, test := range map[string]struct {
			telemetry *Telemetry
			header    string
			want      bool
		}{"rare": {rare, sampled, false}, "always": {always, passedBy, true}, "off": {off, sampled, false}} {
			got := parse(serve(test.telemetry, test.header, trusted))
			if !got.IsValid() || got.IsSampled() != test.want || (got.TraceID().String() == someID) != trusted {
				t.Errorf("%s, trusted %t: got trace %s, sampled %t", name, trusted, got.TraceID(), got.IsSampled())
			}
		}
	}
}

func TestAMalformedTraceparentStartsANewTrace(t *testing.T) {
	off, _ := open(t, nil)
	for _, given := range []string{"", "junk", sampled + "\n", strings.ToUpper(sampled), "01" + sampled[2:], sampled[:53] + "zz", "00-" + someID + "-0000000000000000-01"} {
		if got := serve(off, given, true); !parse(got).IsValid() || strings.Contains(got, someID) {
			t.Errorf("%q gave %q", given, got)
		}
	}
}

func TestAnEntryFollowsItsTraceUnlessTheSamplerIsAbsolute(t *testing.T) {
	for sampler, want := range map[string][2]bool{
		"parentbased_always_on": {true, false}, "parentbased_always_off": {true, false}, "traceidratio": {true, false},
		"always_on": {true, true}, "always_off": {false, false},
	} {
		telemetry, _ := open(t, withCollector(t, variables{"OTEL_TRACES_SAMPLER": sampler}))
		for i, given := range []string{sampled, passedBy} {
			var run Run
			run.Begin(telemetry.Consumer("stream:flow", "engine"), Entry{Traceparent: given}, 1)
			ctx, call := StartCall(run.Enter(t.Context()), Tool, "erp")
			if recorded := run.Traceparent() != given; recorded != want[i] || (call.recorded != nil) != want[i] || !strings.Contains(Traceparent(ctx), someID) {
				t.Errorf("%s on %s: the entry passes on %s, and its call %s", sampler, given, run.Traceparent(), Traceparent(ctx))
			}
		}
	}
}

func TestNamesPastTheLimitShareASeries(t *testing.T) {
	telemetry, _ := open(t, nil)
	var run Run
	run.Begin(telemetry.Consumer("stream:flow", "engine"), Entry{}, 1)
	for i := range maxSeries + 7 {
		Sent(run.Enter(t.Context()), fmt.Sprint("channel-", i))
	}
	answer := httptest.NewRecorder()
	telemetry.Handler(func() []string { return nil }).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	served := answer.Body.String()
	if n := strings.Count(served, "\nflowai_messages_sent_total{"); n != maxSeries+1 || !strings.Contains(served, `flowai_messages_sent_total{channel="other"} 7`) {
		t.Errorf("%d series", n)
	}
}

// entryWork is all that telemetry does for an entry that takes a turn, calls out and sends.
func entryWork(telemetry *Telemetry) func() {
	consumer, run, id := telemetry.Consumer("stream:flow", "engine"), new(Run), ids.New(time.Now())
	return func() {
		*run = Run{}
		run.Begin(consumer, Entry{ID: id, Traceparent: sampled, Session: "wa-1"}, 1)
		ctx, call := StartCall(run.Enter(context.Background()), Send, "shop")
		call.End(Traceparent(ctx) != "")
		Sent(ctx, "shop")
		TurnTaken(ctx, "flow", ids.Time(id))
		consumer.Took(time.Millisecond)
		run.End(Done, "")
	}
}

func TestAnEntryAllocatesNothingWhileTracingIsOff(t *testing.T) {
	off, _ := open(t, nil)
	if n := testing.AllocsPerRun(100, entryWork(off)); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func offAndOn(b *testing.B, work func(*Telemetry) func()) {
	for _, state := range []string{"off", "on"} {
		b.Run(state, func(b *testing.B) {
			var env variables
			if state == "on" {
				env = withCollector(b, nil)
			}
			telemetry, _ := open(b, env)
			once := work(telemetry)
			for b.ReportAllocs(); b.Loop(); {
				once()
			}
		})
	}
}

func BenchmarkEntry(b *testing.B) { offAndOn(b, entryWork) }

// BenchmarkWebhook includes making the trace's id, which logs need whether tracing is on or not.
func BenchmarkWebhook(b *testing.B) {
	offAndOn(b, func(telemetry *Telemetry) func() {
		request := httptest.NewRequest(http.MethodPost, "/webhooks/whatsapp", nil)
		c := echo.New().NewContext(request, httptest.NewRecorder())
		c.SetPath(request.URL.Path)
		c.Response().Status = http.StatusOK
		handle := telemetry.Middleware(func(c echo.Context) error {
			TrustCaller(c.Request().Context())
			Traceparent(c.Request().Context())
			return nil
		})
		return func() {
			c.SetRequest(request)
			_ = handle(c)
		}
	})
}
