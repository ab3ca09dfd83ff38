package doctor

import (
	"context"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/pager"
)

// maxAlerts keeps the other findings in sight.
const maxAlerts = 10

func (e *exam) checkDeadLetters(ctx context.Context) Report {
	count, newest, err := e.database.store.OpenDeadLetters(ctx)
	if err != nil {
		return unanswered(err)
	}
	if count == 0 {
		return say(OK, "none waits")
	}
	return say(Warning, "work was given up; dead letters: %d, the newest %s old", count, e.age(newest)).remedy("Read each one's cause, then replay or discard it, with `flowai dead`.")
}

func (e *exam) checkBackup(ctx context.Context) Report {
	const remedy = "Run `flowai backup`, and put it on a schedule: see docs/backup.md."
	// A backup may be late once, and is expected no more often than daily.
	staleBackup := 2 * max(e.Config.Backup.Schedule.Every, 24*time.Hour)
	switch last, err := e.database.store.LastBackup(ctx); {
	case err != nil:
		return unanswered(err)
	case last.IsZero():
		return say(Warning, "flowai has made no backup of this database").remedy(remedy)
	case e.age(last) > staleBackup:
		return say(Warning, "the latest backup is %s old", e.age(last)).remedy(remedy)
	default:
		return say(OK, "the latest backup is %s old", e.age(last))
	}
}

func (e *exam) checkAlerts(ctx context.Context) (report Report) {
	alerts, err := e.database.store.OpenAlerts(ctx)
	if err != nil {
		return unanswered(err)
	}
	for _, a := range alerts[:min(len(alerts), maxAlerts)] {
		report = append(report, say(Warning, "%s has been open for %s", a.Key, e.age(a.RaisedAt)).remedy("%s", a.Message)...)
	}
	if more := len(alerts) - maxAlerts; more > 0 {
		report = append(report, say(Warning, "older alerts are open too: %d", more).remedy("Read them in the console.")...)
	}
	return report.orElse("none is open")
}

// checkDelivery sends nothing. `flowai alerts test` does.
func (e *exam) checkDelivery(context.Context) (report Report) {
	var names []string
	for _, destination := range e.Config.Alerts.Destinations() {
		names = append(names, destination.Name)
	}
	if len(names) == 0 {
		report = say(Warning, "alerts show only in the console").remedy("Set %s. Then try it with `flowai alerts test`.", pager.SettingsToSet)
	}
	if e.Config.Alerts.HeartbeatURL == "" {
		report = append(report, say(Warning, "there is no heartbeat, so nobody would hear of a dead machine").remedy("Set FLOWAI_HEARTBEAT_URL to a monitor elsewhere: see docs/alerts.md.")...)
	}
	return report.orElse("alerts go by %s, and there is a heartbeat; `flowai alerts test` tries the way", strings.Join(names, " and "))
}

func (e *exam) age(of time.Time) time.Duration { return max(e.Now().Sub(of), 0).Round(time.Second) }
