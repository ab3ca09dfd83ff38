package sheet

import (
	"fmt"
	"strings"
)

const (
	reportedRejections = 100
	sampleRows         = 10
	// quotedLength is how many bytes of a cell a rejection repeats.
	quotedLength = 80
)

// Reason is why a row is left out.
type Reason string

// The reasons.
const (
	NoPhone      Reason = "no_phone"
	InvalidPhone Reason = "invalid_phone"
	MangledPhone Reason = "mangled_phone"
	ExtraCells   Reason = "extra_cells"
	Duplicate    Reason = "duplicate"
)

// Rejection is a row that is left out.
type Rejection struct {
	Line      int    `json:"line"`
	Reason    Reason `json:"reason" enum:"no_phone,invalid_phone,mangled_phone,extra_cells,duplicate"`
	Value     string `json:"value" doc:"The phone as written."`
	FirstLine int    `json:"firstLine,omitempty" doc:"Of a duplicate: the row that is kept."`
	Message   string `json:"message"`
}

func reject(line int, reason Reason, value string, firstLine int) *Rejection {
	r := &Rejection{Line: line, Reason: reason, Value: strings.ToValidUTF8(value[:min(len(value), quotedLength)], ""), FirstLine: firstLine}
	switch reason {
	case NoPhone:
		r.Message = "the phone is empty"
	case InvalidPhone:
		r.Message = fmt.Sprintf("%q is not one phone number with its area code", r.Value)
	case MangledPhone:
		r.Message = fmt.Sprintf("a spreadsheet rounded the phone to %s, in scientific notation, and its last digits are lost; format the column as text and copy the phones in again", r.Value)
	case ExtraCells:
		r.Message = "the row has more cells than the header; put quotes around a value that holds the separator"
	case Duplicate:
		if r.Message = "the phone was added before"; firstLine > 0 {
			r.Message = "the phone is in an earlier file"
			if firstLine > 0 {
				r.Message = fmt.Sprintf("the same phone as line %d", firstLine)
			}
		}
	}
	return r
}

// SampleRow is one of the first good rows.
type SampleRow struct {
	Line   int      `json:"line"`
	Phone  string   `json:"phone" doc:"Digits, with the country code."`
	Values []string `json:"values" nullable:"false"`
}

// Report is what a list holds. Previews and imports answer with it.
type Report struct {
	Sheet       string      `json:"sheet,omitempty" doc:"Of a workbook: the one that was read."`
	Sheets      []string    `json:"sheets,omitempty" doc:"Of a workbook: all that are not hidden."`
	Columns     []Column    `json:"columns" nullable:"false"`
	PhoneColumn string      `json:"phoneColumn" doc:"Its key. In a preview it is empty if the caller must choose, and then no row is read."`
	Rows        int         `json:"rows" doc:"Accepted, rejected and duplicates together. Empty rows do not count."`
	Accepted    int         `json:"accepted"`
	Rejected    int         `json:"rejected"`
	Duplicates  int         `json:"duplicates"`
	Sample      []SampleRow `json:"sample" nullable:"false" doc:"The first 10 accepted."`
	Rejections  []Rejection `json:"rejections" nullable:"false" doc:"The first 100 rejected or duplicate."`
}

func (r *Report) count(row Row) {
	r.Rows++
	switch {
	case row.Rejection == nil:
		if r.Accepted++; len(r.Sample) < sampleRows {
			r.Sample = append(r.Sample, SampleRow{Line: row.Line, Phone: row.Phone, Values: row.Values})
		}
		return
	case row.Rejection.Reason == Duplicate:
		r.Duplicates++
	default:
		r.Rejected++
	}
	if len(r.Rejections) < reportedRejections {
		r.Rejections = append(r.Rejections, *row.Rejection)
	}
}
