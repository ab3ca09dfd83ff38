package metaapi

import (
	"sync"
	"time"

	"github.com/flowai/flowai/internal/meta"
)

// lateRefusalLife is for how long a failed status says anything about the present. Meta repeats webhooks for days.
const lateRefusalLife = time.Minute

// lateRefusals carries an error that concerns a whole number from a failed
// status to the sender. The number's next send in this process is treated as
// refused with it, which pauses the number for every process.
type lateRefusals struct{ byChannel sync.Map }

type lateRefusal struct {
	refusal *meta.Refusal
	at      time.Time
}

func (l *lateRefusals) note(channel string, refusal *meta.Refusal, at time.Time) {
	l.byChannel.Store(channel, lateRefusal{refusal, at})
}

// take returns a channel's refusal, once.
func (l *lateRefusals) take(channel string, now time.Time) error {
	stored, _ := l.byChannel.LoadAndDelete(channel)
	if late, found := stored.(lateRefusal); found && now.Sub(late.at) < lateRefusalLife {
		return late.refusal
	}
	return nil
}
