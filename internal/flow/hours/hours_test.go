package hours_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/flow/hours"
)

type days = map[string][]string

func TestOpenAndNextOpen(t *testing.T) {
	shop := hours.Definition{
		Timezone: "America/Sao_Paulo",
		Weekly:   days{"mon-fri": {"13:00-18:00", "8:00-12:00"}, "sat": {"22:00-02:00"}},
		Holidays: []string{"04-21", "2027-03-10", "2027-03-20"},
		Special:  days{"12-24": {"09:00-11:00"}, "2028-04-21": {"10:00-11:00"}},
	}
	weekend := hours.Definition{Timezone: "UTC", Weekly: days{"fri-mon": {"00:00-24:00"}}}
	early := hours.Definition{Timezone: "America/New_York", Weekly: days{"sun": {"02:30-04:00"}}}
	leap := hours.Definition{Timezone: "UTC", Special: days{"02-29": {"09:00-10:00"}}}
	once := hours.Definition{Timezone: "UTC", Special: days{"2050-01-01": {"09:00-10:00"}}}
	const open, never = "open", "never"
	for _, c := range []struct {
		name       string
		definition hours.Definition
		at, want   string
	}{
		{"at opening", shop, "2027-03-09T08:00:00-03:00", open},
		{"from another zone", shop, "2027-03-09T10:59:59Z", "2027-03-09T08:00:00-03:00"},
		{"at closing", shop, "2027-03-09T12:00:00-03:00", "2027-03-09T13:00:00-03:00"},
		{"before a holiday", shop, "2027-03-09T19:00:00-03:00", "2027-03-11T08:00:00-03:00"},
		{"past midnight", shop, "2027-03-14T01:59:00-03:00", open},
		{"after the night", shop, "2027-03-14T02:00:00-03:00", "2027-03-15T08:00:00-03:00"},
		{"the night after a holiday", shop, "2027-03-21T01:00:00-03:00", "2027-03-22T08:00:00-03:00"},
		{"a yearly holiday", shop, "2027-04-21T10:00:00-03:00", "2027-04-22T08:00:00-03:00"},
		{"a date beats a yearly one", shop, "2028-04-21T10:00:00-03:00", open},
		{"a special day", shop, "2027-12-24T08:30:00-03:00", "2027-12-24T09:00:00-03:00"},
		{"a run over Sunday", weekend, "2027-03-08T23:59:59Z", open},
		{"outside the run", weekend, "2027-03-09T00:00:00Z", "2027-03-12T00:00:00Z"},
		{"summer time skips the opening", early, "2027-03-14T01:00:00-05:00", "2027-03-14T03:00:00-04:00"},
		{"a leap day", leap, "2096-03-01T00:00:00Z", "2104-02-29T09:00:00Z"},
		{"far ahead", once, "2027-01-01T00:00:00Z", "2050-01-01T09:00:00Z"},
		{"never again", once, "2050-01-01T10:00:00Z", never},
	} {
		h, problems := hours.Compile(c.definition)
		at, err := time.Parse(time.RFC3339, c.at)
		if problems != nil || err != nil {
			t.Fatal(c.name, problems, err)
		}
		next, ok := h.NextOpen(at)
		got := next.Format(time.RFC3339)
		if !ok {
			got = never
		} else if next.Equal(at) {
			got = open
		}
		if got != c.want || h.Open(at) != (c.want == open) {
			t.Errorf("%s: got %s and Open %v, want %s", c.name, got, h.Open(at), c.want)
		}
	}
}

func TestProblems(t *testing.T) {
	for _, c := range []struct {
		definition hours.Definition
		want       []string
	}{
		{hours.Definition{}, []string{"timezone", "weekly"}},
		{hours.Definition{
			Timezone: "Local",
			Weekly:   days{"mon-fri": {"8-18", "09:00-09:00", "08:00-24:30", "08:00-09:00"}, "seg": nil, "wed": nil},
			Holidays: []string{"25/12", "2027-02-29", "12-24"},
			Special:  days{"12-24": nil, "13-01": {"noon"}},
		}, []string{
			"timezone", "weekly.mon-fri.0", "weekly.mon-fri.1", "weekly.mon-fri.2", "weekly.seg", "weekly.wed",
			"holidays.0", "holidays.1", "special.12-24", "special.13-01.0", "special.13-01",
		}},
	} {
		h, problems := hours.Compile(c.definition)
		var got []string
		for _, p := range problems {
			got = append(got, strings.Join(p.Path, "."))
		}
		if diff := cmp.Diff(c.want, got); diff != "" || h != nil {
			t.Errorf("got %v and (-want +got):\n%s", h, diff)
		}
	}
}
