// Package otlp sends spans to a collector by OTLP, as protobuf over HTTP.
//
// It stands in for otlptracehttp, which links all of gRPC, and so takes
// megabytes of memory from every process, also while tracing is off.
package otlp

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"google.golang.org/protobuf/proto"
)

// maxAnswerBytes is how much of an answer is read, only so that its connection can be used again.
const maxAnswerBytes = 64 << 10

// Exporter is a [sdk.SpanExporter].
type Exporter struct {
	endpoint string
	header   http.Header
	// timeout bounds the export of a batch, with its retries. Zero is no limit.
	timeout time.Duration
	gzip    bool
	client  *http.Client
}

// New reads the standard OTEL_EXPORTER_OTLP_* variables.
func New(getenv func(string) string) (*Exporter, error) {
	env, transport := environment(getenv), http.DefaultTransport.(*http.Transport).Clone()
	e := &Exporter{client: &http.Client{
		Transport: transport,
		// A redirect would take the headers, and so a key, elsewhere.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	var problems [5]error
	e.endpoint, problems[0] = env.endpoint()
	e.header, problems[1] = env.header()
	e.timeout, problems[2] = env.timeout()
	e.gzip, problems[3] = env.gzip()
	transport.TLSClientConfig, problems[4] = env.tls()
	if err := errors.Join(append(problems[:], env.protocol())...); err != nil {
		return nil, err
	}
	if e.header.Set("Content-Type", "application/x-protobuf"); e.gzip {
		e.header.Set("Content-Encoding", "gzip")
	}
	return e, nil
}

// ExportSpans tries again, within the timeout, while the collector is away or asks for a pause.
func (e *Exporter) ExportSpans(ctx context.Context, spans []sdk.ReadOnlySpan) error {
	if len(spans) == 0 {
		return nil
	}
	body, err := proto.Marshal(encode(spans))
	if err != nil {
		return err
	}
	if e.gzip {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(body) // a buffer takes everything
		_ = packer.Close()
		body = packed.Bytes()
	}
	if e.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, e.timeout)
		defer cancel()
	}
	// The latest failure says more than that time ran out.
	var latest error
	_, _ = backoff.Retry(ctx, func() (struct{}, error) {
		latest = e.post(ctx, body)
		return struct{}{}, latest
	})
	return latest
}

func (e *Exporter) post(ctx context.Context, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.endpoint, bytes.NewReader(body))
	if err != nil {
		return backoff.Permanent(err)
	}
	request.Header = e.header.Clone()
	response, err := e.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswerBytes)
	if response.StatusCode/100 == 2 {
		return nil
	}
	err = fmt.Errorf("the collector answered with status %d", response.StatusCode)
	switch response.StatusCode {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		if seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16); seconds > 0 {
			return fmt.Errorf("%w: %w", err, backoff.RetryAfter(int(seconds)))
		}
		return err
	}
	return backoff.Permanent(err)
}

// Shutdown closes its connections.
func (e *Exporter) Shutdown(context.Context) error {
	e.client.CloseIdleConnections()
	return nil
}
