package choreo

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	wakerBlock = 2 * time.Second
	// wakerBuffer is small because every group has a waker, and most are idle.
	wakerBuffer = 2 << 10
)

// waker tells an idle loop of new entries. A script cannot block, so it does,
// on a connection of its own. It only spares a wait: the loop also polls.
type waker struct {
	// Each vigil is answered on woken before the next is asked for.
	vigils chan vigil
	woken  chan awakening

	seat   *seat
	client *redis.Client
	cancel context.CancelFunc
	done   chan struct{}
}

// A vigil waits for an entry after the given one. If take wants any, that step is
// sent behind the wait. Redis then runs it as the entry arrives, and one sync to
// disk covers both: on a quiet system, that is a third of the time to a reply.
type vigil struct {
	after string
	take  stepRequest
}

// An awakening has the reply to a vigil's step, unless it had none or that failed.
type awakening struct{ reply *stepReply }

func newWaker(s *seat) *waker {
	dial := s.bus.dial
	dial.ReadBufferSize, dial.WriteBufferSize = wakerBuffer, wakerBuffer
	dial.PipelinePoolSize = -1 // or pipelines get a pool of their own, with large buffers
	dial.ReadTimeout = max(dial.ReadTimeout, clientTimeout) + wakerBlock
	ctx, cancel := context.WithCancel(context.Background())
	w := &waker{
		vigils: make(chan vigil, 1), woken: make(chan awakening, 1), done: make(chan struct{}),
		seat: s, client: redis.NewClient(&dial), cancel: cancel,
	}
	go w.run(ctx)
	return w
}

func (w *waker) run(ctx context.Context) {
	defer close(w.done)
	for {
		select {
		case <-ctx.Done():
			return
		case v := <-w.vigils:
			w.woken <- w.keep(ctx, v)
		}
	}
}

func (w *waker) keep(ctx context.Context, v vigil) awakening {
	pipe, bus := w.client.Pipeline(), w.seat.bus
	wait := pipe.XRead(ctx, &redis.XReadArgs{Streams: []string{bus.opts.Prefix + w.seat.group.Stream, v.after}, Count: 1, Block: wakerBlock})
	var step *redis.Cmd
	if v.take.Want > 0 {
		step = queueScript(ctx, pipe, bus.scripts.step, w.seat.encode(v.take))
	}
	_, _ = pipe.Exec(ctx) // each command has its own error
	if err := wait.Err(); err != nil && !errors.Is(err, redis.Nil) {
		sleep(ctx, reconnectDelay)
	} else if step != nil && step.Err() == nil {
		return awakening{new(w.seat.decode(ctx, v.take, step.Val()))}
	}
	return awakening{}
}

func (w *waker) stop() {
	w.cancel()
	_ = w.client.Close() // the only way to end a blocked read
	<-w.done
}
