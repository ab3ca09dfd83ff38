package why

import (
	"context"
	"encoding/json"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
)

// deadLetters tells of the work on a message that was given up, and reports whether there was any.
func (s *story) deadLetters(ctx context.Context, m store.Message) (buried bool) {
	letters, err := s.Store.DeadLettersInLine(ctx, m.ID)
	s.found(err)
	for _, letter := range letters {
		if !s.concerns(letter, m) || !s.first(letter.ID) {
			continue
		}
		step := TimelineStep{Kind: kindDeadLetter, At: letter.CreatedAt, Cause: letter.Stream, Failed: true, ReplayedAt: letter.ReplayedAt}
		if s.mayRead(store.RoleAdmin, "dead-letters") {
			step.Ref, step.Detail = letter.ID, letter.Cause
		}
		s.add(step)
		buried = true
	}
	return buried
}

// concerns takes a letter of the message's line, which all that came in the same millisecond may share.
func (s *story) concerns(letter store.DeadLetter, m store.Message) bool {
	if letter.Fields["id"] == m.ID {
		return true
	}
	// Only a session's mail has that field.
	if m.Direction != store.In || letter.Fields["mail"] == "" || letter.Fields["key"] != topology.SessionID(s.chat.ChannelType, s.chat.ID) {
		return false
	}
	var mail struct{ Input *event.Input }
	return json.Unmarshal(letter.Payload, &mail) == nil && (mail.Input == nil || mail.Input.MessageID == m.ID)
}
