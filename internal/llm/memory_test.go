package llm_test

import (
	"context"
	"io"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/flowai/flowai/internal/llm"
)

// thinking takes a request, and never answers.
type thinking struct{ arrived sync.WaitGroup }

func (t *thinking) RoundTrip(r *http.Request) (*http.Response, error) {
	_, _ = io.Copy(io.Discard, r.Body)
	t.arrived.Done()
	<-r.Context().Done()
	return nil, r.Context().Err()
}

// BenchmarkWaitingCalls measures the heap and stack that a call of 72 kB holds while the model thinks, its connection aside.
func BenchmarkWaitingCalls(b *testing.B) {
	const calls = 1000
	inUse := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only empties the pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc + stats.StackInuse)
	}
	request, server := hello("m"), &thinking{}
	request.Instructions = strings.Repeat("Be brief.", 8000)
	client := llm.New(llm.Provider{BaseURL: "https://llm.example/v1", HTTP: &http.Client{Transport: server}})
	for b.Loop() {
		ctx, cancel := context.WithCancel(b.Context())
		before := inUse()
		var ended sync.WaitGroup
		server.arrived.Add(calls)
		for range calls {
			ended.Go(func() { _, _ = client.Respond(ctx, request) })
		}
		server.arrived.Wait()
		b.ReportMetric((inUse()-before)/calls/1000, "kB/call")
		cancel()
		ended.Wait()
	}
}
