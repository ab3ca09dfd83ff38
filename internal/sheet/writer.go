package sheet

import (
	"bufio"
	"io"
	"strings"
)

// Writer writes CSV in UTF-8 with a byte order mark, by which Excel knows it.
type Writer struct{ out *bufio.Writer }

// NewWriter begins a file. Nothing reaches w before some rows have been written, or Flush is called.
func NewWriter(w io.Writer) *Writer {
	out := bufio.NewWriterSize(w, 32<<10)
	_, _ = out.WriteString("\ufeff") // the buffer keeps its first error for Write and Flush
	return &Writer{out}
}

// Write adds a row. A cell that a spreadsheet would run as a formula gets an apostrophe
// before it, which a Reader takes off. Write a phone with its +, and it stays text too.
func (w *Writer) Write(cells ...string) error {
	for i, cell := range cells {
		if i > 0 {
			_ = w.out.WriteByte(',')
		}
		if startsFormula(cell) {
			cell = "'" + cell
		}
		// encoding/csv would leave a semicolon bare, and a spreadsheet that splits there would find a formula after it.
		if strings.ContainsAny(cell, ",;\t\"\r\n") {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		_, _ = w.out.WriteString(cell)
	}
	_, err := w.out.WriteString("\r\n")
	return err
}

// Flush ends the file.
func (w *Writer) Flush() error { return w.out.Flush() }

func startsFormula(cell string) bool {
	cell = strings.TrimLeft(cell, " \t\r\n")
	return cell != "" && strings.IndexByte("=+-@", cell[0]) >= 0
}
