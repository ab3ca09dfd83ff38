package catalog

import (
	"context"

	"github.com/flowai/flowai/internal/flow/hours"
	"github.com/flowai/flowai/internal/resource"
)

// The caller must not change what these return.

// Queues lists the queues by name.
func (c *Catalog) Queues() []*resource.Queue { return c.current.Load().queues }

// Queue finds a queue by name.
func (c *Catalog) Queue(ctx context.Context, name string) (*resource.Queue, error) {
	return find(ctx, c, func(s *snapshot) (*resource.Queue, bool) {
		for _, queue := range s.queues {
			if queue.Name == name {
				return queue, true
			}
		}
		return nil, false
	})
}

// HoursOf returns a queue's opening hours, or nil if it is always open.
func (c *Catalog) HoursOf(queue *resource.Queue) *hours.Hours {
	compile := c.current.Load().hours[queue.Hours]
	if compile == nil {
		return nil
	}
	compiled, _ := compile() // they compiled when they were applied
	return compiled
}

// Breaks lists the breaks by name.
func (c *Catalog) Breaks() []*resource.Break { return c.current.Load().breaks }

// Webhooks lists the outgoing webhooks by name.
func (c *Catalog) Webhooks() []*resource.Webhook { return c.current.Load().webhooks }

// Webhook finds an outgoing webhook by name.
func (c *Catalog) Webhook(ctx context.Context, name string) (*resource.Webhook, error) {
	return find(ctx, c, func(s *snapshot) (*resource.Webhook, bool) {
		for _, webhook := range s.webhooks {
			if webhook.Name == name {
				return webhook, true
			}
		}
		return nil, false
	})
}
