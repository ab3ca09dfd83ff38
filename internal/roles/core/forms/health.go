package forms

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
)

// judgeHealth raises or ends an alert, unless Meta has said something later on the same subject.
func (f Forms) judgeHealth(ctx context.Context, d delivery) (choreo.Outcome, error) {
	e := d.Event
	var news struct {
		Message    string
		NewStatus  string `json:"new_status"`
		AlertState string `json:"alert_state"`
	}
	if err := json.Unmarshal(e.Data, &news); err != nil {
		return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("unreadable health event: %w", err))
	}
	if news.NewStatus == "" && news.AlertState == "" {
		return choreo.Outcome{}, nil
	}
	latest, err := f.newest(ctx, d, store.FormLogQuery{Kind: event.FormHealth, FlowID: e.FlowID, Action: e.Action})
	if err != nil || latest.CreatedAt.After(e.At) {
		return choreo.Outcome{}, err
	}
	alert := event.Alert{Key: "form/" + e.FlowID + "/" + e.Action, Channel: e.Channel}
	switch {
	case news.NewStatus == "THROTTLED", news.NewStatus == "BLOCKED":
		alert.Message = fmt.Sprintf("WhatsApp Flow %s is %s until its endpoint recovers. %s", e.FlowID, news.NewStatus, news.Message)
	case news.AlertState == "ACTIVATED":
		alert.Message = fmt.Sprintf("WhatsApp Flow %s passed Meta's threshold for %s, and may be throttled. %s", e.FlowID, e.Action, news.Message)
	default:
		alert.Resolved = true
	}
	return choreo.Outcome{Emit: []choreo.Output{choreo.To(topology.Notifications, alert.Key, event.Notification{Alert: &alert, At: f.Now().UTC()})}}, nil
}
