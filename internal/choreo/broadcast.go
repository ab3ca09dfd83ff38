package choreo

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// A listener pings this often, so a longer silence means that its connection is dead.
	listenerPing    = 3 * time.Second
	listenerSilence = 10 * time.Second
)

// Broadcast passes a payload to every process that listens on topic now. It is
// not stored. A handler that returns its error is waiting out an outage.
func (b *Bus) Broadcast(ctx context.Context, topic string, payload []byte) error {
	if err := b.redis.Publish(ctx, b.broadcastChannel(topic), payload).Err(); err != nil {
		return interrupted{err}
	}
	return nil
}

// Listen calls heard with each broadcast on topic, in order, until ctx ends. It
// calls subscribed whenever it will hear all that follows but may have missed
// some before: at the start, and after its connection was lost. It drops nothing
// by itself; if heard is too slow, Redis ends the connection.
func (b *Bus) Listen(ctx context.Context, topic string, subscribed func(), heard func(payload string)) {
	b.listen(ctx, b.broadcastChannel(topic), subscribed, heard)
}

func (b *Bus) listen(ctx context.Context, channel string, subscribed func(), heard func(string)) {
	for {
		b.listenUntilLost(ctx, channel, subscribed, heard)
		if !sleep(ctx, reconnectDelay) {
			return
		}
	}
}

func (b *Bus) listenUntilLost(ctx context.Context, channel string, subscribed func(), heard func(string)) {
	var pinger sync.WaitGroup
	defer pinger.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	subscription := b.redis.Subscribe(ctx, channel)
	pinger.Go(func() {
		defer subscription.Close()
		for sleep(ctx, listenerPing) {
			if subscription.Ping(ctx) != nil {
				return
			}
		}
	})
	for {
		received, err := subscription.ReceiveTimeout(ctx, listenerSilence)
		if err != nil {
			return
		}
		switch received := received.(type) {
		case *redis.Subscription:
			subscribed()
		case *redis.Message:
			heard(received.Payload)
		}
	}
}

func (b *Bus) broadcastChannel(topic string) string { return b.opts.Prefix + "broadcast:" + topic }
