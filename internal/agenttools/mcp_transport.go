package agenttools

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"mime"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"

	"github.com/flowai/flowai/internal/tool"
)

// An exchange is what HTTP knows of one request of the protocol, and the SDK does not tell.
type exchange struct {
	// header is added to the server's own.
	header http.Header
	limit  int
	abort  context.CancelCauseFunc

	requests, status atomic.Int32
	// connected is set once anything may have reached the server, and disowned if it refused the session.
	connected, disowned atomic.Bool
}

type exchangeKey struct{}

func (x *exchange) begin(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, x.abort = context.WithCancelCause(context.WithValue(ctx, exchangeKey{}, x))
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { x.connected.Store(true) }}
	return httptrace.WithClientTrace(ctx, trace), func() { x.abort(nil) }
}

// transport adds a server's headers and bounds its answers. It also turns a refusal into the error of
// that one request: the SDK would end the session over it, and with it every other turn's call.
type transport struct {
	base   http.RoundTripper
	header http.Header
}

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	x, tracked := request.Context().Value(exchangeKey{}).(*exchange)
	if !tracked {
		x = &exchange{limit: tool.MaxResponseBytes, abort: func(error) {}}
	}
	// A later request resumes or cancels the first, so its fate says nothing of whether that one ran.
	first := x.requests.Add(1) == 1
	request = request.Clone(request.Context())
	maps.Copy(request.Header, x.header)
	maps.Copy(request.Header, t.header)
	response, err := t.base.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	status := response.StatusCode
	// The protocol has 404 for an unknown session. Many servers say 400.
	rejected := status == http.StatusNotFound || status == http.StatusBadRequest
	inSession := request.Header.Get("Mcp-Session-Id") != ""
	if first {
		x.status.Store(int32(status))
		x.disowned.Store(rejected && inSession)
	}
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	explained := rejected && !inSession && mediaType == "application/json"
	if status/100 != 2 && !explained {
		_ = response.Body.Close()
		return nil, statusError{status, response.Header.Get("Location")}
	}
	response.Body = &boundedBody{ReadCloser: response.Body, exchange: x}
	if mediaType == "text/event-stream" {
		return response, nil
	}
	whole, err := io.ReadAll(response.Body)
	if _ = response.Body.Close(); err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(whole))
	return response, nil
}

// boundedBody aborts its exchange at the limit, which applies after decompression.
type boundedBody struct {
	io.ReadCloser
	exchange *exchange
	read     int
}

func (b *boundedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if b.read += n; b.read > b.exchange.limit {
		err = fmt.Errorf("%w of %d bytes", errTooLarge, b.exchange.limit)
		b.exchange.abort(err)
		return 0, err
	}
	return n, err
}
