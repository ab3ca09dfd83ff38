// Package orchestrator keeps the record of conversations. It stores each
// message once, posts customers' messages to their sessions, and applies statuses.
package orchestrator

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

const (
	// sqlTimeout is when a silent database counts as away.
	sqlTimeout = 20 * time.Second
	// Nobody waits for these two. Statuses linger longer, so that their message
	// is usually stored first, and all of its statuses take one write.
	persistLinger = 50 * time.Millisecond
	statusLinger  = 250 * time.Millisecond
)

// Store is the record.
type Store interface {
	Receive(ctx context.Context, arrivals []store.Arrival) ([]store.Receipt, error)
	SaveOutbound(ctx context.Context, messages []store.Message) error
	Advance(ctx context.Context, news []store.Progress) ([]bool, error)
	ErasedMessages(ctx context.Context, messageIDs []string) ([]string, error)
	StateOf(ticketID string, snapshot []byte) ([]byte, error)
	ChatWith(ctx context.Context, to store.Sender) (string, error)
	HasSent(ctx context.Context, channel, providerID string) (bool, error)
	Settled(ctx context.Context, chatID string, lastSeq int64) (bool, error)
	Doubted(ctx context.Context, chatID string, madeBy, unsettledUntil time.Time) ([]string, error)
}

// Sessions reaches conversations outside their turn.
type Sessions interface {
	LastSeq(ctx context.Context, sessionID string) (int64, error)
	Post(ctx context.Context, id string, to choreo.Conversation, mail *choreo.Mail) error
	TakeOver(ctx context.Context, id string, of choreo.Conversation, e event.Helpdesk) error
}

// Channels finds the channel that a message came to.
type Channels interface {
	ChannelByAccount(ctx context.Context, channelType, account string) (*resource.Channel, error)
	Channels() []*resource.Channel
}

// Orchestrator is the role.
type Orchestrator struct {
	Store    Store
	Channels Channels
	Sessions Sessions
	Herald   herald.Herald
	Now      func() time.Time
}

// Workers returns its consumers.
func (o Orchestrator) Workers() []choreo.Worker {
	workers := []choreo.Worker{
		choreo.Consumer[event.Incoming]{Stream: topology.Incoming, Group: "orchestrator", Batch: o.receive, Timeout: sqlTimeout},
		choreo.Consumer[event.Status]{Stream: topology.Status, Group: "status", Batch: o.advance, Timeout: sqlTimeout, Linger: statusLinger, Slots: 2048},
	}
	for _, stream := range []topology.Stream[event.Outgoing]{topology.OutgoingMeta, topology.OutgoingChat, topology.OutgoingIG} {
		workers = append(workers, choreo.Consumer[event.Outgoing]{Stream: stream, Group: "persist", Batch: o.persist, Timeout: sqlTimeout, Linger: persistLinger})
	}
	return workers
}
