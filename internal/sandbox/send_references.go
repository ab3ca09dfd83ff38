package sandbox

import (
	"slices"
	"time"
)

// checkReferences refuses a file, or a message to quote or react to, that Meta would not know.
func (s *Sandbox) checkReferences(number Number, c *conversation, message Message, now time.Time) *refusal {
	if media := message.Media; media != nil && media.ID != "" {
		file, known := s.files.usable(number, media.ID, now)
		if !known {
			return refuse(codeInvalidValue, "this number has no file with the id %q", media.ID)
		}
		// Any file may go as a document.
		if media.Kind != file.Kind && media.Kind != "document" {
			return refuse(codeMediaUpload, "a file of the type %s cannot be sent as %s", file.MimeType, media.Kind)
		}
	}
	if message.Quote != "" && !s.history.holds(number, c, message.Quote) {
		return refuse(codeInvalidValue, "the conversation has no message with the id %q", message.Quote)
	}
	return nil
}

// holds reports whether either side of a conversation sent the message.
func (h *history) holds(number Number, c *conversation, messageID string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.written[writing{number.PhoneNumberID, messageID}] == c ||
		slices.ContainsFunc(c.messages, func(m Message) bool { return m.ID == messageID })
}
