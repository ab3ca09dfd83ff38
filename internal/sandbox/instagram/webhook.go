package instagram

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/sandbox"
)

const webhookTimeout = 20 * time.Second

// Deliver signs a body as a channel's app, and posts it until a webhook answers 200.
func (s *Sandbox) Deliver(ctx context.Context, channel string, body []byte) error {
	return s.webhooks.Deliver(ctx, body, func() (string, error) {
		account, err := s.accountOf(channel)
		return sandbox.Sign(account.AppSecret, body), err
	})
}

// deliverLater is Deliver in the background, once the gate, if any, is closed. It gives up if too many wait already.
func (s *Sandbox) deliverLater(channel string, body []byte, gate <-chan struct{}) {
	select {
	case s.echoes <- struct{}{}:
		s.life.Go(func() {
			defer func() { <-s.echoes }()
			if s.life.Released(gate) {
				_ = s.Deliver(s.life.Context, channel, body) // fails only once the sandbox or the account is gone
			}
		})
	default:
	}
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
