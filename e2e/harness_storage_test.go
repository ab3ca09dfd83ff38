//go:build unix

package e2e

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	"github.com/redis/go-redis/v9"
	_ "modernc.org/sqlite" // the driver "sqlite"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/localredis"
	"github.com/flowai/flowai/internal/testserver"
)

// sql is the test's own connection to the database. Both kinds take $1 for an argument.
func (w *world) sql() *sql.DB {
	w.t.Helper()
	if w.sqlPool == nil {
		driver, source := "pgx", w.databaseURL
		if w.database == sqlite {
			driver, source = "sqlite", filepath.Join(w.dir, "flowai.db")+"?_pragma=busy_timeout(60000)"
		}
		var err error
		w.sqlPool, err = sql.Open(driver, source)
		w.must(err)
		pool := w.sqlPool
		w.t.Cleanup(func() { _ = pool.Close() })
	}
	return w.sqlPool
}

func (w *world) exec(statement string) {
	w.t.Helper()
	_, err := w.sql().Exec(statement)
	w.must(err)
}

// count counts the rows of "table" or "table WHERE …".
func (w *world) count(from string, args ...any) (n int) {
	w.t.Helper()
	w.must(w.sql().QueryRow("SELECT count(*) FROM "+from, args...).Scan(&n))
	return n
}

// query returns every value of every row, as text.
func (w *world) query(query string, args ...any) (values []string) {
	w.t.Helper()
	rows, err := w.sql().Query(query, args...)
	w.must(err)
	defer rows.Close()
	columns, err := rows.Columns()
	w.must(err)
	cells := make([]any, len(columns))
	for i := range cells {
		cells[i] = new(sql.NullString)
	}
	for rows.Next() {
		w.must(rows.Scan(cells...))
		for _, cell := range cells {
			values = append(values, cell.(*sql.NullString).String)
		}
	}
	w.must(rows.Err())
	return values
}

// redis is the test's own connection to Redis.
func (w *world) redis() *redis.Client {
	w.t.Helper()
	if w.redisClient == nil {
		url, _ := localredis.Find(w.dir)
		if w.redisServer != nil {
			url = w.redisServer.URL()
		}
		options, err := redis.ParseURL(url)
		w.must(err)
		options.ReadTimeout = patience
		connection := redis.NewClient(options)
		w.redisClient = connection
		w.t.Cleanup(func() { _ = connection.Close() })
	}
	return w.redisClient
}

func streams() (names []string) {
	for _, group := range topology.Groups() {
		names = append(names, group.Stream)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// settle waits until all that flowai has accepted has had all of its effects,
// so that what has not happened by then never will. An entry leaves its stream
// in the commit that adds its outputs, so that is when all streams are empty at one instant.
func (w *world) settle() {
	w.t.Helper()
	converge(w, "the streams with unfinished entries", nil, func() (busy []string) {
		transaction, lengths := w.redis().TxPipeline(), map[string]*redis.IntCmd{}
		for _, stream := range streams() {
			lengths[stream] = transaction.XLen(w.t.Context(), stream)
		}
		if _, err := transaction.Exec(w.t.Context()); err != nil {
			return []string{err.Error()}
		}
		for stream, length := range lengths {
			if length.Val() > 0 {
				busy = append(busy, fmt.Sprint(stream, " ", length.Val()))
			}
		}
		return busy
	})
}

// expectNoDeadLetters settles first, so that none is still on its way to SQL.
func (w *world) expectNoDeadLetters() {
	w.t.Helper()
	w.settle()
	equal(w.t, "the dead letters", w.query("SELECT cause FROM dead_letters"), nil)
}

// converge is eventually for a list, and shows the difference if it never gets there.
func converge(w *world, what string, want []string, read func() []string) {
	w.t.Helper()
	got, began := read(), time.Now()
	for ; !slices.Equal(got, want) && time.Since(began) < patience; got = read() {
		testserver.Pause(began)
	}
	equal(w.t, what, got, want)
}
