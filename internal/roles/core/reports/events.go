package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/sheet"
)

const (
	maxEvents = 500
	maxValues = 50
	// sampledOccurrences are read for the names of an event's properties.
	sampledOccurrences = 200
)

// EventCount is how often an event was recorded.
type EventCount struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// EventsReport lists events, the most frequent first.
type EventsReport struct {
	Coverage
	Items   []EventCount `json:"items"`
	Omitted int          `json:"omitted" doc:"How many rarer ones only the download has."`
}

func (r Reports) events(ctx context.Context, s scope, _ Range) (EventsReport, error) {
	counts, err := r.Store.EventCounts(ctx, s.sight, s.calendar.Span)
	out := EventsReport{Coverage: s.Coverage, Items: []EventCount{}}
	counts, out.Omitted = largest(s, counts, maxEvents)
	for _, count := range counts {
		out.Items = append(out.Items, EventCount(count))
	}
	return out, err
}

func (EventsReport) header() []string { return []string{"event", "count"} }

func (e EventsReport) write(out *sheet.Writer) error {
	for _, item := range e.Items {
		if err := out.Write(cells(item.Name, item.Count)...); err != nil {
			return err
		}
	}
	return nil
}

type eventRequest struct {
	Range
	Name     string `query:"name" required:"true" minLength:"1" maxLength:"1000"`
	Property string `query:"property" maxLength:"1000"`
}

// ValueSeries counts the occurrences in which a property had a value.
type ValueSeries struct {
	Value string `json:"value" doc:"Empty where it had none. What is not text is in JSON."`
	Series
}

// EventReport is one event over time.
type EventReport struct {
	Coverage
	Series
	Properties []string      `json:"properties" doc:"Those of its latest occurrences."`
	Values     []ValueSeries `json:"values" doc:"Those of the property that was asked for, the most frequent first."`
	Omitted    int           `json:"omitted" doc:"How many rarer values only the download has."`

	request eventRequest
	// counts is sparse, since a property can have a new value each time.
	counts map[valueInPeriod]int64
}

type valueInPeriod struct {
	value  string
	period int
}

func (r Reports) event(ctx context.Context, s scope, q eventRequest) (EventReport, error) {
	out := EventReport{Coverage: s.Coverage, Series: s.series(), Values: []ValueSeries{}, request: q, counts: map[valueInPeriod]int64{}}
	totals, fields := map[string]int64{}, map[string]json.RawMessage{}
	err := r.Store.EachOccurrence(ctx, s.sight, s.calendar.Span, q.Name, q.Property != "", func(at int64, properties []byte) {
		period := s.calendar.Period(at)
		if out.add(period, 1); q.Property != "" {
			clear(fields)
			_ = json.Unmarshal(properties, &fields) // what is not an object has no properties
			value := textOf(fields[q.Property])
			out.counts[valueInPeriod{value, period}]++
			totals[value]++
		}
	})
	if err != nil || s.whole {
		return out, err
	}
	var values []string
	values, out.Omitted = largest(s, byFrequency(totals, func(n int64) int64 { return n }), maxValues)
	for _, value := range values {
		series := s.series()
		for period := range s.Periods {
			series.add(period, out.counts[valueInPeriod{value, period}])
		}
		out.Values = append(out.Values, ValueSeries{value, series})
	}
	out.Properties, err = r.propertiesOf(ctx, s, q.Name)
	return out, err
}

func (r Reports) propertiesOf(ctx context.Context, s scope, name string) ([]string, error) {
	latest, err := r.Store.LatestProperties(ctx, s.sight, s.calendar.Span, name, sampledOccurrences)
	names := []string{}
	for _, properties := range latest {
		var fields map[string]json.RawMessage
		_ = json.Unmarshal([]byte(properties), &fields) // what is not an object has no properties
		names = slices.AppendSeq(names, maps.Keys(fields))
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// textOf is a JSON value as people read it. Null, like no value at all, is empty.
func textOf(value []byte) string {
	var text string
	if len(value) > 0 && json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// byFrequency lists the keys of a map, those with the highest counts first.
func byFrequency[T any](all map[string]T, count func(T) int64) []string {
	type ranked struct {
		key   string
		count int64
	}
	ranking := make([]ranked, 0, len(all))
	for key, value := range all {
		ranking = append(ranking, ranked{key, count(value)})
	}
	slices.SortFunc(ranking, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.key, b.key)) })
	keys := make([]string, len(ranking))
	for i, r := range ranking {
		keys[i] = r.key
	}
	return keys
}

func (e EventReport) header() []string {
	if e.request.Property == "" {
		return []string{"period", "event", "count"}
	}
	return []string{"period", "event", e.request.Property, "count"}
}

func (e EventReport) line() line { return line{[]any{e.request.Name}, []Series{e.Series}} }

func (e EventReport) write(out *sheet.Writer) error {
	if e.request.Property == "" {
		return writeLines(out, e.Periods, []EventReport{e})
	}
	for _, key := range slices.SortedFunc(maps.Keys(e.counts), func(a, b valueInPeriod) int {
		return cmp.Or(cmp.Compare(a.period, b.period), cmp.Compare(a.value, b.value))
	}) {
		if err := out.Write(cells(e.Periods[key.period], e.request.Name, key.value, e.counts[key])...); err != nil {
			return err
		}
	}
	return nil
}
