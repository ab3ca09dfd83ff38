package alerts

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/pager"
)

// heartbeat tells a monitor elsewhere that all is well, so that silence tells it the rest.
type heartbeat struct {
	Watch
	last    time.Time
	failing bool
}

func (h *heartbeat) beat(ctx context.Context) {
	// Half a look early, since ticks are not exact.
	if h.HeartbeatURL == "" || h.Now().Sub(h.last) < beatLooks*h.Interval-h.Interval/2 {
		return
	}
	err := pager.Beat(ctx, h.HeartbeatURL)
	if err == nil {
		h.last = h.Now()
	} else if !h.failing && ctx.Err() == nil {
		h.Log.Warn("the heartbeat does not get through; check FLOWAI_HEARTBEAT_URL", zap.Error(err))
	}
	h.failing = err != nil
}
