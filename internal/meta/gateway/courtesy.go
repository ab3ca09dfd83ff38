package gateway

import (
	"context"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/telemetry"
)

// courtesyTimeout bounds how long a read receipt or a typing indicator can delay its message.
const courtesyTimeout = 2 * time.Second

// pause shows the courtesies that are asked for, and returns how long to hold the message. It does so once.
func (r *run) pause(ctx context.Context, channel *resource.Channel) time.Duration {
	out := r.d.Event
	if r.tries.Paused || out.Content.PauseMS <= 0 && !out.Content.Typing && !channel.ReadReceipts {
		return 0
	}
	r.tries.Paused = true
	unread := channel.ReadReceipts && (out.InReplyTo == "" || r.receipts.first(receipt{channel.Name, out.InReplyTo}))
	if unread || out.Content.Typing {
		ctx, cancel := context.WithTimeout(ctx, courtesyTimeout)
		defer cancel()
		if err := r.Provider.Acknowledge(ctx, channel, out, out.Content.Typing); err != nil {
			r.Log.Info("the read receipt or typing indicator was not shown", telemetry.IDs(ctx), zap.String("channel", channel.Name), zap.Error(err))
		}
	}
	return time.Duration(min(out.Content.PauseMS, message.Window.Milliseconds())) * time.Millisecond
}

// receiptsKept is how many of the latest receipts are remembered, at least.
const receiptsKept = 4096

type receipt struct{ channel, providerID string }

// receipts are the messages that this process has lately marked as read. A
// repeat by another process is harmless, and not worth a call to Redis.
type receipts struct {
	mu           sync.Mutex
	newer, older map[receipt]bool
}

// first notes a receipt, and reports whether it is new.
func (r *receipts) first(one receipt) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.newer[one] || r.older[one] {
		return false
	}
	if r.newer == nil || len(r.newer) == receiptsKept {
		r.newer, r.older = map[receipt]bool{}, r.newer
	}
	r.newer[one] = true
	return true
}
