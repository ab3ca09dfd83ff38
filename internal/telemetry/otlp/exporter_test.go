package otlp

import (
	"compress/gzip"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"
	service "go.opentelemetry.io/proto/slim/otlp/collector/trace/v1"
	wire "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
)

// variables are without their common prefix.
type variables map[string]string

func (v variables) get(name string) string { return v[strings.TrimPrefix(name, generalPrefix)] }

func export(t *testing.T, v variables) error {
	t.Helper()
	exporter, err := New(v.get)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = exporter.Shutdown(t.Context()) }()
	return exporter.ExportSpans(t.Context(), []sdk.ReadOnlySpan{tracetest.SpanStub{
		Name: "flow engine", SpanKind: trace.SpanKindConsumer, StartTime: time.Unix(1, 0), EndTime: time.Unix(2, 0), Status: sdk.Status{Code: codes.Error},
		SpanContext: trace.NewSpanContext(trace.SpanContextConfig{TraceID: trace.TraceID{1}, SpanID: trace.SpanID{2}}),
		Attributes:  []attribute.KeyValue{attribute.String("id", "a\xff"), attribute.Int("count", 3)},
	}.Snapshot()})
}

func TestASpanArrivesWholeOverTLSAndGzip(t *testing.T) {
	requests := make(chan *service.ExportTraceServiceRequest, 1)
	server := httptest.NewTLSServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		got := strings.Join([]string{r.URL.Path, r.Header.Get("Authorization"), r.Header.Get("X-Team"), r.Header.Get("Content-Type"), r.Header.Get("Content-Encoding")}, "|")
		unpacked, err := gzip.NewReader(r.Body)
		if want := "/base/v1/traces|Basic a+b=|ops|application/x-protobuf|gzip"; got != want || err != nil {
			t.Errorf("got %s, want %s: %v", got, want, err)
			return
		}
		body, _ := io.ReadAll(unpacked)
		var request service.ExportTraceServiceRequest
		if err := proto.Unmarshal(body, &request); err == nil {
			requests <- &request
		}
	}))
	defer server.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	err := export(t, variables{"ENDPOINT": server.URL + "/base/", "HEADERS": "authorization=Basic%20a+b=, x-team = ops,", "COMPRESSION": "gzip", "CERTIFICATE": authority})
	if err != nil || len(requests) == 0 {
		t.Fatalf("nothing arrived: %v", err)
	}
	s := (<-requests).GetResourceSpans()[0].GetScopeSpans()[0].GetSpans()[0]
	if s.GetName() != "flow engine" || s.GetKind() != wire.Span_SPAN_KIND_CONSUMER || s.GetStatus().GetCode() != wire.Status_STATUS_CODE_ERROR ||
		s.GetTraceId()[0] != 1 || s.GetSpanId()[0] != 2 || s.GetParentSpanId() != nil || s.GetStartTimeUnixNano() != 1e9 || s.GetEndTimeUnixNano() != 2e9 ||
		s.GetAttributes()[0].GetValue().GetStringValue() != "a\uFFFD" || s.GetAttributes()[1].GetValue().GetIntValue() != 3 {
		t.Errorf("got %v", s)
	}
}

func TestOnlyWhatMayPassIsTriedAgain(t *testing.T) {
	for first, want := range map[int]int32{http.StatusServiceUnavailable: 2, http.StatusUnauthorized: 1, http.StatusTemporaryRedirect: 1} {
		var tries atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if w.Header().Set("Location", "/elsewhere"); tries.Add(1) == 1 || r.URL.Path != "/as/given" {
				w.WriteHeader(first)
			}
		}))
		err := export(t, variables{"ENDPOINT": server.URL + "/overruled", "TRACES_ENDPOINT": server.URL + "/as/given", "TIMEOUT": "0"})
		if server.Close(); tries.Load() != want || (err == nil) != (want == 2) {
			t.Errorf("after %d: %d tries, want %d: %v", first, tries.Load(), want, err)
		}
	}
}

func TestAMistakeNamesItsVariableAndNotItsValue(t *testing.T) {
	for name, value := range (variables{
		"ENDPOINT": "s3cret:4318", "TRACES_ENDPOINT": "http://user:s3cret@[", "HEADERS": "s3cret", "TRACES_HEADERS": "key=s3cret%0A", "TIMEOUT": "10s",
		"PROTOCOL": "grpc", "COMPRESSION": "zstd", "CERTIFICATE": "exporter.go", "CLIENT_KEY": "missing.pem",
	}) {
		if _, err := New(variables{name: value}.get); err == nil || !strings.Contains(err.Error(), generalPrefix+name) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s=%s: %v", name, value, err)
		}
	}
}
