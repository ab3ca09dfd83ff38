package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/jackc/pgx/v5"
)

const scratchPrefix = "flowai_bench_"

// Scratch is a schema of its own in a PostgreSQL database, for data that will be thrown away.
type Scratch struct {
	// URL opens a Store in it.
	URL, Schema string
	config      *pgx.ConnConfig
}

// NewScratch makes one. It refuses a database that has any table outside such schemas, and then changes nothing.
func NewScratch(ctx context.Context, address string) (*Scratch, error) {
	parsed, err := url.Parse(address)
	config, unreadable := pgx.ParseConfig(address)
	if err != nil || unreadable != nil || !strings.HasPrefix(parsed.Scheme, "postgres") {
		return nil, errors.New("the URL must be postgres://… or postgresql://…") // err could quote the password
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)

	var table string
	err = conn.QueryRow(ctx, `
		SELECT schemaname || '.' || tablename FROM pg_tables
		WHERE schemaname NOT IN ('pg_catalog', 'information_schema') AND NOT starts_with(schemaname, $1) LIMIT 1`, scratchPrefix).Scan(&table)
	if err == nil {
		return nil, fmt.Errorf("the database %q is in use: it has the table %q. Create an empty one", config.Database, table)
	} else if !errors.Is(err, pgx.ErrNoRows) {
		return nil, err
	}
	s := &Scratch{Schema: scratchPrefix + strings.ToLower(rand.Text()[:8]), config: config}
	query := parsed.Query()
	query.Set("search_path", s.Schema)
	parsed.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")
	s.URL = parsed.String()
	_, err = conn.Exec(ctx, "CREATE SCHEMA "+s.Schema)
	return s, err
}

// Drop removes the schema with all that is in it.
func (s *Scratch) Drop(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, s.config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, "DROP SCHEMA "+s.Schema+" CASCADE")
	return err
}
