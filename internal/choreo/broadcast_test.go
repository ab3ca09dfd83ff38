package choreo

import (
	"context"
	"testing"

	"github.com/flowai/flowai/internal/testserver"
)

const subscribedMark = "(subscribed)"

func (w *world) listenTo(topic string) <-chan string {
	bus, heard := w.replica(), make(chan string, 100)
	w.background(func(ctx context.Context) {
		bus.Listen(ctx, topic, func() { heard <- subscribedMark }, func(payload string) { heard <- payload })
	})
	equal(w.t, "the first call", <-heard, subscribedMark)
	return heard
}

func TestBroadcastsReachTheListenersOfTheirTopicInOrder(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		one, two, other := w.listenTo("chat"), w.listenTo("chat"), w.listenTo("desk")
		must(t, w.bus.Broadcast(t.Context(), "chat", []byte("olá 👋")))
		must(t, w.bus.Broadcast(t.Context(), "chat", []byte("second")))
		must(t, w.bus.Broadcast(t.Context(), "desk", []byte("third")))
		equal(t, "what was heard", []string{<-one, <-one, <-two, <-two, <-other}, []string{"olá 👋", "second", "olá 👋", "second", "third"})
	})
}

func TestAListenerIsToldThatItMayHaveMissedBroadcasts(t *testing.T) {
	t.Parallel()
	server := testserver.StartRedis(t)
	onRedis, memory := newWorld(t, onServer(server.URL())), newWorld(t, inMemory)
	for w, outage := range map[*world]struct{ begin, end func() }{
		onRedis: {server.Kill, server.Start},
		memory:  {memory.memory.Close, func() { must(t, memory.memory.Restart()) }},
	} {
		heard := w.listenTo("chat")
		outage.begin()
		equal(t, "a failed broadcast is an outage", isOutage(w.bus.Broadcast(t.Context(), "chat", []byte("lost"))), true)
		outage.end()
		equal(t, "the call after the outage", <-heard, subscribedMark)
		w.eventually("a broadcast", func() bool { return w.bus.Broadcast(t.Context(), "chat", []byte("back")) == nil })
		equal(t, "the next call", <-heard, "back")
	}
}
