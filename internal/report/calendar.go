// Package report holds the definitions behind reports: what a day, a conversation,
// a drop-off and a response time are. It does no I/O.
//
// Times and durations are in milliseconds, and times count from 1970.
package report

import (
	"errors"
	"fmt"
	"slices"
	"time"
	_ "time/tzdata" // a container may have no zone files
)

// The lengths of period into which a range can be cut.
const (
	Hour  = "hour"
	Day   = "day"
	Week  = "week"
	Month = "month"
)

// The longest ranges, in days.
const (
	MaxDays       = 3660
	MaxDaysByHour = 31
)

// firstYear is well after the last zone whose offset was not a whole number of quarters of an hour.
const firstYear = 2000

// Zone finds a time zone by its IANA name.
func Zone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, fmt.Errorf("there is no time zone %q: write it like America/Sao_Paulo", name)
	}
	return zone, nil
}

// Span is the time from From until just before To.
type Span struct{ From, To int64 }

// Calendar is some days of a time zone, cut into periods.
type Calendar struct {
	Span
	// Periods are named by their first day in the range or, if they are hours, by their local time and its offset.
	Periods []string
	starts  []int64
}

// NewCalendar covers the dates from first to last, which are given as midnights in UTC. Weeks begin on Monday.
func NewCalendar(first, last time.Time, zone *time.Location, step string) (Calendar, error) {
	switch {
	case last.Before(first):
		return Calendar{}, errors.New("the last day is before the first")
	case first.Year() < firstYear:
		return Calendar{}, fmt.Errorf("a range begins in %d or later", firstYear)
	case step == Hour && last.After(first.AddDate(0, 0, MaxDaysByHour-1)):
		return Calendar{}, fmt.Errorf("a range by the hour has at most %d days", MaxDaysByHour)
	case last.After(first.AddDate(0, 0, MaxDays-1)):
		return Calendar{}, fmt.Errorf("a range has at most %d days", MaxDays)
	}
	c := Calendar{Span: Span{dawn(first, zone), dawn(last.AddDate(0, 0, 1), zone)}}
	if step == Hour {
		for at := c.From; at < c.To; at += time.Hour.Milliseconds() {
			c.begin(at, time.UnixMilli(at).In(zone).Format("2006-01-02T15:04-07:00"))
		}
		return c, nil
	}
	for date := first; !date.After(last); date = date.AddDate(0, 0, 1) {
		if date.Equal(first) || step == Day || step == Week && date.Weekday() == time.Monday || step == Month && date.Day() == 1 {
			c.begin(dawn(date, zone), date.Format(time.DateOnly))
		}
	}
	return c, nil
}

func (c *Calendar) begin(at int64, period string) {
	c.starts, c.Periods = append(c.starts, at), append(c.Periods, period)
}

// Period is the place in Periods of a time within the Span.
func (c Calendar) Period(at int64) int {
	after, _ := slices.BinarySearch(c.starts, at+1)
	return after - 1
}

// DateOf is the date in a zone at a time, as a midnight in UTC.
func DateOf(at time.Time, zone *time.Location) time.Time {
	year, month, day := at.In(zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// dawn is a date's first instant. Where clocks change at midnight there are two midnights or none, and time.Date takes either side.
func dawn(date time.Time, zone *time.Location) int64 {
	at := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone).Add(-2 * time.Hour)
	for DateOf(at, zone).Before(date) {
		at = at.Add(Quarter * time.Millisecond)
	}
	return at.UnixMilli()
}
