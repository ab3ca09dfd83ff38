package choreo

import (
	"context"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo/event"
)

// Unhandled lists the ids of the customer's messages that wait for their turn
// in a session, or have it now. A handler that returns its error is waiting out an outage.
func (b *Bus) Unhandled(ctx context.Context, sessionID string) ([]string, error) {
	box, err := b.redis.LRange(ctx, b.opts.Prefix+"mailbox:"+sessionID, 0, -1).Result()
	if err != nil {
		return nil, interrupted{err}
	}
	var messageIDs []string
	for _, stored := range box {
		var mail wireMail
		var input event.Input
		if json.Unmarshal([]byte(stored), &mail) == nil && mail.Class == classInput && json.Unmarshal([]byte(mail.Payload), &input) == nil {
			messageIDs = append(messageIDs, input.MessageID)
		}
	}
	return messageIDs, nil
}
