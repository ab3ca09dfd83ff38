package agenttools_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAThousandTurnsShareOneSessionAcrossARestart(t *testing.T) {
	const turns = 1000
	r := newRig(t, mcp.StreamableHTTPOptions{}, "timeout: 60s")
	var all sync.WaitGroup
	together := func(name string) {
		for n := range turns {
			all.Go(func() { wantAnswer(t, r.call(name, fmt.Sprint(n)), fmt.Sprint(n)) })
		}
	}
	together("wait")
	for range turns { // all are in the server at once
		select {
		case <-r.entered:
		case <-time.After(time.Minute):
			t.Fatal("the calls wait for each other")
		}
	}
	close(r.release)
	all.Wait()
	equal(t, "sessions", r.sessions.Load(), 1)

	r.restart()
	together("orders.place")
	all.Wait()
	equal(t, "sessions", r.sessions.Load(), 2)
	equal(t, "orders", r.orders.Load(), turns)
}

func TestACallThatMayHaveRunIsNotRepeated(t *testing.T) {
	onEachKindOfServer(t, func(t *testing.T, options mcp.StreamableHTTPOptions) {
		r := newRig(t, options, "")
		working := *r.handler.Load()
		for _, lose := range []func(http.ResponseWriter){
			func(http.ResponseWriter) { panic(http.ErrAbortHandler) },
			func(w http.ResponseWriter) { w.WriteHeader(http.StatusBadGateway) },
			func(w http.ResponseWriter) { w.Header().Set("Content-Type", "text/event-stream") },
			func(w http.ResponseWriter) { w.Header().Set("Content-Type", "application/json") },
		} {
			r.serve(working.ServeHTTP)
			wantAnswer(t, r.call("echo", "up"), "up")
			r.serve(func(w http.ResponseWriter, request *http.Request) {
				working.ServeHTTP(httptest.NewRecorder(), request)
				lose(w)
			})
			r.orders.Store(0)
			wantFailure(t, r.call("orders.place", "a"), "the tool may have run")
			equal(t, "orders", r.orders.Load(), 1)
		}
		r.serve(working.ServeHTTP)
		wantAnswer(t, r.call("echo", "up"), "up")
	})
}

func TestOneCallsFailureLeavesTheOthersAlone(t *testing.T) {
	onEachKindOfServer(t, func(t *testing.T, options mcp.StreamableHTTPOptions) {
		options.MaxRequestBodyBytes = 4 << 10
		r := newRig(t, options, "timeout: 60s")
		var other sync.WaitGroup
		other.Go(func() { wantAnswer(t, r.call("wait", "mine"), "mine") })
		<-r.entered
		for range 6 {
			wantFailure(t, r.call("huge", ""), "the tool ran, but the answer is larger than the limit of 262144 bytes")
			wantFailure(t, r.call("echo", fmt.Sprintf("%9000d", 1)), "the server answered 413")
		}
		close(r.release)
		other.Wait()
	})
}

func TestADeadServerCostsFewTurnsItsTimeout(t *testing.T) {
	r := newRig(t, mcp.StreamableHTTPOptions{Stateless: true}, "timeout: 100ms")
	r.serve(func(_ http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(io.Discard, request.Body)
		select {
		case <-request.Context().Done():
		case <-t.Context().Done():
		}
	})
	const timedOut = "timed out: no complete answer within 100ms"
	wantFailure(t, r.call("echo", "a"), "listing: "+timedOut)
	r.restart()
	wantFailure(t, r.call("echo", "a"), "listing: "+timedOut) // it was not asked

	// On a busy machine, even a live server can miss so short a timeout.
	for deadline := time.Now().Add(time.Minute); ; r.elapsed.Add(int64(11 * time.Second)) {
		if _, err := r.functions("wait"); err == nil {
			break
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
	for range 5 {
		wantFailure(t, r.call("wait", "a"), timedOut)
	}
	wantFailure(t, r.call("wait", "a"), "taken to be down after 5 failures in a row")
}
