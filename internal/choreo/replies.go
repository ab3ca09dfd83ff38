package choreo

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
)

// briefSession is the life of a session that has only numbered a message: time for SQL
// to learn that number. A campaign would otherwise fill Redis with the silent majority.
const briefSession = 10 * time.Minute

// Addressed is a message to the customer of a conversation.
type Addressed struct {
	// ID becomes the message's.
	ID      string
	To      Conversation
	Message event.Outgoing
}

type wireReply struct {
	Conversation *wireConversation `json:"conversation"`
	Entry        wireOutput        `json:"entry"`
}

// EmitReplies is Emit for many messages, all or none, in one round trip. The id names them together, and works as in Post.
func (b *Bus) EmitReplies(ctx context.Context, id string, messages []Addressed) (err error) {
	if len(messages) == 0 {
		return nil
	}
	replies := make([]wireReply, len(messages))
	for i, m := range messages {
		if replies[i].Conversation, err = m.To.encode(); err != nil {
			return err
		}
		if replies[i].Entry, err = Reply(m.To.SessionID, m.Message).encode(m.ID); err != nil {
			return err
		}
		replies[i].Entry.Trace = b.trace(ctx)
	}
	return b.intervene(ctx, id, intervention{Replies: replies, Briefly: briefSession.Milliseconds()})
}
