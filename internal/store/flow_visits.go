package store

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/message"
)

const visitKey = "chat_id, conversation_id, flow"

// Visit is a session that came into a flow.
type Visit struct {
	ConversationID, ChatID string
	Channel, ChannelType   string
	ContactName            string
	// LastInboundAt is the chat's.
	CreatedAt, LastInboundAt time.Time
}

// Visits lists the latest sessions to come into a flow, newest first.
func (s *Store) Visits(ctx context.Context, flow string, limit int) (visits []Visit, err error) {
	err = s.reads.WithContext(ctx).Raw(`
		SELECT v.conversation_id, v.chat_id, v.created_at, chats.channel, chats.channel_type, chats.last_inbound_at, contacts.name AS contact_name
		FROM (SELECT * FROM flow_visits WHERE flow = ? ORDER BY created_at DESC LIMIT ?) AS v
		JOIN chats ON chats.id = v.chat_id JOIN contacts ON contacts.id = chats.contact_id
		ORDER BY v.created_at DESC, v.conversation_id`, message.Clean(flow), limit).Scan(&visits).Error
	return visits, classify(err)
}

// TapedTurn is a turn's record, with the customer's message that began it, if one did.
type TapedTurn struct {
	ID, ConversationID, Kind string
	Number                   int
	Trace, Tape, Error       string
	CreatedAt                time.Time
	// Content is the message as it came. It is empty if the message is gone, and {} if it was masked or revoked.
	MessageID, Content, FileID string
	RevokedAt                  time.Time
}

// TapedTurns lists the first turns of each of some sessions, up to a number, in order within each.
func (s *Store) TapedTurns(ctx context.Context, visits []Visit, upTo int) (turns []TapedTurn, err error) {
	chats, conversations := make([]string, len(visits)), make([]string, len(visits))
	for i, v := range visits {
		chats[i], conversations[i] = v.ChatID, v.ConversationID
	}
	err = s.reads.WithContext(ctx).Raw(`
		SELECT t.id, t.conversation_id, t.kind, t.number, t.trace, t.tape, t.error, t.created_at, t.message_id, m.content, m.file_id, m.revoked_at
		FROM flow_turns AS t LEFT JOIN messages AS m ON m.id = t.message_id
		WHERE t.chat_id IN ? AND t.conversation_id IN ? AND t.number <= ?
		ORDER BY t.number`, chats, conversations, upTo).Scan(&turns).Error
	return turns, classify(err)
}
