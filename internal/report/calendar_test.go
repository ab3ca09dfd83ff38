package report

import (
	"fmt"
	"testing"
	"time"
)

func calendar(t *testing.T, zoneName, from, to, step string) Calendar {
	t.Helper()
	zone, _ := Zone(zoneName)
	first, _ := time.Parse(time.DateOnly, from)
	last, _ := time.Parse(time.DateOnly, to)
	c, err := NewCalendar(first, last, zone, step)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestADayLastsAsLongAsItsClocksSay(t *testing.T) {
	for _, c := range []struct{ zone, day, want string }{
		{"America/New_York", "2027-03-14", "03-14 05:00 for 23h0m0s"},
		{"America/New_York", "2027-11-07", "11-07 04:00 for 25h0m0s"},
		{"America/Sao_Paulo", "2018-11-03", "11-03 03:00 for 24h0m0s"},
		{"America/Sao_Paulo", "2018-11-04", "11-04 03:00 for 23h0m0s"}, // it had no midnight
		{"America/Sao_Paulo", "2019-02-16", "02-16 02:00 for 25h0m0s"},
		{"America/Havana", "2024-11-03", "11-03 04:00 for 25h0m0s"}, // it had two
		{"Asia/Beirut", "2024-03-31", "03-30 22:00 for 23h0m0s"},
		{"Asia/Kathmandu", "2027-03-14", "03-13 18:15 for 24h0m0s"},
		{"Australia/Lord_Howe", "2024-10-06", "10-05 13:30 for 23h30m0s"},
		{"Pacific/Apia", "2011-12-30", "12-30 10:00 for 0s"},
	} {
		span := calendar(t, c.zone, c.day, c.day, Day).Span
		from := time.UnixMilli(span.From).UTC()
		if got := fmt.Sprint(from.Format("01-02 15:04"), " for ", time.UnixMilli(span.To).Sub(from)); got != c.want {
			t.Errorf("%s in %s: got %s, want %s", c.day, c.zone, got, c.want)
		}
	}
}

func TestPeriodsAreNamedByHowTheyBegin(t *testing.T) {
	hours := calendar(t, "America/New_York", "2027-11-07", "2027-11-07", Hour)
	got := fmt.Sprint(
		calendar(t, "UTC", "2027-02-25", "2027-03-09", Week).Periods, calendar(t, "UTC", "2027-02-25", "2027-04-01", Month).Periods,
		hours.Periods[1:4], len(hours.Periods), hours.Period(hours.From), hours.Period(hours.To-1),
	)
	const want = "[2027-02-25 2027-03-01 2027-03-08] [2027-02-25 2027-03-01 2027-04-01] " +
		"[2027-11-07T01:00-04:00 2027-11-07T01:00-05:00 2027-11-07T02:00-05:00] 25 0 24"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
