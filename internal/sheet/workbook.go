package sheet

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	// maxPartInMemory is the size past which a sheet, or the table of texts, is unpacked to disk.
	maxPartInMemory = 4 << 20
	// maxInMemory is for all other parts together, such as styles and pictures.
	maxInMemory = 48 << 20
	// bytesPerRow and bytesPerCell are about what they take of a sheet's XML.
	bytesPerRow, bytesPerCell = 40, 40
)

// workbook is the source of one sheet of an XLSX file.
type workbook struct {
	file *excelize.File
	rows *excelize.Rows
	line int
	// size is that of the largest sheet, and read an estimate of how much of it is behind.
	size, read int64
}

func isZip(content io.ReaderAt) bool {
	var mark [4]byte
	_, _ = content.ReadAt(mark[:], 0) // a shorter file is none
	return string(mark[:]) == "PK\x03\x04"
}

func errDamaged() error {
	return refuse(Malformed, "the workbook is damaged or incomplete; open it in a spreadsheet and save it again")
}

func (r *Reader) openWorkbook(path string, content *io.SectionReader, region string, options Options) error {
	size, err := checkParts(content)
	if err != nil {
		return err
	}
	file, err := excelize.OpenFile(path, excelize.Options{UnzipSizeLimit: MaxUnpackedBytes, UnzipXMLSizeLimit: maxPartInMemory, ShortDatePattern: shortDate(region)})
	if file == nil {
		return errDamaged()
	}
	book := &workbook{file: file, size: size}
	r.source, r.phones.rounds = book, true
	if err != nil || showNumbers(file, region) != nil {
		return errDamaged()
	}
	r.report.Sheets = slices.DeleteFunc(file.GetSheetList(), func(name string) bool {
		visible, _ := file.GetSheetVisible(name)
		return !visible
	})
	var refusal error
	for _, name := range r.report.Sheets {
		if options.Sheet != "" && Key(name) != Key(options.Sheet) {
			continue
		}
		if err = book.turnTo(name); err == nil {
			err = r.findLayout(options.PhoneColumn)
		}
		if err == nil {
			r.report.Sheet = name
			return nil
		}
		// A sheet with rows says more than an empty one.
		if earlier, ok := errors.AsType[*Error](refusal); !ok || earlier.Cause == Empty {
			refusal = err
		}
	}
	return cmp.Or[error](refusal, refuse(WrongOption, "the workbook has no sheet %.40q; it has %s", options.Sheet, strings.Join(r.report.Sheets, ", ")))
}

// checkParts reads the archive's index, and so refuses before anything is unpacked. It returns the size of the largest sheet.
func checkParts(content *io.SectionReader) (largestSheet int64, err error) {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return 0, errDamaged()
	}
	var unpacked, inMemory uint64
	what := "an archive, and not an XLSX workbook"
	for _, part := range archive.File {
		name, size := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/")), min(part.UncompressedSize64, MaxUnpackedBytes+1)
		isSheet := strings.HasPrefix(name, "xl/worksheets/sheet")
		if unpacked += size; size <= maxPartInMemory || !isSheet && name != "xl/sharedstrings.xml" {
			inMemory += size
		}
		switch {
		case name == "xl/workbook.bin":
			return 0, errFormat("a binary workbook (.xlsb)")
		case name == "content.xml":
			what = "an OpenDocument file (.ods)"
		case strings.HasPrefix(name, "xl/worksheets/"):
			largestSheet = max(largestSheet, int64(size))
		}
	}
	switch {
	case largestSheet == 0:
		return 0, errFormat(what)
	case unpacked > MaxUnpackedBytes:
		return 0, refuse(TooLarge, "the workbook unpacks to over %d MB; save the list as CSV", MaxUnpackedBytes>>20)
	case inMemory > maxInMemory:
		return 0, refuse(TooLarge, "the workbook has over %d MB of pictures, styles and small sheets; save the list as CSV", maxInMemory>>20)
	}
	return largestSheet, nil
}

func (w *workbook) turnTo(sheet string) (err error) {
	w.closeSheet()
	if w.rows, err = w.file.Rows(sheet); err != nil {
		return errDamaged()
	}
	w.line, w.read = 0, 0
	return nil
}

func (w *workbook) next() (record, error) {
	if !w.rows.Next() {
		if w.rows.Error() != nil {
			return record{}, errDamaged()
		}
		w.read = w.size
		return record{}, io.EOF
	}
	cells, err := w.rows.Columns()
	if err != nil {
		return record{}, errDamaged()
	}
	for i, cell := range cells {
		cells[i] = withDecimalComma(cell)
	}
	w.line++
	w.read += bytesPerRow + bytesPerCell*int64(len(cells))
	return record{line: w.line, cells: cells}, nil
}

func (w *workbook) progress() float64 { return min(1, float64(w.read)/float64(w.size)) }

func (w *workbook) closeSheet() {
	if w.rows != nil {
		_ = w.rows.Close() // it was only read
	}
}

func (w *workbook) Close() error {
	w.closeSheet()
	return w.file.Close()
}
