package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"
)

const (
	maxConnectionsPerWebhook = 64
	webhookTimeout           = 10 * time.Second

	// Meta backs off over days; nobody would wait for that here.
	firstRetryDelay = 20 * time.Millisecond
	maxRetryDelay   = time.Second
)

// courier posts to the webhook URLs in turn.
type courier struct {
	urls   func() []string
	turn   atomic.Uint64
	client *http.Client
}

func newCourier(urls func() []string) *courier {
	return &courier{urls: urls, client: &http.Client{
		Transport: &http.Transport{
			MaxConnsPerHost:       maxConnectionsPerWebhook,
			MaxIdleConnsPerHost:   maxConnectionsPerWebhook,
			IdleConnTimeout:       time.Minute,
			ResponseHeaderTimeout: webhookTimeout, // not counting the wait for a connection
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Post makes one attempt at a webhook and returns the HTTP status of the answer.
// An empty signature leaves the header out.
func (s *Sandbox) Post(ctx context.Context, url string, body []byte, signature string) (int, error) {
	return s.webhooks.post(ctx, url, body, signature)
}

// deliver retries until a webhook answers 200. It signs each attempt anew, so
// that a change of the app secret strands nothing.
func (s *Sandbox) deliver(ctx context.Context, channel string, body []byte) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()

	for delay := firstRetryDelay; ; delay = min(2*delay, maxRetryDelay) {
		number, err := s.numberOf(channel)
		if err != nil {
			return err
		}
		if err = s.webhooks.attempt(ctx, body, Sign(number.AppSecret, body)); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("the webhook was not accepted (%w): %w", ctx.Err(), err)
		case <-time.After(delay):
		}
	}
}

func (c *courier) attempt(ctx context.Context, body []byte, signature string) error {
	urls := c.urls()
	if len(urls) == 0 {
		return errors.New("there is no webhook URL")
	}
	url := urls[(c.turn.Add(1)-1)%uint64(len(urls))]
	status, err := c.post(ctx, url, body, signature)
	if err == nil && status != http.StatusOK {
		return fmt.Errorf("%s answered %d", url, status)
	}
	return err
}

func (c *courier) post(ctx context.Context, url string, body []byte, signature string) (int, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	if signature != "" {
		request.Header.Set("X-Hub-Signature-256", signature)
	}
	response, err := c.client.Do(request) //nolint:gosec // the URL comes from the program that runs the sandbox, never from a request
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body) // lets the connection be used again
	return response.StatusCode, nil
}
