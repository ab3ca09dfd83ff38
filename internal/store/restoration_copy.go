package store

import (
	"bufio"
	"cmp"
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/stdlib"

	"github.com/flowai/flowai/internal/message"
)

// copyRows fills a table of PostgreSQL's with COPY in its text format, in which the server makes a tsvector of words.
func copyRows(ctx context.Context, conn *sql.Conn, t Table, rows Rows) error {
	return conn.Raw(func(driver any) error {
		reader, writer := io.Pipe()
		written := make(chan error, 1)
		go func() {
			err := writeCopyText(writer, t, rows)
			writer.CloseWithError(err)
			written <- err
		}()
		_, err := driver.(*stdlib.Conn).Conn().PgConn().CopyFrom(ctx, reader, "COPY "+quoted(t.Name)+" ("+t.columnList()+") FROM STDIN")
		_ = reader.Close()
		if failed := <-written; !errors.Is(failed, io.ErrClosedPipe) {
			return cmp.Or(failed, err)
		}
		return err
	})
}

func writeCopyText(w io.Writer, t Table, rows Rows) error {
	out, escape := bufio.NewWriterSize(w, 64<<10), strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
	// A bufio.Writer keeps its first error, so only the end of each row is checked.
	err := rows(t, func(row []any) error {
		for i, value := range row {
			if i > 0 {
				_ = out.WriteByte('\t')
			}
			switch value := value.(type) {
			case nil:
				_, _ = out.WriteString(`\N`)
			case string:
				_, _ = escape.WriteString(out, message.Clean(value))
			case []byte:
				_, _ = out.WriteString(`\\x` + hex.EncodeToString(value))
			case time.Time:
				_, _ = out.WriteString(value.Format(time.RFC3339Nano))
			default:
				fmt.Fprint(out, value)
			}
		}
		return out.WriteByte('\n')
	})
	if err != nil {
		return err
	}
	return out.Flush()
}
