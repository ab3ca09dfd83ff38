package choreo

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	wakerBlock = 2 * time.Second
	// wakerBuffer is small because every group has a waker, which reads one entry at a time.
	wakerBuffer = 2 << 10
)

// waker tells an idle loop of new entries. A script cannot block, so it does,
// on a connection of its own. It only spares a wait: the loop also polls.
type waker struct {
	woken chan struct{}

	client *redis.Client
	after  chan string
	cancel context.CancelFunc
	done   chan struct{}
}

func newWaker(bus *Bus, stream string) *waker {
	dial := bus.dial
	dial.ReadBufferSize, dial.WriteBufferSize = wakerBuffer, wakerBuffer
	ctx, cancel := context.WithCancel(context.Background())
	w := &waker{
		woken: make(chan struct{}, 1), after: make(chan string, 1), done: make(chan struct{}),
		client: redis.NewClient(&dial), cancel: cancel,
	}
	go w.run(ctx, bus.opts.Prefix+stream)
	return w
}

// watch asks to be woken when there is an entry after the given one.
func (w *waker) watch(entry string) {
	select {
	case <-w.after:
	default:
	}
	w.after <- entry
}

func (w *waker) run(ctx context.Context, stream string) {
	defer close(w.done)
	for {
		select {
		case <-ctx.Done():
			return
		case entry := <-w.after:
			err := w.client.XRead(ctx, &redis.XReadArgs{Streams: []string{stream, entry}, Count: 1, Block: wakerBlock}).Err()
			if err != nil && !errors.Is(err, redis.Nil) {
				sleep(ctx, reconnectDelay)
			}
			select {
			case w.woken <- struct{}{}:
			default:
			}
		}
	}
}

func (w *waker) stop() {
	w.cancel()
	_ = w.client.Close() // the only way to end a blocked read
	<-w.done
}
