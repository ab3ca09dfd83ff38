package flowtest

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/flow"
)

// QueueStub is how a queue stands. Without one, it keeps its hours and is empty.
type QueueStub struct {
	Open    *bool    `json:"open,omitempty"`
	Online  []string `json:"online,omitempty"`
	Waiting int      `json:"waiting,omitempty"`
}

func (c *conversation) addQueueStubs(stubs map[string]QueueStub) error {
	for _, name := range slices.Sorted(maps.Keys(stubs)) {
		if c.Queues[name] == nil {
			return misfit{"queues", fmt.Errorf("there is no queue %q", name)}
		}
		c.queueStubs[name] = stubs[name]
	}
	return nil
}

func (c *conversation) queueStub(name string) (QueueStub, error) {
	if c.Queues[name] == nil {
		return QueueStub{}, fmt.Errorf("queue %q: %w", name, flow.ErrMissing)
	}
	return c.queueStubs[name], nil
}

// QueueOpen implements [flow.Library].
func (c *conversation) QueueOpen(name string, at time.Time) (bool, error) {
	stub, err := c.queueStub(name)
	if err != nil {
		return false, err
	}
	if stub.Open != nil {
		return *stub.Open, nil
	}
	calendar := c.Calendars[c.Queues[name].Hours]
	return calendar == nil || calendar.Open(at), nil
}

// QueueOnline implements [flow.Library].
func (c *conversation) QueueOnline(name string) ([]string, error) {
	stub, err := c.queueStub(name)
	return stub.Online, err
}

// QueueWaiting implements [flow.Library].
func (c *conversation) QueueWaiting(name string) (int, error) {
	stub, err := c.queueStub(name)
	return stub.Waiting, err
}
