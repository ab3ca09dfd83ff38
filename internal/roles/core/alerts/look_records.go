package alerts

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/flowai/flowai/internal/store"
)

// A tool fails from when toolFailures of its latest toolRuns did, until its latest toolRecovery did not.
const (
	toolRuns, toolFailures, toolRecovery = 10, 5, 3
	// toolMemory also ends the alert of a tool that is no longer called.
	toolMemory = 24 * time.Hour
)

// Neither lookout quotes an error: that may hold a customer's data, which no erasure could get back from a mailbox.

func (w Watch) failingTools(ctx context.Context, open openAlerts) (troubles []store.Alert, _ error) {
	byTool, err := w.Store.LatestToolOutcomes(ctx, w.Now().Add(-toolMemory), toolRuns)
	for name, runs := range byTool {
		key := kindTool + "/" + name
		if !slices.ContainsFunc(runs[:min(len(runs), toolRecovery)], blamesTool) {
			continue
		}
		failures := slices.DeleteFunc(slices.Clone(runs), func(run store.ToolOutcome) bool { return !blamesTool(run) })
		if _, isOpen := open[key]; len(failures) < toolFailures && !isOpen {
			continue
		}
		params := map[string]string{"failed": strconv.Itoa(len(failures)), "runs": strconv.Itoa(len(runs)), paramLatest: latest(failures[0].CreatedAt)}
		how := "got no answer"
		if status := failures[0].Status; status != 0 {
			params["status"], how = strconv.Itoa(status), fmt.Sprintf("was answered with HTTP %d", status)
		}
		troubles = append(troubles, store.Alert{Key: key, Params: params, Message: fmt.Sprintf(
			"The tool %s has failed in %d of its latest %d calls, and the last of those %s. Check the system that it calls, and its credentials.", name, len(failures), len(runs), how)})
	}
	return troubles, err
}

// blamesTool leaves out answers such as 404, which tell of what one customer asked for.
func blamesTool(run store.ToolOutcome) bool {
	switch run.Status {
	case 0, http.StatusUnauthorized, http.StatusForbidden, http.StatusRequestTimeout, http.StatusTooManyRequests:
		return run.Failed
	}
	return run.Failed && run.Status >= http.StatusInternalServerError
}

func (w Watch) deadLetters(ctx context.Context, _ openAlerts) ([]store.Alert, error) {
	count, newest, err := w.Store.OpenDeadLetters(ctx)
	if count == 0 {
		return nil, err
	}
	return []store.Alert{{
		Key: kindDeadLetters, Params: map[string]string{"count": strconv.FormatInt(count, 10), paramLatest: latest(newest)},
		Message: fmt.Sprintf("Work was given up, and a customer may be without an answer; dead letters: %d. Read each one's cause, then replay or discard it, in the console or with `flowai dead`.", count),
	}}, err
}

// spentBudgets keeps the alerts of today's limits on the cost of models, so that those of earlier days end.
func (w Watch) spentBudgets(_ context.Context, open openAlerts) (troubles []store.Alert, _ error) {
	today := w.Now().UTC().Truncate(24 * time.Hour)
	for key, alert := range open {
		if kind, _ := split(key); kind == kindBudget && !alert.RaisedAt.Before(today) {
			troubles = append(troubles, alert)
		}
	}
	return troubles, nil
}
