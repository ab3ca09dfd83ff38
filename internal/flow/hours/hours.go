// Package hours tells when a business is open.
package hours

import "time"

// Hours is a compiled Definition. It is safe for concurrent use.
type Hours struct {
	zone *time.Location
	week [7][]span
	// dates holds holidays, with no spans, and special days, as they were written.
	dates     map[string][]span
	lastDated string
}

// span is in minutes of the wall clock since the midnight before it starts.
type span struct{ from, to int }

// Open reports whether a range covers a moment. A range includes its start but not its end.
func (h *Hours) Open(at time.Time) bool {
	day, minute := h.wallClock(at)
	return h.covers(day, minute) || h.covers(day.AddDate(0, 0, -1), minute+minutesInDay)
}

// NextOpen gives the first open moment from at on, which may be at itself, in
// the hours' own time zone. It is false if there will never be one.
func (h *Hours) NextOpen(at time.Time) (time.Time, bool) {
	if h.Open(at) {
		return at.In(h.zone), true
	}
	day, _ := h.wallClock(at)
	// Past the last dated day the calendar only repeats; 29 February may be eight years off.
	end := day
	if last, err := time.Parse(datedLayout, h.lastDated); err == nil && last.After(end) {
		end = last
	}
	for end = end.AddDate(8, 0, 1); day.Before(end); day = day.AddDate(0, 0, 1) {
		for _, s := range h.spansOn(day) {
			if start := h.moment(day, s.from); start.After(at) && h.Open(start) {
				return start, true
			}
		}
	}
	return time.Time{}, false
}

// wallClock gives the local date as a UTC time, in which every day has a midnight.
func (h *Hours) wallClock(at time.Time) (day time.Time, minute int) {
	local := at.In(h.zone)
	return time.Date(local.Year(), local.Month(), local.Day(), 0, 0, 0, 0, time.UTC), local.Hour()*60 + local.Minute()
}

// moment undoes wallClock. For a time that summer time skips, it gives the moment of the skip.
func (h *Hours) moment(day time.Time, minute int) time.Time {
	t := time.Date(day.Year(), day.Month(), day.Day(), 0, minute, 0, 0, h.zone)
	gotDay, gotMinute := h.wallClock(t)
	start, end := t.ZoneBounds()
	switch off := gotDay.Sub(day) + time.Duration(gotMinute-minute)*time.Minute; {
	case off < 0:
		return end
	case off > 0:
		return start
	}
	return t
}

func (h *Hours) covers(day time.Time, minute int) bool {
	for _, s := range h.spansOn(day) {
		if s.from <= minute && minute < s.to {
			return true
		}
	}
	return false
}

func (h *Hours) spansOn(day time.Time) []span {
	for _, layout := range []string{datedLayout, yearlyLayout} {
		if spans, ok := h.dates[day.Format(layout)]; ok {
			return spans
		}
	}
	return h.week[day.Weekday()]
}
