package hours

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a container may have no zone files
)

// Definition is the body of an Hours resource. A range is "08:00-18:00"; one
// that ends before it starts runs past midnight. A date is "2027-02-09", or
// "12-25" for every year.
type Definition struct {
	// Timezone is an IANA name, such as America/Sao_Paulo.
	Timezone string `json:"timezone"`
	// Weekly maps a day ("sat") or a run of days ("mon-fri") to its ranges.
	Weekly map[string][]string `json:"weekly,omitempty"`
	// Holidays are dates on which no range starts.
	Holidays []string `json:"holidays,omitempty"`
	// Special maps a date to the ranges that replace those of its weekday.
	Special map[string][]string `json:"special,omitempty"`
}

// Problem is a fault in a Definition, at a path of JSON names.
type Problem struct {
	Path    []string
	Message string
}

const (
	datedLayout  = "2006-01-02"
	yearlyLayout = "01-02"
	minutesInDay = 24 * 60
)

var rangePattern = regexp.MustCompile(`^(\d{1,2}):([0-5]\d) *- *(\d{1,2}):([0-5]\d)$`)

// Compile checks a definition. With any problem there are no Hours.
func Compile(d Definition) (*Hours, []Problem) {
	c := compiler{hours: Hours{dates: map[string][]span{}}}
	c.zone(d.Timezone)
	if len(d.Weekly) == 0 && len(d.Special) == 0 {
		c.report("is required: without it these hours are never open", "weekly")
	}
	c.weekly(d.Weekly)
	for i, date := range d.Holidays {
		c.date(date, nil, "holidays", strconv.Itoa(i))
	}
	for _, date := range slices.Sorted(maps.Keys(d.Special)) {
		if slices.Contains(d.Holidays, date) {
			c.report("is also a holiday: keep one of the two", "special", date)
		}
		c.date(date, c.spans(d.Special[date], "special", date), "special", date)
	}
	if c.problems != nil {
		return nil, c.problems
	}
	return &c.hours, nil
}

type compiler struct {
	hours    Hours
	problems []Problem
}

func (c *compiler) report(message string, path ...string) {
	c.problems = append(c.problems, Problem{path, message})
}

func (c *compiler) zone(name string) {
	zone, err := time.LoadLocation(name)
	// Go reads "" as UTC and "Local" as the machine's zone.
	if err != nil || name == "" || name == "Local" {
		c.report("must name a time zone, such as America/Sao_Paulo", "timezone")
	}
	c.hours.zone = zone
}

func (c *compiler) weekly(weekly map[string][]string) {
	names := []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}
	var givenBy [7]string
	for _, key := range slices.Sorted(maps.Keys(weekly)) {
		from, to, isRun := strings.Cut(strings.ToLower(key), "-")
		if !isRun {
			to = from
		}
		first, last := slices.Index(names, from), slices.Index(names, to)
		if first < 0 || last < 0 {
			c.report("must be one of mon, tue, wed, thu, fri, sat and sun, or a run such as mon-fri", "weekly", key)
			continue
		}
		spans := c.spans(weekly[key], "weekly", key)
		for i := range (last-first+7)%7 + 1 {
			day := (first + i) % 7
			if givenBy[day] != "" {
				c.report(fmt.Sprintf("%s is already given by %s", names[day], givenBy[day]), "weekly", key)
				break
			}
			givenBy[day], c.hours.week[day] = key, spans
		}
	}
}

func (c *compiler) date(text string, spans []span, path ...string) {
	_, notDated := time.Parse(datedLayout, text)
	_, notYearly := time.Parse(yearlyLayout, text)
	switch {
	case notDated == nil:
		c.hours.lastDated = max(c.hours.lastDated, text)
	case notYearly != nil:
		c.report("must be a date such as 2027-02-09, or month and day such as 12-25 for every year", path...)
	}
	c.hours.dates[text] = spans
}

func (c *compiler) spans(ranges []string, field, key string) []span {
	var spans []span
	for i, text := range ranges {
		s, ok := parseSpan(text)
		if !ok {
			c.report("must be a range such as 08:00-18:00; a whole day is 00:00-24:00", field, key, strconv.Itoa(i))
		}
		spans = append(spans, s)
	}
	slices.SortFunc(spans, func(a, b span) int { return a.from - b.from })
	return spans
}

func parseSpan(text string) (span, bool) {
	match := rangePattern.FindStringSubmatch(text)
	if match == nil {
		return span{}, false
	}
	var n [4]int
	for i := range n {
		n[i], _ = strconv.Atoi(match[i+1])
	}
	s := span{from: n[0]*60 + n[1], to: n[2]*60 + n[3]}
	if s.from >= minutesInDay || s.to > minutesInDay || s.from == s.to {
		return span{}, false
	}
	if s.to < s.from {
		s.to += minutesInDay
	}
	return s, true
}
