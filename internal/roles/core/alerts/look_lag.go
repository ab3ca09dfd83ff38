package alerts

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
)

// lagWatch finds groups that fall behind. What waits on purpose, for a rate limit or a retry, is no lag.
type lagWatch struct {
	Watch
	// standstills has, for each group with work, the first look that saw it finish nothing more.
	standstills map[topology.Group]standstill
}

type standstill struct {
	since               time.Time
	handled, unfinished int64
}

func (w *lagWatch) look(ctx context.Context, open openAlerts) ([]store.Alert, error) {
	stats, err := w.Bus.Stats(ctx)
	if err != nil {
		return nil, err
	}
	return w.judge(stats, open), nil
}

func (w *lagWatch) judge(stats choreo.Stats, open openAlerts) (troubles []store.Alert) {
	standstills := map[topology.Group]standstill{}
	for _, g := range stats.Groups {
		if g.Foreign || g.Unfinished() == 0 {
			continue
		}
		still, known := w.standstills[g.Group]
		if !known || still.handled != g.Handled {
			still = standstill{stats.At, g.Handled, g.Unfinished()}
		}
		standstills[g.Group] = still

		key, limit, behind := kindLag+"/"+strings.TrimPrefix(g.Stream, "stream:")+"/"+g.Name, w.Lag, g.Delay
		_, isOpen := open[key]
		if isOpen {
			limit /= 2
		}
		// An outage of Meta or of a bucket parks all the work, which then piles up without a delay.
		if (isOpen || g.Unfinished() > still.unfinished) && !pileIsExplained(g, open) {
			behind = max(behind, stats.At.Sub(still.since))
		}
		if _, roleAbsent := open[kindRole+"/"+g.Role]; behind >= limit && !roleAbsent {
			troubles = append(troubles, lagging(key, g, behind))
		}
	}
	w.standstills = standstills
	return troubles
}

// pileIsExplained keeps one cause from raising two alerts.
func pileIsExplained(g choreo.GroupStats, open openAlerts) bool {
	for key := range open {
		switch kind, _ := split(key); {
		case kind == "webhook" && g.Stream == string(topology.Notifications),
			kind == "paused" && g.Name == "send",
			kind == "comments" && g.Stream == string(topology.IGComments):
			return true
		}
	}
	return false
}

func lagging(key string, g choreo.GroupStats, behind time.Duration) store.Alert {
	behind = behind.Round(time.Second)
	return store.Alert{
		Key: key,
		Params: map[string]string{
			"role": g.Role, "count": strconv.FormatInt(g.Unfinished(), 10), "seconds": strconv.Itoa(int(behind.Seconds())),
		},
		Message: fmt.Sprintf("The group %s of %s is %s behind; unfinished entries: %d. See in the log of the role %s what it waits for, or run more of it.",
			g.Name, g.Stream, behind, g.Unfinished(), g.Role),
	}
}
