//go:build unix

package e2e

import (
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"

	otlp "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
)

const (
	collectorKey = "collector-key-7c2a"
	metricsToken = "metrics-token-5d1e-0b77"
)

// A collector receives spans by OTLP over HTTP.
type collector struct {
	w *world

	mu    sync.Mutex
	spans []span
	// raw is all that it was sent.
	raw []byte
}

type span struct {
	trace, id, parent string
	// name is followed by " !" if the span failed.
	name       string
	attributes map[string]string
}

// withCollector makes the processes that start from now on export their spans at once.
func (w *world) withCollector() *collector {
	c := &collector{w: w}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // its sender was killed
		}
		var traces otlp.TracesData
		if r.URL.Path != "/v1/traces" || r.Header.Get("X-Key") != collectorKey || proto.Unmarshal(body, &traces) != nil {
			w.t.Errorf("the collector cannot take %s %v", r.URL, r.Header)
		}
		c.add(body, &traces)
	}))
	w.t.Cleanup(server.Close)
	w.env = append(w.env, "OTEL_EXPORTER_OTLP_ENDPOINT="+server.URL, "OTEL_EXPORTER_OTLP_HEADERS=x-key="+collectorKey, "OTEL_BSP_SCHEDULE_DELAY=20")
	return c
}

func (c *collector) add(body []byte, traces *otlp.TracesData) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.raw = append(c.raw, body...)
	for _, process := range traces.GetResourceSpans() {
		for _, scope := range process.GetScopeSpans() {
			for _, s := range scope.GetSpans() {
				one := span{hex.EncodeToString(s.GetTraceId()), hex.EncodeToString(s.GetSpanId()), hex.EncodeToString(s.GetParentSpanId()), s.GetName(), map[string]string{}}
				if s.GetStatus().GetCode() == otlp.Status_STATUS_CODE_ERROR {
					one.name += " !"
				}
				for _, attribute := range slices.Concat(process.GetResource().GetAttributes(), s.GetAttributes()) {
					one.attributes[attribute.GetKey()] = attribute.GetValue().GetStringValue()
				}
				c.spans = append(c.spans, one)
			}
		}
	}
}

func (c *collector) all() []span {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.spans)
}

// paths gives, sorted and once each, the names on the way from a root to every leaf of the traces that have a span of the given name.
func (c *collector) paths(name string) (paths []string) {
	spans, byID, isParent, wanted := c.all(), map[string]span{}, map[string]bool{}, map[string]bool{}
	for _, s := range spans {
		byID[s.trace+s.id], isParent[s.trace+s.parent], wanted[s.trace] = s, true, wanted[s.trace] || s.name == name
	}
	for _, s := range spans {
		// A run that only queued at a gate depends on the machine's speed.
		if !wanted[s.trace] || isParent[s.trace+s.id] || s.attributes["flowai.result"] == "released" {
			continue
		}
		path := s.name
		for up, found := byID[s.trace+s.parent]; found; up, found = byID[up.trace+up.parent] {
			// An agent's quiet period ends with a timer, which is a second entry of its stream.
			if !strings.HasPrefix(path, up.name+" > ") {
				path = up.name + " > " + path
			}
		}
		paths = append(paths, path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// expectPaths waits until those are exactly these, in any order.
func (c *collector) expectPaths(name string, want ...string) {
	c.w.t.Helper()
	converge(c.w, "the traces with "+name, slices.Sorted(slices.Values(want)), func() []string {
		// Core may pass a status over unread, and only a send after a silence resolves its channel's alert.
		return slices.DeleteFunc(c.paths(name), func(path string) bool {
			return strings.Contains(path, "> status core-") || strings.HasSuffix(path, "send > notifications core-notifications")
		})
	})
}

func (p *process) scrape() string {
	p.w.t.Helper()
	a := p.request(http.MethodGet, "/metrics", nil, "Authorization", "Bearer "+metricsToken)
	equal(p.w.t, "the status of /metrics", a.status, http.StatusOK)
	return a.body
}

// figure is the value of a series, written as it is served, or -1 if there is none.
func (p *process) figure(series string) float64 {
	p.w.t.Helper()
	for line := range strings.Lines(p.scrape()) {
		if text, found := strings.CutPrefix(line, series+" "); found {
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			p.w.must(err)
			return value
		}
	}
	return -1
}

// expectMetrics waits until the process serves these lines, among others.
func (p *process) expectMetrics(want ...string) {
	p.w.t.Helper()
	converge(p.w, "the metrics of "+p.roles, want, func() (got []string) {
		lines := strings.Split(p.scrape(), "\n")
		for _, line := range want {
			series := line[:strings.LastIndex(line, " ")+1]
			if i := slices.IndexFunc(lines, func(served string) bool { return strings.HasPrefix(served, series) }); i >= 0 {
				got = append(got, lines[i])
			}
		}
		return got
	})
}
