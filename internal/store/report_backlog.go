package store

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/report"
)

// reportLock is PostgreSQL's advisory lock for counting, which reads tallies and writes them back.
const reportLock = migrationLock + 32

// writersBreather lets in SQLite's other processes, which poll for its lock and would never find it free.
const writersBreather = 5 * time.Millisecond

// The kinds of row in report_backlog, besides In and Out. A delivery needs no name: it has only its price.
const (
	backlogRemark = "remark"
	backlogTurn   = "turn"
	backlogTicket = "ticket"
)

// An uncounted is a row of report_backlog. Trace is a turn's.
type uncounted struct {
	Seq, At                                     int64
	Kind, ChatID, Ref, Channel, Category, Trace string
	Billable                                    bool
}

// CountBacklog brings reports up to date with all that has been stored, in short transactions,
// safely beside others that do. If giveUp fires first, it gives roughly how many rows are left.
func (s *Store) CountBacklog(ctx context.Context, giveUp <-chan time.Time) (left int64, err error) {
	size := int64(1000) // SQLite's other writes wait for it
	if s.postgres() {
		size = 2000
	}
	var ends struct{ Oldest, Newest int64 }
	for mark := int64(math.MaxInt64); ; {
		// As a reader, so that an idle installation takes no lock.
		if err := s.reads.WithContext(ctx).Raw(`SELECT
			COALESCE((SELECT min(seq) FROM report_backlog), 1) AS oldest, COALESCE((SELECT max(seq) FROM report_backlog), 0) AS newest`).Scan(&ends).Error; err != nil {
			return 0, classify(err)
		}
		// What comes meanwhile is for the next call, or a busy installation would never be done.
		mark = min(mark, ends.Newest)
		if left = mark - ends.Oldest + 1; left <= 0 {
			return 0, nil
		}
		// A select picks at random among the cases that are ready.
		select {
		case <-giveUp:
			return left, nil
		default:
		}
		// Waiting here, and not for the lock, leaves the connections to others.
		select {
		case s.reportTurn <- struct{}{}:
		case <-giveUp:
			return left, nil
		case <-ctx.Done():
			return 0, classify(ctx.Err())
		}
		if taken, err := s.countSome(ctx, mark, size); err != nil || taken < size {
			return 0, classify(err)
		}
	}
}

// countSome takes rows out of the backlog and into the reports, all or nothing, and ends the caller's turn.
func (s *Store) countSome(ctx context.Context, mark, size int64) (taken int64, err error) {
	defer func() { <-s.reportTurn }()
	err = s.transaction(ctx, func(tx *gorm.DB) error {
		if s.postgres() {
			if err := tx.Exec("SELECT pg_advisory_xact_lock(?)", int64(reportLock)).Error; err != nil {
				return err
			}
		}
		rows, err := s.takeBacklog(tx, mark, size)
		if taken = int64(len(rows)); err != nil {
			return err
		}
		tallies := report.Tallies{}
		for _, row := range rows {
			countMessage(tallies, row)
		}
		if err := s.countChats(tx, tallies, rows); err != nil {
			return err
		}
		if err := s.measureTickets(tx, rows); err != nil {
			return err
		}
		return addTallies(tx, tallies)
	})
	if taken == size && !s.postgres() {
		time.Sleep(writersBreather)
	}
	return taken, err
}

// takeBacklog gives its rows in the order of their times.
func (s *Store) takeBacklog(tx *gorm.DB, mark, size int64) (rows []uncounted, err error) {
	var row uncounted
	taken := newBatch("taken bigint")
	if err := eachRow(tx.Raw(`
		SELECT seq, `+s.millis("created_at")+`, kind, chat_id, COALESCE(ref, ''), COALESCE(channel, ''), COALESCE(category, ''), COALESCE(billable, FALSE),
			COALESCE(CASE WHEN kind = 'turn' THEN (
				SELECT trace FROM flow_turns t WHERE t.chat_id = b.chat_id AND t.created_at = b.created_at AND t.id = b.ref) END, '')
		FROM report_backlog b WHERE seq <= ? ORDER BY seq LIMIT ?`, mark, size),
		[]any{&row.Seq, &row.At, &row.Kind, &row.ChatID, &row.Ref, &row.Channel, &row.Category, &row.Billable, &row.Trace},
		func() { rows = append(rows, row); taken.add(row.Seq) },
	); err != nil {
		return nil, err
	}
	slices.SortStableFunc(rows, func(a, b uncounted) int { return cmp.Compare(a.At, b.At) })
	// One by one, since PostgreSQL can commit a lower number after a higher.
	return rows, taken.run(tx, nil, "DELETE FROM report_backlog WHERE seq IN (SELECT taken FROM batch)")
}

func countMessage(tallies report.Tallies, row uncounted) {
	switch row.Kind {
	case In, backlogRemark:
		tallies.Add(report.Messages, row.Channel, In, row.At, 1)
	case Out:
		tallies.Add(report.Messages, row.Channel, Out, row.At, 1)
	}
	if row.Category != "" && row.Billable {
		tallies.Add(report.Billed, row.Channel, row.Category, row.At, 1)
	} else if row.Category != "" {
		tallies.Add(report.Free, row.Channel, row.Category, row.At, 1)
	}
}

// millis is a column of times in milliseconds since 1970, or 0 for NULL.
func (s *Store) millis(column string) string {
	if s.postgres() {
		return "COALESCE(CAST(date_part('epoch', " + column + ") * 1000 AS bigint), 0)"
	}
	return "COALESCE(CAST(round(unixepoch(" + column + ", 'subsec') * 1000) AS INTEGER), 0)"
}

// eachRow scans each row of a query into the same places, which takes a fraction of the time that GORM does.
func eachRow(query *gorm.DB, places []any, each func()) error {
	rows, err := query.Rows()
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := rows.Scan(places...); err != nil {
			return err
		}
		each()
	}
	return rows.Err()
}
