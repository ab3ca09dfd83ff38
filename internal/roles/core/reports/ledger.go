package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/sheet"
)

// A ledger is one topic's series.
type ledger struct {
	scope scope
	byKey map[report.Key]*Series
}

func (r Reports) ledger(ctx context.Context, s scope, topic string) (ledger, error) {
	l := ledger{s, map[report.Key]*Series{}}
	return l, r.Store.EachTally(ctx, topic, s.calendar.Span, func(key report.Key, at, n int64) {
		if l.byKey[key] == nil {
			l.byKey[key] = new(s.series())
		}
		l.byKey[key].add(s.calendar.Period(at), n)
	})
}

// sum adds up the series that have a name and a detail, where an empty one stands for any.
func (l ledger) sum(name, detail string) Series {
	sum := l.scope.series()
	for key, series := range l.byKey {
		if cmp.Or(name, key.Name) == key.Name && cmp.Or(detail, key.Detail) == key.Detail {
			for period, n := range series.Counts {
				sum.add(period, n)
			}
		}
	}
	return sum
}

// keysOf lists in order the keys that any of the ledgers has.
func keysOf(ledgers ...ledger) (keys []report.Key) {
	for _, l := range ledgers {
		keys = slices.AppendSeq(keys, maps.Keys(l.byKey))
	}
	slices.SortFunc(keys, func(a, b report.Key) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Detail, b.Detail)) })
	return slices.Compact(keys)
}

func (l ledger) names() (names []string) {
	for _, key := range keysOf(l) {
		names = append(names, key.Name)
	}
	return slices.Compact(names)
}

// A line is some series, and what they are of.
type line struct {
	labels []any
	series []Series
}

// writeLines writes a row for each period and line, with its zeros, as a spreadsheet's charts need.
func writeLines[T interface{ line() line }](out *sheet.Writer, periods []string, items []T) error {
	for i, period := range periods {
		for _, item := range items {
			l := item.line()
			row := append([]any{period}, l.labels...)
			for _, series := range l.series {
				row = append(row, series.Counts[i])
			}
			if err := out.Write(cells(row...)...); err != nil {
				return err
			}
		}
	}
	return nil
}
