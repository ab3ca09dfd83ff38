package gateway

import (
	"sync"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// shortestPause is how long, at least, a channel sends nothing after an alarm.
const shortestPause = 5 * time.Second

func (r *run) alert(alert event.Alert) choreo.Output {
	alert.Key, alert.Channel = "paused/"+r.d.Event.Channel, r.d.Event.Channel
	return choreo.To(topology.Notifications, alert.Key, event.Notification{Alert: &alert, At: r.Now().UTC()})
}

// activity tells when a channel's alert may need resolving. The message that
// raised it may have expired since, and its process may be gone. But to every
// process a pause looks like a silence, so the first send after any silence
// resolves the alert, and a busy channel pays nothing.
type activity struct {
	mu sync.Mutex
	// lastBegan is, by channel, when the latest send that Meta took was begun.
	lastBegan map[string]time.Time
}

// resumed notes a send that Meta took, and reports whether a pause could lie between it and the one before.
func (a *activity) resumed(channel string, began, now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.lastBegan == nil {
		a.lastBegan = map[string]time.Time{}
	}
	last := a.lastBegan[channel]
	if began.After(last) {
		a.lastBegan[channel] = began
	}
	return now.Sub(last) >= shortestPause
}
