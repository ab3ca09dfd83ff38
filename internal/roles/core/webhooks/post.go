package webhooks

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/flowai/flowai/internal/guard"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	callTimeout = 15 * time.Second
	// maxAnswerBytes is how much of an answer is read, only so that its connection can be used again.
	maxAnswerBytes = 64 << 10
)

func newClient(allow []string) *http.Client {
	return &http.Client{
		Timeout: callTimeout,
		// There is no Proxy, as the guard would then judge only the proxy's address.
		Transport: &http.Transport{
			DialContext: guard.New(allow).Dial, ForceAttemptHTTP2: true, HTTP2: &http.HTTP2Config{SendPingTimeout: callTimeout},
			TLSHandshakeTimeout: callTimeout, MaxIdleConnsPerHost: maxCalls, IdleConnTimeout: 30 * time.Second, MaxResponseHeaderBytes: maxAnswerBytes,
		},
		// A redirect would turn the POST into a GET, or take customers' words somewhere that nobody configured.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func sign(key []byte, id, timestamp string, body []byte) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(id + "." + timestamp + "."))
	mac.Write(body)
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// post also gives the pause that the endpoint asked for, if any. Its error is safe to show.
func (w *Webhooks) post(ctx context.Context, webhook *resource.Webhook, id string, body []byte) (time.Duration, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, webhook.URL, bytes.NewReader(body))
	if err != nil {
		return 0, explain(err)
	}
	timestamp := strconv.FormatInt(w.Now().Unix(), 10)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "flowai/"+w.Version)
	request.Header.Set("Webhook-Id", id)
	request.Header.Set("Webhook-Timestamp", timestamp)
	request.Header.Set("Webhook-Signature", sign(webhook.Key(), id, timestamp, body))
	if trace := telemetry.Traceparent(ctx); trace != "" {
		request.Header.Set("Traceparent", trace)
	}
	response, err := w.client.Do(request)
	if err != nil {
		return 0, explain(err)
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswerBytes) // the status has said it all
	if response.StatusCode/100 == 2 {
		return 0, nil
	}
	return w.pauseIn(response.Header.Get("Retry-After")), fmt.Errorf("it answered with status %d", response.StatusCode)
}

func (w *Webhooks) pauseIn(retryAfter string) time.Duration {
	if seconds, err := strconv.ParseUint(retryAfter, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(retryAfter); err == nil {
		return at.Sub(w.Now())
	}
	return 0
}

// explain leaves out the URL, whose path or query may hold a token.
func explain(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		if err = wrapped.Err; wrapped.Timeout() {
			return fmt.Errorf("it did not answer within %v", callTimeout)
		}
	}
	if errors.Is(err, guard.ErrRefused) {
		return fmt.Errorf("%w: to let webhooks call it, list it in FLOWAI_TOOL_ALLOW", err)
	}
	return err
}
