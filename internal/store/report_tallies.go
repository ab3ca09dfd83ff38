package store

import (
	"context"
	"errors"

	"github.com/goccy/go-json"
	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/report"
)

func addTallies(tx *gorm.DB, changes report.Tallies) error {
	var changed []report.Tally
	asked := newBatch("item integer", "asked_topic text", "asked_day integer", "asked_name text", "asked_detail text")
	for tally, quarters := range changes {
		if *quarters != (report.Quarters{}) {
			asked.add(len(changed), tally.Topic, tally.Day, tally.Name, tally.Detail)
			changed = append(changed, tally)
		}
	}
	var stored []struct {
		Item     int
		Quarters string
	}
	if err := asked.run(tx, &stored, `SELECT item, quarters FROM batch CROSS JOIN report_tallies
		WHERE topic = asked_topic AND day = asked_day AND name = asked_name AND detail = asked_detail`); err != nil {
		return err
	}
	for _, row := range stored {
		var before report.Quarters
		if err := json.Unmarshal([]byte(row.Quarters), &before); err != nil {
			return err
		}
		for i, n := range before {
			changes[changed[row.Item]][i] += n
		}
	}
	rows := newBatch("topic text", "day integer", "name text", "detail text", "total bigint", "quarters text")
	for _, tally := range changed {
		var total int64
		for _, n := range changes[tally] {
			total += n
		}
		quarters, _ := json.Marshal(changes[tally]) // only numbers
		rows.add(tally.Topic, tally.Day, tally.Name, tally.Detail, total, string(quarters))
	}
	return rows.run(tx, nil, `INSERT INTO report_tallies (topic, day, name, detail, total, quarters) SELECT * FROM batch WHERE true
		ON CONFLICT (topic, day, name, detail) DO UPDATE SET total = excluded.total, quarters = excluded.quarters`)
}

func (s *Store) tallies(ctx context.Context, topic string) *gorm.DB {
	return s.reads.WithContext(ctx).Table("report_tallies").Where("topic = ? AND total <> 0", message.Clean(topic))
}

func eachQuarter(tallies *gorm.DB, span report.Span, each func(key report.Key, at, n int64)) error {
	var tally report.Tally
	var text []byte
	var unreadable error
	err := eachRow(tallies.Select("day, name, detail, quarters"), []any{&tally.Day, &tally.Name, &tally.Detail, &text}, func() {
		var quarters report.Quarters
		if err := json.Unmarshal(text, &quarters); err != nil {
			unreadable = err
		}
		quarters.Within(tally.Day, span, func(at, n int64) { each(tally.Key, at, n) })
	})
	return classify(errors.Join(err, unreadable))
}

// EachTally gives a topic's counts within a span, by the quarter of an hour and in no order.
func (s *Store) EachTally(ctx context.Context, topic string, span report.Span, each func(key report.Key, at, n int64)) error {
	return eachQuarter(s.tallies(ctx, topic).Where("day BETWEEN ? AND ?", report.DayOf(span.From), report.DayOf(span.To)), span, each)
}

// Totals adds up a topic's counts within a span.
func (s *Store) Totals(ctx context.Context, topic string, span report.Span) (map[report.Key]int64, error) {
	totals, first, last := map[report.Key]int64{}, report.DayOf(span.From), report.DayOf(span.To)
	var key report.Key
	var total int64
	between := s.tallies(ctx, topic).Where("day > ? AND day < ?", first, last).Select("name, detail, CAST(sum(total) AS bigint)").Group("name, detail")
	if err := eachRow(between, []any{&key.Name, &key.Detail, &total}, func() { totals[key] = total }); err != nil {
		return nil, classify(err)
	}
	return totals, eachQuarter(s.tallies(ctx, topic).Where("day IN (?, ?)", first, last), span, func(key report.Key, _, n int64) { totals[key] += n })
}
