package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/resource"
)

// news is an event, made ready to leave.
type news struct {
	// early means that it cannot leave yet, and nothing else is set.
	early bool
	// void means that what it was about has been erased.
	void bool
	id   string
	data any
	// queues are those in which it was said or done.
	queues []string
}

func (w *Webhooks) newsOf(ctx context.Context, d Delivery) (news, error) {
	if strings.HasPrefix(d.Event.Happening.Type, "message.") {
		return w.aboutMessage(ctx, d.Event.Happening)
	}
	if strings.HasPrefix(d.Event.Happening.Type, resource.EventNotice) {
		return w.aboutNotice(ctx, d.Event.Happening)
	}
	return aboutTicket(d)
}

func aboutTicket(d Delivery) (news, error) {
	var data struct {
		Ticket map[string]json.RawMessage `json:"ticket"`
		Event  json.RawMessage            `json:"event"`
	}
	var queue string
	err := json.Unmarshal(d.Event.Happening.Data, &data)
	if err == nil {
		err = json.Unmarshal(data.Ticket["queue"], &queue)
	}
	// The last message may not have been masked yet, or may be from the queue that the ticket has just left.
	delete(data.Ticket, "preview")
	return news{id: d.ID, data: data, queues: []string{queue}}, choreo.Permanent(err)
}

// mayHear reports whether a webhook has asked for each restricted one among the queues.
func (w *Webhooks) mayHear(ctx context.Context, webhook *resource.Webhook, queues []string) (bool, error) {
	for _, name := range queues {
		if name == "" || slices.Contains(webhook.RestrictedQueues, name) {
			continue
		}
		switch queue, err := w.Catalog.Queue(ctx, name); {
		case errors.Is(err, catalog.ErrUnknown):
		case err != nil:
			return false, err
		case queue.Restricted:
			return false, nil
		}
	}
	return true, nil
}
