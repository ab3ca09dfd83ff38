// Package sheet reads lists of people from CSV and XLSX files as people save
// them, a row at a time, and writes CSV that a spreadsheet opens safely.
package sheet

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/message"
)

// Limits of a list. Past one, the whole list is refused.
const (
	MaxRows    = 1_000_000
	MaxBytes   = 200 << 20
	MaxColumns = 200
	// MaxUnpackedBytes is for all the parts of a workbook together.
	MaxUnpackedBytes = 1 << 30
)

// Options say what a file cannot. All may be empty.
type Options struct {
	// DefaultRegion is the country of phones that have no country code. It is BR by default.
	DefaultRegion string
	// PhoneColumn is a header or its key.
	PhoneColumn string
	// Sheet is a workbook's. By default it is the first with a column of phones.
	Sheet string
}

// Row is a row under the header that is not empty.
type Row struct {
	// Line counts from 1, as an editor or a spreadsheet shows it.
	Line int
	// Phone is the digits of E.164. It is empty if the row is rejected.
	Phone string
	// Values has one trimmed text for each column. The caller may keep it.
	Values []string
	// Rejection is nil if the row is good.
	Rejection *Rejection
}

// record is a row as the file has it.
type record struct {
	line  int
	cells []string
}

// A source gives the records of one table, and then io.EOF.
type source interface {
	next() (record, error)
	progress() float64
	io.Closer
}

// Reader reads one list. It is not safe for concurrent use.
type Reader struct {
	source source
	phones *phones
	layout layout
	// ahead has the rows that were read to find the layout.
	ahead  []record
	seen   seenPhones
	report Report
}

// Open finds the header and the column of phones. What is wrong with the file or the options is an [*Error].
// The file stays the caller's, and may be opened again.
func Open(file *os.File, options Options) (*Reader, error) {
	region := regionOr(options.DefaultRegion)
	phones, err := newPhones(region)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxBytes {
		return nil, errTooLarge()
	}
	r := &Reader{phones: phones, seen: seenPhones{}, report: Report{Rejections: []Rejection{}, Sample: []SampleRow{}}}
	if content := io.NewSectionReader(file, 0, info.Size()); isZip(content) {
		err = r.openWorkbook(file.Name(), content, region, options)
	} else if r.source, err = openText(content, phones); err == nil {
		err = r.findLayout(options.PhoneColumn)
	}
	if err != nil {
		if r.source != nil {
			_ = r.Close() // the first error says more
		}
		return nil, err
	}
	return r, nil
}

func (r *Reader) findLayout(phoneColumn string) error {
	var head []record
	for len(head) < headRows {
		row, err := nextFilled(r.source)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		head = append(head, row)
	}
	layout, err := layoutOf(head, r.phones, phoneColumn)
	if err != nil {
		return err
	}
	r.layout, r.ahead = layout, head[layout.firstRow:]
	r.report.Columns, r.report.PhoneColumn = layout.columns, r.PhoneColumn().Key
	return nil
}

// nextFilled passes over empty rows, and tidies the cells of the next.
func nextFilled(s source) (record, error) {
	for {
		row, err := s.next()
		if err != nil {
			return record{}, err
		}
		for i, cell := range row.cells {
			row.cells[i] = tidy(cell)
		}
		if slices.ContainsFunc(row.cells, isFilled) {
			return row, nil
		}
	}
}

func isFilled(cell string) bool { return cell != "" }

// tidy trims a cell, and takes off what keeps a spreadsheet from reading it as a number or a formula.
func tidy(cell string) string {
	cell = strings.TrimSpace(message.Clean(strings.ReplaceAll(strings.ReplaceAll(cell, "\x00", ""), "\u00a0", " ")))
	switch {
	case len(cell) > 1 && cell[0] == '\'' && startsFormula(cell[1:]):
		return cell[1:]
	case len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.IndexByte(cell[2:], '"') == len(cell)-3:
		return cell[2 : len(cell)-1]
	}
	return cell
}

// Columns are in the order of a row's values.
func (r *Reader) Columns() []Column { return r.layout.columns }

// PhoneColumn is the one from which phones are read.
func (r *Reader) PhoneColumn() Column { return r.layout.columns[r.layout.phone] }

// Progress is about how much of the file has been read, from 0 to 1.
func (r *Reader) Progress() float64 { return r.source.progress() }

// Report tells of the rows read so far.
func (r *Reader) Report() Report { return r.report }

// Close removes what a workbook was unpacked to.
func (r *Reader) Close() error { return r.source.Close() }

// Next returns the next row, good or rejected, and io.EOF after the last.
// After any other error, the rows read so far are not the whole list and should be dropped.
func (r *Reader) Next() (row Row, err error) {
	var next record
	if len(r.ahead) > 0 {
		next, r.ahead = r.ahead[0], r.ahead[1:]
	} else if next, err = nextFilled(r.source); err != nil {
		return Row{}, err
	}
	if r.report.Rows == MaxRows {
		return Row{}, errTooManyRows()
	}
	row = r.check(next)
	r.report.count(row)
	return row, nil
}

func (r *Reader) check(next record) Row {
	width, cells := len(r.layout.columns), next.cells[min(r.layout.margin, len(next.cells)):]
	row := Row{Line: next.line, Values: cells[:min(width, len(cells))]}
	if missing := width - len(row.Values); missing > 0 {
		row.Values = append(row.Values, make([]string, missing)...)
	}
	written := row.Values[r.layout.phone]
	phone, reason := r.phones.read(written)
	// In a workbook, a cell beside the table is a note. In a text, it shows that the others have moved.
	if _, isText := r.source.(*text); isText && len(next.cells) > r.layout.width && slices.ContainsFunc(next.cells[r.layout.width:], isFilled) {
		reason = ExtraCells
	}
	if reason != "" {
		row.Rejection = reject(row.Line, reason, written, 0)
		return row
	}
	if first, repeated := r.seen.add(phone, row.Line); repeated {
		row.Rejection = reject(row.Line, Duplicate, written, first)
		return row
	}
	row.Phone = phone
	return row
}

// Exclude makes a duplicate of any row with a phone that the caller already has.
func (r *Reader) Exclude(phone string) { r.seen.add(phone, 0) }

// ReadPhone reads one phone as a list's would be, and gives "" for what is none. Only a wrong region is an error.
func ReadPhone(written, defaultRegion string) (string, error) {
	phones, err := newPhones(regionOr(defaultRegion))
	if err != nil {
		return "", err
	}
	phone, _ := phones.read(tidy(written))
	return phone, nil
}

func regionOr(given string) string { return strings.ToUpper(cmp.Or(strings.TrimSpace(given), "BR")) }
