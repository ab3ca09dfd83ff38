package reports_test

import (
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/roles/core/reports"
)

const target = time.Second

// BenchmarkReports fills each database with 1,000,000 messages, 430,000 turns, 250,000 events and 62,500
// tickets, of which 50,000 are people's. It times the first request, the counting of that backlog, and
// then each report over the whole year, whose figures it checks.
func BenchmarkReports(b *testing.B) {
	for kind, newDatabase := range databases(b) {
		b.Run(kind, func(b *testing.B) {
			y, database := year{conversations: 125_000}, newDatabase(b)
			r := newReplica(b, database, y.resources())
			y.fill(r, database)
			if kind == "postgres" {
				r.exec("ANALYZE") // as autovacuum has, long before a year has passed
			}
			var first reports.VolumeReport
			firstTook := timed(func() { first = get[reports.VolumeReport](r, supervisor, "/volume"+yearRange) })
			if first.Backlog == 0 || firstTook > target {
				b.Errorf("the first request took %v, and told of a backlog of %d", firstTook, first.Backlog)
			}
			counting := timed(r.count)
			b.Run("backlog", func(b *testing.B) {
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(firstTook.Seconds()*1000, "ms-first-request")
				b.ReportMetric(float64(first.Backlog), "rows")
				b.ReportMetric(counting.Seconds(), "s-to-count")
			})
			for _, c := range y.checks() {
				b.Run(c.name, func(b *testing.B) {
					var answer string
					var slowest time.Duration
					for b.Loop() {
						slowest = max(slowest, timed(func() { answer = r.text(supervisor, c.path) }))
					}
					b.ReportMetric(slowest.Seconds()*1000, "ms-slowest")
					if c.check(b, answer); slowest > target && !strings.Contains(c.path, ".csv") {
						b.Errorf("it took %v, and the target is %v", slowest, target)
					}
				})
			}
		})
	}
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}
