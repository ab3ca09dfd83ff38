package sandbox

import (
	"context"
	"time"
)

const webhookTimeout = 10 * time.Second

// Post makes one attempt at a webhook and returns the HTTP status of the answer.
// An empty signature leaves the header out.
func (s *Sandbox) Post(ctx context.Context, url string, body []byte, signature string) (int, error) {
	return s.webhooks.Post(ctx, url, body, signature)
}

// deliver retries until a webhook answers 200.
func (s *Sandbox) deliver(ctx context.Context, channel string, body []byte) error {
	return s.webhooks.Deliver(ctx, body, func() (string, error) {
		number, err := s.numberOf(channel)
		return Sign(number.AppSecret, body), err
	})
}
