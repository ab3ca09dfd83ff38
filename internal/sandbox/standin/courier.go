package standin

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

	// Meta backs off over hours or days; nobody would wait for that here.
	firstRetryDelay = 20 * time.Millisecond
	maxRetryDelay   = time.Second
)

// Courier posts to the webhook URLs in turn.
type Courier struct {
	life   *Life
	urls   func() []string
	turn   atomic.Uint64
	client *http.Client
}

// NewCourier returns one that waits so long for an answer, not counting the wait for a connection.
func NewCourier(life *Life, urls func() []string, timeout time.Duration) *Courier {
	return &Courier{life: life, urls: urls, client: &http.Client{
		Transport: &http.Transport{
			MaxConnsPerHost: maxConnectionsPerWebhook, MaxIdleConnsPerHost: maxConnectionsPerWebhook,
			IdleConnTimeout: time.Minute, ResponseHeaderTimeout: timeout,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Close closes the connections that are not in use.
func (c *Courier) Close() { c.client.CloseIdleConnections() }

// Deliver retries until a webhook answers 200. It signs each attempt anew, so
// that a change of the app secret strands nothing.
func (c *Courier) Deliver(ctx context.Context, body []byte, sign func() (string, error)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.life.Context, cancel)()

	for delay := firstRetryDelay; ; delay = min(2*delay, maxRetryDelay) {
		signature, err := sign()
		if err != nil {
			return err
		}
		if err = c.attempt(ctx, body, signature); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("the webhook was not accepted (%w): %w", ctx.Err(), err)
		case <-time.After(delay):
		}
	}
}

func (c *Courier) attempt(ctx context.Context, body []byte, signature string) error {
	urls := c.urls()
	if len(urls) == 0 {
		return errors.New("there is no webhook URL")
	}
	url := urls[(c.turn.Add(1)-1)%uint64(len(urls))]
	status, err := c.Post(ctx, url, body, signature)
	if err == nil && status != http.StatusOK {
		return fmt.Errorf("%s answered %d", url, status)
	}
	return err
}

// Post makes one attempt, and returns the HTTP status of the answer. An empty signature leaves the header out.
func (c *Courier) Post(ctx context.Context, url string, body []byte, signature string) (int, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	if signature != "" {
		request.Header.Set("X-Hub-Signature-256", signature)
	}
	response, err := c.client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body) // lets the connection be used again
	return response.StatusCode, nil
}
