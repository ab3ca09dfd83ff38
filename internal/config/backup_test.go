package config

import (
	"testing"
	"time"
)

func TestTheNextBackup(t *testing.T) {
	t.Parallel()
	zone, err := time.LoadLocation("Europe/Lisbon")
	if err != nil {
		t.Fatal(err)
	}
	const layout = "2006-01-02 15:04 -07"
	for _, c := range [][3]string{
		{"03:00", "2027-01-31 02:59 +00", "2027-01-31 03:00 +00"},
		{"3:00", "2027-01-31 03:00 +00", "2027-02-01 03:00 +00"},
		{"03:00", "2027-03-27 03:00 +00", "2027-03-28 03:00 +01"},
		{"01:30", "2027-03-27 01:30 +00", "2027-03-28 02:30 +01"}, // the clocks skip it
		{"00:00", "2027-12-31 23:59 +00", "2028-01-01 00:00 +00"},
		{"6h", "2027-01-31 22:10 +00", "2027-02-01 04:10 +00"},
	} {
		schedule, err := parseSchedule(c[0])
		last, _ := time.Parse(layout, c[1])
		if got := schedule.Next(last.In(zone)).Format(layout); err != nil || got != c[2] {
			t.Errorf("%s after %s: got %s (%v), want %s", c[0], c[1], got, err, c[2])
		}
	}
	for _, text := range []string{"24:00", "3", "59s", "-1h", "0 3 * * *", "daily"} {
		if _, err := parseSchedule(text); err == nil {
			t.Errorf("%q passed for a schedule", text)
		}
	}
}
