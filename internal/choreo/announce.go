package choreo

import "context"

// Announce tells every process that watches topic that something has changed.
// Announcements are not stored: they only spare watchers a wait.
func (b *Bus) Announce(ctx context.Context, topic string) error {
	return b.redis.Publish(ctx, b.channel(topic), "").Err()
}

// Watch calls changed after each announcement on topic, and whenever one may
// have been missed: at the start and after a reconnect. It returns when ctx ends.
func (b *Bus) Watch(ctx context.Context, topic string, changed func()) {
	b.listen(ctx, b.channel(topic), changed, func(string) { changed() })
}

func (b *Bus) channel(topic string) string { return b.opts.Prefix + "announce:" + topic }
