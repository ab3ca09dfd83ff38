package instagram

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/sandbox"
)

const (
	maxConnectionsPerWebhook = 64
	webhookTimeout           = 20 * time.Second

	// Meta backs off over hours; nobody would wait for that here.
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
			MaxConnsPerHost: maxConnectionsPerWebhook, MaxIdleConnsPerHost: maxConnectionsPerWebhook,
			IdleConnTimeout: time.Minute, ResponseHeaderTimeout: webhookTimeout,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Deliver signs a body as a channel's app, and posts it until a webhook answers 200.
func (s *Sandbox) Deliver(ctx context.Context, channel string, body []byte) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()

	for delay := firstRetryDelay; ; delay = min(2*delay, maxRetryDelay) {
		account, err := s.accountOf(channel)
		if err != nil {
			return err
		}
		if err = s.webhooks.attempt(ctx, body, sandbox.Sign(account.AppSecret, body)); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("the webhook was not accepted (%w): %w", ctx.Err(), err)
		case <-time.After(delay):
		}
	}
}

// deliverLater is Deliver in the background, once the gate, if any, is closed. It gives up if too many wait already.
func (s *Sandbox) deliverLater(channel string, body []byte, gate <-chan struct{}) {
	select {
	case s.echoes <- struct{}{}:
		s.spawn(func() {
			defer func() { <-s.echoes }()
			if s.released(gate) {
				_ = s.Deliver(s.ctx, channel, body) // fails only once the sandbox or the account is gone
			}
		})
	default:
	}
}

func (c *courier) attempt(ctx context.Context, body []byte, signature string) error {
	urls := c.urls()
	if len(urls) == 0 {
		return errors.New("there is no webhook URL")
	}
	url := urls[(c.turn.Add(1)-1)%uint64(len(urls))]
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Hub-Signature-256", signature)
	response, err := c.client.Do(request) //nolint:gosec // the URL comes from the program that runs the sandbox, never from a request
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body) // lets the connection be used again
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %d", url, response.StatusCode)
	}
	return nil
}

// webhookBody writes JSON in ASCII, as Meta does, which catches a receiver that
// checks the signature against a re-encoding in place of the raw bytes.
func webhookBody(entries ...object) ([]byte, error) {
	body, err := json.Marshal(object{"object": "instagram", "entry": entries})
	escaped := make([]byte, 0, len(body))
	for _, r := range string(body) {
		if r < utf8.RuneSelf {
			escaped = append(escaped, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped, err
}
