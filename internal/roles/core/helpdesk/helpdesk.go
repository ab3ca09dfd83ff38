// Package helpdesk puts conversations in the hands of people: it keeps tickets,
// gives them out, and carries attendants' replies.
//
// SQL decides. Every change is one transaction, a [shift], which also leaves in
// the outbox what Redis must be told: a reply, a take-over, or the release of
// the conversation to its flow. A customer's messages come the other way, on
// stream:helpdesk, each with its session's turn.
package helpdesk

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow/hours"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// Catalog finds resources.
type Catalog interface {
	Channel(ctx context.Context, name string) (*resource.Channel, error)
	Queue(ctx context.Context, name string) (*resource.Queue, error)
	Queues() []*resource.Queue
	HoursOf(queue *resource.Queue) *hours.Hours
	Breaks() []*resource.Break
	Webhooks() []*resource.Webhook
}

// Bus reaches sessions.
type Bus interface {
	Peek(ctx context.Context, sessionID string) (topology.Mode, []byte, error)
	Emit(ctx context.Context, id string, in *choreo.Conversation, output choreo.Output) error
	TakeOver(ctx context.Context, id string, of choreo.Conversation, e event.Helpdesk) error
	Reclaim(ctx context.Context, id string, of choreo.Conversation, e event.Flow) error
}

// Consoles reaches the browsers that have the desk open.
type Consoles interface {
	Emit(ctx context.Context, rooms []string, event string, payload any) error
}

// Options are all required.
type Options struct {
	Store    *store.Store
	Catalog  Catalog
	Bus      Bus
	Consoles Consoles
	Log      *zap.Logger
	Now      func() time.Time
	// Summaries says that tickets are summarised. Without a DefaultModel, only those that an agent had a part in are.
	Summaries, DefaultModel bool
}

// Helpdesk is the feature. Any number of processes may run it.
type Helpdesk struct {
	Options
	// errands wakes the relay.
	errands chan struct{}
	started time.Time
}

// New returns a helpdesk, which needs its Worker and Run to be running.
func New(opts Options) *Helpdesk {
	return &Helpdesk{Options: opts, errands: make(chan struct{}, 1), started: opts.Now()}
}

// Worker consumes stream:helpdesk.
func (h *Helpdesk) Worker() choreo.Worker {
	return choreo.Consumer[event.Helpdesk]{Stream: topology.Helpdesk, Group: "core", Each: h.handle, Slots: 64}
}

// queue gives a ticket's queue. One that is not configured does nothing by itself.
func (h *Helpdesk) queue(name string) *resource.Queue {
	for _, queue := range h.Catalog.Queues() {
		if queue.Name == name {
			return queue
		}
	}
	return &resource.Queue{Name: name, Rule: resource.RuleManual}
}

// opensAt is now if the queue is open, or never will be.
func (h *Helpdesk) opensAt(queue *resource.Queue, now time.Time) time.Time {
	if calendar := h.Catalog.HoursOf(queue); calendar != nil && !calendar.Open(now) {
		if next, ever := calendar.NextOpen(now); ever {
			return next
		}
	}
	return now
}

func (h *Helpdesk) isOpen(queue *resource.Queue, now time.Time) bool {
	calendar := h.Catalog.HoursOf(queue)
	return calendar == nil || calendar.Open(now)
}
