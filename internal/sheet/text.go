package sheet

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

const (
	headBytes   = 64 << 10
	maxRowBytes = 256 << 10
)

// text is the source of a CSV file.
type text struct {
	content *io.SectionReader
	csv     *csv.Reader
	row     *rowBytes
	// line is where the last record began.
	line int
}

func openText(content *io.SectionReader, phones *phones) (source, error) {
	whole := func() *io.SectionReader { return io.NewSectionReader(content, 0, content.Size()) }
	charset := unicode.UTF8
	if _, err := io.Copy(io.Discard, transform.NewReader(whole(), encoding.UTF8Validator)); err != nil {
		charset = charmap.Windows1252
	}
	decode := func(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(charset.NewDecoder())) }

	head, err := io.ReadAll(io.LimitReader(decode(whole()), headBytes))
	if err != nil {
		return nil, err
	}
	if err := checkIsText(head); err != nil {
		return nil, err
	}
	lines := decode
	// Excel for the Mac has ended lines with a carriage return alone.
	if bytes.Count(head, []byte("\r")) > 2*bytes.Count(head, []byte("\n")) {
		toLineFeed := func(r rune) rune {
			if r == '\r' {
				return '\n'
			}
			return r
		}
		head = bytes.Map(toLineFeed, head)
		lines = func(r io.Reader) io.Reader { return transform.NewReader(decode(r), runes.Map(toLineFeed)) }
	}
	separator := separatorOf(head, phones)
	open := func() *text {
		t := &text{content: whole()}
		t.row = &rowBytes{from: lines(t.content)}
		t.csv = newCSV(bufio.NewReaderSize(t.row, headBytes/2), separator)
		return t
	}
	if content.Size() > MaxRows*minDigits {
		if err := checkLength(open()); err != nil {
			return nil, err
		}
	}
	return open(), nil
}

// checkIsText names the files that are most often taken for a list.
func checkIsText(head []byte) error {
	start := strings.ToLower(string(bytes.TrimSpace(head[:min(len(head), 64)])))
	switch {
	case strings.HasPrefix(start, "ðï\x11à"): // the mark of Office's older files, as Windows-1252
		return errFormat("an old Excel workbook (.xls), or one with a password")
	case strings.HasPrefix(start, "%pdf"):
		return refuse(WrongFormat, "the file is a PDF; export the list as XLSX or CSV from where it came")
	case strings.HasPrefix(start, "<"):
		return errFormat("a web page or XML, whatever its name says")
	case strings.HasPrefix(start, "begin:vcard"):
		return refuse(WrongFormat, "the file is a vCard; export the contacts as CSV")
	case strings.HasPrefix(start, "{"), strings.HasPrefix(start, "[{"), strings.HasPrefix(start, "[\n"):
		return refuse(WrongFormat, "the file is JSON; send the list as CSV or XLSX")
	// Exports from databases have a stray NUL now and then.
	case bytes.Count(head, []byte{0}) > 1+len(head)/1000:
		return errFormat("not a CSV or XLSX list")
	}
	return nil
}

// checkLength refuses a list that is too long before anybody works on its rows.
func checkLength(t *text) error {
	t.csv.ReuseRecord = true
	for range MaxRows + headRows {
		if _, err := nextFilled(t); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return errTooManyRows()
}

func newCSV(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return reader
}

// separatorOf picks the separator that leaves most phones whole and, of those, most rows alike.
func separatorOf(head []byte, phones *phones) (separator rune) {
	best := []int{-1}
	for _, candidate := range ",;\t|" {
		reader, withPhone, alike, widths := newCSV(bytes.NewReader(head), candidate), 0, 0, map[int]int{}
		for range headRows {
			cells, err := reader.Read()
			if err != nil {
				break
			}
			if slices.ContainsFunc(cells, func(cell string) bool { return phones.resembles(tidy(cell)) }) {
				withPhone++
			}
			if len(cells) > 1 {
				widths[len(cells)]++
				alike = max(alike, widths[len(cells)])
			}
		}
		if score := []int{withPhone, alike}; slices.Compare(score, best) > 0 {
			separator, best = candidate, score
		}
	}
	return separator
}

func (t *text) next() (record, error) {
	cells, err := t.csv.Read()
	if errors.Is(err, errLongRow) {
		return record{}, refuse(Malformed, "the row after line %d is over %d KB; look there for a quote (\") that is never closed", t.line, maxRowBytes>>10)
	} else if err != nil {
		return record{}, err
	}
	t.line, _ = t.csv.FieldPos(0)
	written := t.row.take(t.csv.InputOffset())
	// A stray quote is let pass, unless it would swallow the rows below it.
	if slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
		strict := newCSV(bytes.NewReader(written), t.csv.Comma)
		strict.LazyQuotes = false
		if _, err := strict.Read(); errors.Is(err, csv.ErrQuote) {
			return record{}, refuse(Malformed, "line %d opens a quote (\") that does not close at the end of its cell; remove it, or save the list again from a spreadsheet", t.line)
		}
	}
	return record{line: t.line, cells: cells}, nil
}

func (t *text) progress() float64 {
	read, _ := t.content.Seek(0, io.SeekCurrent)
	return float64(read) / float64(max(1, t.content.Size()))
}

func (*text) Close() error { return nil }

var errLongRow = errors.New("the row is too long")

// rowBytes keeps the text of the row being read, and bounds it.
type rowBytes struct {
	from io.Reader
	held []byte
	// offset is where held begins.
	offset int64
}

func (b *rowBytes) Read(p []byte) (int, error) {
	if len(b.held) > maxRowBytes {
		// Empty lines belong to no row.
		row := bytes.TrimLeft(b.held, "\r\n")
		if b.take(b.offset + int64(len(b.held)-len(row))); len(row) > maxRowBytes {
			return 0, errLongRow
		}
	}
	n, err := b.from.Read(p)
	b.held = append(b.held, p[:n]...)
	return n, err
}

// take gives the text up to an offset, and forgets it.
func (b *rowBytes) take(end int64) []byte {
	taken := b.held[:end-b.offset]
	b.held, b.offset = b.held[len(taken):], end
	return taken
}
