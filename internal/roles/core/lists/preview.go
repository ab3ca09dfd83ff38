package lists

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"strconv"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
)

// ListPreview is what an import of the same file would find.
type ListPreview struct {
	sheet.Report
	NameColumn string `json:"nameColumn,omitempty" doc:"The key of the column from which contacts would take their names."`
}

// eachRow visits the rest of a list.
func eachRow(list *sheet.Reader, visit func(sheet.Row) error) error {
	for {
		row, err := list.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return rest.FromList(err)
		}
		if err := visit(row); err != nil {
			return err
		}
	}
}

func preview(w http.ResponseWriter, r *http.Request, q *FileQuery) error {
	list, done, err := q.Receive(w, r, q.DefaultRegion)
	if refusal, refused := errors.AsType[*sheet.Error](err); refused && refusal.Cause == sheet.NoPhoneColumn {
		answer(w, http.StatusOK, ListPreview{Report: sheet.Report{Columns: refusal.Columns, Sample: []sheet.SampleRow{}, Rejections: []sheet.Rejection{}}})
		return nil
	} else if err != nil {
		return err
	}
	defer done()
	if err := eachRow(list, func(sheet.Row) error { return nil }); err != nil {
		return err
	}
	answer(w, http.StatusOK, ListPreview{Report: list.Report(), NameColumn: nameColumnOf(list.Columns())})
	return nil
}

// rejections keeps each row's own cells, so that they can be mended and imported.
func rejections(w http.ResponseWriter, r *http.Request, q *FileQuery) error {
	list, done, err := q.Receive(w, r, q.DefaultRegion)
	if err != nil {
		return err
	}
	defer done()
	header := []string{columnLine, columnReason}
	for _, column := range list.Columns() {
		header = append(header, cmp.Or(column.Header, column.Key))
	}
	return rest.Download(w, "left-out.csv", header, func(out *sheet.Writer) error {
		return eachRow(list, func(row sheet.Row) error {
			if row.Rejection == nil {
				return nil
			}
			return out.Write(append([]string{strconv.Itoa(row.Line), row.Rejection.Message}, row.Values...)...)
		})
	})
}
