package reports

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

const defaultDays = 30

// Range is the days that a report is asked for.
type Range struct {
	From     string `query:"from" doc:"The first day, as 2027-03-09. By default, the one that makes 30 days."`
	To       string `query:"to" doc:"The last day. By default, today."`
	Timezone string `query:"timezone" maxLength:"100" doc:"An IANA name. By default, the business's."`
	Step     string `query:"step" enum:"hour,day,week,month" default:"day" doc:"The length of each period."`
}

func (q Range) days() Range { return q }

// Coverage says what a report covers.
type Coverage struct {
	From     string   `json:"from" format:"date"`
	To       string   `json:"to" format:"date"`
	Timezone string   `json:"timezone"`
	Step     string   `json:"step" enum:"hour,day,week,month"`
	Periods  []string `json:"periods" doc:"The first day of each, or the local time of an hour."`
	Backlog  int64    `json:"backlog" doc:"About how many stored rows have still to be counted. Unless it is 0, the figures may fall short: ask again."`
}

// Series is a count for each period.
type Series struct {
	Total  int64   `json:"total"`
	Counts []int64 `json:"counts"`
}

func (s *Series) add(period int, n int64) {
	s.Total += n
	s.Counts[period] += n
}

// A scope is a Range that has been checked, and what its caller may read.
type scope struct {
	Coverage
	calendar report.Calendar
	zone     *time.Location
	sight    store.Sight
	// whole asks for every row, where a page gets only the largest.
	whole bool
}

func (s scope) series() Series { return Series{Counts: make([]int64, len(s.Periods))} }

func (s scope) filename(name string) string { return name + "-" + s.From + "-" + s.To + ".csv" }

// largest cuts sorted rows down to what a page shows, and says how many it left out.
func largest[T any](s scope, rows []T, limit int) (kept []T, omitted int) {
	if s.whole || len(rows) <= limit {
		return rows, 0
	}
	return rows[:limit], len(rows) - limit
}

// open checks a range, and counts what it can of the backlog.
func (r Reports) open(ctx context.Context, q Range, patience time.Duration) (scope, error) {
	s, err := r.scopeOf(q)
	if err != nil {
		return s, rest.Refuse(http.StatusUnprocessableEntity, "bad-range", err.Error())
	}
	s.sight = rest.CallerOf(ctx).Sight
	s.Backlog, err = r.Store.CountBacklog(ctx, time.After(patience))
	return s, err
}

// openDownload refuses to give figures that fall short, since a file could not say so.
func (r Reports) openDownload(ctx context.Context, q Range) (scope, error) {
	s, err := r.open(ctx, q, downloadPatience)
	if s.whole = true; err == nil && s.Backlog > 0 {
		err = rest.Refuse(http.StatusServiceUnavailable, "still-counting", fmt.Sprintf("about %d stored rows have still to be counted; try again in a minute", s.Backlog))
	}
	return s, err
}

func (r Reports) scopeOf(q Range) (s scope, err error) {
	if s.zone, err = report.Zone(cmp.Or(q.Timezone, r.Timezone)); err != nil {
		return s, err
	}
	last, err := dateOr(q.To, report.DateOf(r.Now(), s.zone))
	if err != nil {
		return s, err
	}
	first, err := dateOr(q.From, last.AddDate(0, 0, 1-defaultDays))
	if err != nil {
		return s, err
	}
	s.calendar, err = report.NewCalendar(first, last, s.zone, q.Step)
	s.Coverage = Coverage{From: first.Format(time.DateOnly), To: last.Format(time.DateOnly), Timezone: s.zone.String(), Step: q.Step, Periods: s.calendar.Periods}
	return s, err
}

func dateOr(text string, otherwise time.Time) (time.Time, error) {
	if text == "" {
		return otherwise, nil
	}
	date, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return date, fmt.Errorf("%.40q is not a day: write it like 2027-03-09", text)
	}
	return date, nil
}
