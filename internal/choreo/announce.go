package choreo

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Announce tells every process that watches topic that something has changed.
// Announcements are not stored: they only spare watchers a wait.
func (b *Bus) Announce(ctx context.Context, topic string) error {
	return b.redis.Publish(ctx, b.channel(topic), "").Err()
}

// Watch calls changed after each announcement on topic, and whenever one may
// have been missed: at the start and after a reconnect. It returns when ctx ends.
func (b *Bus) Watch(ctx context.Context, topic string, changed func()) {
	subscription := b.redis.Subscribe(ctx, b.channel(topic))
	events := subscription.ChannelWithSubscriptions(redis.WithChannelSize(1))
	defer context.AfterFunc(ctx, func() { _ = subscription.Close() })()
	for range events {
		changed()
	}
}

func (b *Bus) channel(topic string) string { return b.opts.Prefix + "announce:" + topic }
