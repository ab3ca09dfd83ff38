//go:build unix

package backup_test

import (
	"context"
	"database/sql"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/backup"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/store/blob"
	"github.com/flowai/flowai/internal/testserver"
)

var messages = flag.Int("messages", 1_000_000, "how many messages the benchmark's installation has")

// fill gives an installation its messages, indexed for search, with a contact, a chat and a session for every ten.
func fill(b *testing.B, database string, source backup.Source) {
	driver, address, words := "pgx", database, "CAST(text AS tsvector)"
	if file, isFile := strings.CutPrefix(database, "sqlite://"); isFile {
		driver, address, words = "sqlite", file+"?_pragma=synchronous(OFF)", "text"
	}
	db := must(sql.Open(driver, address))
	defer db.Close()
	numbers := func(count int) string {
		return fmt.Sprintf("WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS bigint) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < %d) ", count)
	}
	const id, at = "'06fk3x9t2m0000' || (100000000000 + %s)", "'2027-01-01 12:00:00.123+00:00'"
	chats, own := *messages/10, fmt.Sprintf(id, "n")
	for _, statement := range []string{
		numbers(chats) + "INSERT INTO contacts (id, name, phone, created_at) SELECT " + own + ", 'Cliente ' || n, '+55119' || (70000000 + n), " + at + " FROM numbers",
		"INSERT INTO chats (id, contact_id, channel, channel_type, phone, last_message_at, created_at) SELECT id, id, 'shop', 'whatsapp', phone, created_at, created_at FROM contacts",
		numbers(*messages) + "INSERT INTO messages (id, chat_id, channel, seq, direction, type, text, content, provider_id, status, status_at, created_at) SELECT " + own + ", " +
			fmt.Sprintf(id, "n / 10") + `, 'shop', n % 10 + 1, 'in', 'text', 'quando chega o meu pedido ' || (n * 7919 % 100003),
			'{"from":"5511970000000","type":"text","timestamp":"1798804800","text":{"body":"Quando chega o meu pedido ' || (n * 7919 % 100003) || '?"}}',
			'wamid.HBgNNTUxMTk3MDAwMDAwMBUCABIYFjNFQjA' || (n * 2654435761 % 4294967296), 'received', ` + at + ", " + at + " FROM numbers",
		"INSERT INTO message_words (id, chat_id, created_at, words) SELECT id, chat_id, created_at, " + words + " FROM messages",
		"DELETE FROM search_backlog", "DELETE FROM report_backlog",
	} {
		must(db.Exec(statement))
	}
	for first := 0; first < chats; first += 1000 {
		var sessions []choreo.SavedSession
		for n := first; n < min(first+1000, chats); n++ {
			s := choreo.BlankSession(fmt.Sprint("wa-06fk3x9t2m0000", 100000000000+n))
			s.Fields["state"] = fmt.Sprintf(`{"flow":"bot","version":3,"block":"ask","variables":{"order":%d,"name":"Cliente %[1]d"}}`, n)
			sessions = append(sessions, s)
		}
		check(b, source.Bus.LoadSessions(b.Context(), sessions))
	}
}

// measure reports the time of work, and the most memory that this process had resident meanwhile. It needs Linux.
func measure(b *testing.B, what string, work func()) {
	debug.FreeOSMemory()
	ctx, stop := context.WithCancel(b.Context())
	var sampling sync.WaitGroup
	var peak int
	sampling.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			var size, resident int
			must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &size, &resident))
			peak = max(peak, resident*os.Getpagesize())
		}
	})
	began := time.Now()
	work()
	b.ReportMetric(time.Since(began).Seconds(), what+"-s")
	stop()
	sampling.Wait()
	b.ReportMetric(float64(peak)/1e6, what+"-MB")
}

func BenchmarkBackupAndRestore(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Fatal("this benchmark reads its memory from /proc")
	}
	for _, kind := range []string{"sqlite", "postgres"} {
		b.Run(kind, func(b *testing.B) {
			newDatabase := newSQLite
			if kind == "postgres" {
				newDatabase = testserver.StartPostgres(b).NewDatabase
			}
			ctx, database, redis, shelf := b.Context(), newDatabase(b), testserver.StartRedis(b).URL(), must(blob.NewShelf(b.TempDir(), time.Now))
			source := newSource(b, database, redis, time.Now)
			fill(b, database, source)
			for round := 0; b.Loop(); round++ {
				measure(b, "backup", func() { must(source.Shelve(ctx, shelf, "backup.zip")) })
				file, target := must(os.Open(shelf.Place("backup.zip"))), newTarget(b, newDatabase(b), redis, fmt.Sprint(round, ":"))
				size := must(file.Stat()).Size()
				b.ReportMetric(float64(size)/1e6, "file-MB")
				// As after a live backup, which is the more work.
				target.RanSince = true
				measure(b, "restore", func() {
					archive := must(backup.Open(file, size))
					check(b, archive.Verify(ctx))
					must(target.Restore(ctx, archive))
				})
				check(b, file.Close())
			}
		})
	}
}
