package flow

import (
	"cmp"
	"errors"
	"time"

	"github.com/flowai/flowai/internal/flow/hours"
)

var errNotTime = errors.New("the value is not a time such as 2027-03-09 or 2027-03-09T10:00:00-03:00")

func parseTime(value any, zone *time.Location) (time.Time, error) {
	text, _ := value.(string)
	if t, err := time.Parse(time.DateOnly, text); err == nil {
		start := time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, zone)
		if start.Day() != t.Day() { // summer time began at that midnight
			start = start.Add(time.Hour)
		}
		return start, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04"} {
		if t, err := time.ParseInLocation(layout, text, zone); err == nil {
			return t.In(zone), nil
		}
	}
	return time.Time{}, errNotTime
}

// time gives now for an argument left out.
func (a *arguments) time(i int) time.Time {
	if i >= len(a.values) {
		return a.r.now()
	}
	t, err := parseTime(a.values[i], a.r.top().flow.zone)
	a.fail(err)
	return t
}

func calendarDate(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

func dayNumber(t time.Time) int { return int(calendarDate(t).Unix() / int64(day/time.Second)) }

func callFormatDate(a *arguments) any {
	text, err := a.r.top().flow.locale.Date(a.time(0), cmp.Or(a.text(1), "short"))
	if err != nil {
		a.fail(errors.New("the style is short, long, weekday, time or datetime"))
	}
	return text
}

// callAddTime gives a date for a date and whole days.
func callAddTime(a *arguments) any {
	t := a.time(0)
	days, rest, err := parseSpan(a.text(1))
	a.fail(err)
	if rest == 0 && len(a.text(0)) == len(time.DateOnly) {
		return calendarDate(t).AddDate(0, 0, days).Format(time.DateOnly)
	}
	return t.AddDate(0, 0, days).Add(rest).Format(time.RFC3339)
}

func (a *arguments) hours() *hours.Hours {
	h, err := a.r.env.Library.Hours(a.text(0))
	if err != nil {
		a.fail(a.r.fromLibrary("Hours resource", a.text(0), err))
		return nil
	}
	return h
}

func callIsOpen(a *arguments) any {
	h := a.hours()
	return h != nil && h.Open(a.time(1))
}

func callNextOpen(a *arguments) any {
	if h := a.hours(); h != nil {
		if t, ever := h.NextOpen(a.time(1)); ever {
			return t.In(a.r.top().flow.zone).Format(time.RFC3339)
		}
	}
	return nil
}
