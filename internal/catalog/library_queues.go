package catalog

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// deskTimeout is when a silent database counts as away.
const deskTimeout = 20 * time.Second

func (l library) queue(name string) (*resource.Queue, error) {
	queue, err := l.catalog.Queue(l.ctx, name)
	return queue, blameFlow(err)
}

func (l library) QueueOpen(name string, at time.Time) (bool, error) {
	queue, err := l.queue(name)
	if err != nil {
		return false, err
	}
	calendar := l.catalog.HoursOf(queue)
	return calendar == nil || calendar.Open(at), nil
}

func (l library) QueueOnline(name string) (names []string, err error) {
	queue, err := l.queue(name)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(l.ctx, deskTimeout)
	defer cancel()
	users, err := l.catalog.source.Attendants(ctx)
	for _, user := range users {
		if user.Presence == store.Online && queue.Has(user.Email) {
			names = append(names, user.Name)
		}
	}
	return names, err
}

func (l library) QueueWaiting(name string) (int, error) {
	if _, err := l.queue(name); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(l.ctx, deskTimeout)
	defer cancel()
	return l.catalog.source.WaitingIn(ctx, name)
}
