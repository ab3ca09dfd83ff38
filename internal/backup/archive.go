package backup

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/store"
)

// Why a file is refused.
var (
	ErrNotABackup = errors.New("it is not a flowai backup")
	ErrDamaged    = errors.New("the backup is damaged")
	ErrTooNew     = errors.New("the backup is from a newer flowai")
)

const maxManifest = 4 << 20

// Archive is a backup that can be read.
type Archive struct {
	Manifest
	files fs.FS
}

// Open reads an archive's manifest, and no more.
func Open(file io.ReaderAt, size int64) (*Archive, error) {
	reader, err := zip.NewReader(file, size)
	if err != nil {
		return nil, explainStart(file, size)
	}
	a := &Archive{files: reader}
	// Somebody who unpacks it and packs it again often takes the folder along.
	if nested, _ := fs.Glob(reader, "*/"+manifestPart); len(nested) == 1 {
		a.files, _ = fs.Sub(reader, path.Dir(nested[0]))
	}
	manifest, err := a.files.Open(manifestPart)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w: this ZIP archive has no %s; if the backup is inside it, unpack that first", ErrNotABackup, manifestPart)
	} else if err != nil {
		return nil, fmt.Errorf("%w: %s: %w", ErrDamaged, manifestPart, err)
	}
	defer manifest.Close()
	text, err := io.ReadAll(io.LimitReader(manifest, maxManifest))
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w", ErrDamaged, manifestPart, err)
	}
	// A newer format may have given the other fields other types.
	switch err := json.Unmarshal(text, &a.Manifest); {
	case a.Format == 0:
		return nil, fmt.Errorf("%w: its %s is another program's", ErrNotABackup, manifestPart)
	case a.Format > format:
		return nil, fmt.Errorf("%w: its format is %d, and this release reads up to %d; restore it with flowai %q or later", ErrTooNew, a.Format, format, a.Version)
	case err != nil || a.Schema <= 0 || a.Installation == "":
		return nil, fmt.Errorf("%w: %s cannot be read", ErrDamaged, manifestPart)
	case a.Schema > store.LatestSchema():
		return nil, fmt.Errorf("%w: its schema is at version %d, and this release knows only %d; restore it with flowai %q or later", ErrTooNew, a.Schema, store.LatestSchema(), a.Version)
	}
	return a, nil
}

// explainStart says why a file is no ZIP archive.
func explainStart(file io.ReaderAt, size int64) error {
	start := make([]byte, 2)
	_, err := file.ReadAt(start, 0)
	switch {
	case size == 0:
		return fmt.Errorf("%w: the file is empty", ErrNotABackup)
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case bytes.Equal(start, []byte("PK")):
		return fmt.Errorf("%w: its end is missing, as when a copy is cut short", ErrDamaged)
	}
	return fmt.Errorf("%w, which is a ZIP archive; if it was compressed or encrypted once more, undo that first", ErrNotABackup)
}

// Verify reads every part, and compares it with the manifest.
func (a *Archive) Verify(ctx context.Context) error {
	needed := []string{keysPart, sessionsPart, entriesPart}
	for _, table := range a.Tables {
		needed = append(needed, tablePart(table.Name))
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(needed, maps.Keys(a.Parts))))) {
		hash, lines := sha256.New(), lineCounter(0)
		err := a.read(ctx, name, func(part io.Reader) error {
			_, err := io.Copy(io.MultiWriter(hash, &lines), io.LimitReader(part, a.Parts[name].Bytes+1))
			return err
		})
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("%w: it lacks %q", ErrDamaged, name)
		case err != nil:
			return fmt.Errorf("%w: %q cannot be read: %w", ErrDamaged, name, err)
		case hex.EncodeToString(hash.Sum(nil)) != a.Parts[name].SHA256, name != mediaPart && int64(lines) != a.Parts[name].Count:
			return fmt.Errorf("%w: %q is not as it was written", ErrDamaged, name)
		}
	}
	return nil
}

type lineCounter int64

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte("\n")))
	return len(p), nil
}

// CheckKeys fails unless the keys open all that is encrypted in the archive.
func (a *Archive) CheckKeys(keys [][]byte) error {
	var given []string
	for _, key := range keys {
		given = append(given, store.KeyID(key))
	}
	for _, needed := range a.Keys {
		if slices.Contains(given, needed) {
			continue
		}
		have := "there is none here"
		if len(given) > 0 {
			have = "here there is only " + strings.Join(given, " and ")
		}
		return fmt.Errorf("the backup needs the secret key whose id is %q, and %s", needed, have)
	}
	return nil
}

type stoppable struct {
	io.Reader
	stopped func() error
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.stopped(); err != nil {
		return 0, err
	}
	return s.Reader.Read(p)
}

func (a *Archive) read(ctx context.Context, name string, read func(io.Reader) error) error {
	part, err := a.files.Open(name)
	if err != nil {
		return err
	}
	defer part.Close()
	return read(bufio.NewReaderSize(stoppable{part, ctx.Err}, 64<<10))
}

// readLines undoes writeLines.
func readLines[T any](ctx context.Context, a *Archive, name string, each func(T) error) error {
	return a.read(ctx, name, func(part io.Reader) error {
		decoder := json.NewDecoder(part)
		decoder.UseNumber()
		for {
			var value T
			if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			if err := each(value); err != nil {
				return err
			}
		}
	})
}

// page is how many records go to Redis at once.
const page = 500

func readPages[T any](ctx context.Context, a *Archive, name string, each func([]T) error) error {
	var values []T
	err := readLines(ctx, a, name, func(value T) (err error) {
		if values = append(values, value); len(values) == page {
			err, values = each(values), nil
		}
		return err
	})
	if err != nil || len(values) == 0 {
		return err
	}
	return each(values)
}

// rows gives a table's, each value in the Go type of its column's kind.
func (a *Archive) rows(ctx context.Context) store.Rows {
	return func(t store.Table, each func([]any) error) error {
		return readLines(ctx, a, tablePart(t.Name), func(row []any) (err error) {
			if len(row) != len(t.Columns) {
				return fmt.Errorf("%w: a row has %d values for %d columns", ErrDamaged, len(row), len(t.Columns))
			}
			for i, column := range t.Columns {
				if row[i], err = typed(column.Kind, row[i]); err != nil {
					return fmt.Errorf("%w: %s: %w", ErrDamaged, column.Name, err)
				}
			}
			return each(row)
		})
	}
}

func typed(kind store.Kind, value any) (any, error) {
	switch value := value.(type) {
	case json.Number:
		if kind == store.KindReal {
			return value.Float64()
		}
		return value.Int64()
	case string:
		switch kind {
		case store.KindTime:
			return time.Parse(time.RFC3339Nano, value)
		case store.KindBytes:
			return base64.StdEncoding.DecodeString(value)
		}
	}
	return value, nil
}
