package rest

import (
	"errors"
	"mime"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/sheet"
)

// ListQuery is the parameters of a route whose body is a CSV or XLSX file.
type ListQuery struct {
	PhoneColumn string `query:"phoneColumn" doc:"The header of the phones. By default it is found."`
	Sheet       string `query:"sheet" doc:"Of a workbook. By default, the first with phones."`
}

// Receive stores the request's body and opens it as a list. done closes and removes it.
// Its errors are ready to answer with; pass those of the reader through [FromList].
func (q ListQuery) Receive(w http.ResponseWriter, r *http.Request, defaultRegion string) (list *sheet.Reader, done func(), err error) {
	if strings.HasPrefix(strings.ToLower(r.Header.Get("Content-Type")), "multipart/") {
		return nil, nil, huma.Error415UnsupportedMediaType("send the file itself as the body, not a form")
	}
	upload, err := sheet.Spool(media.RequestBody(w, r), r.ContentLength)
	if err != nil {
		return nil, nil, FromList(err)
	}
	list, err = sheet.Open(upload.File, sheet.Options{DefaultRegion: defaultRegion, PhoneColumn: q.PhoneColumn, Sheet: q.Sheet})
	if err != nil {
		_ = upload.Close() // the first error says more
		return nil, nil, FromList(err)
	}
	return list, func() { _, _ = list.Close(), upload.Close() }, nil
}

// FromList is the answer to a list that is refused, and still wraps the refusal. Other errors pass unchanged.
func FromList(err error) error {
	refusal, refused := errors.AsType[*sheet.Error](err)
	if !refused {
		return err
	}
	status := http.StatusUnprocessableEntity
	switch refusal.Cause {
	case sheet.TooLarge:
		status = http.StatusRequestEntityTooLarge
	case sheet.WrongFormat:
		status = http.StatusUnsupportedMediaType
	case sheet.Incomplete:
		status = http.StatusBadRequest
	}
	return errors.Join(Refuse(status, string(refusal.Cause), refusal.Message), refusal)
}

// DownloadCSV begins an answer that a browser saves under a name. It may take as long as the caller keeps reading.
func DownloadCSV(w http.ResponseWriter, filename string) *sheet.Writer {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
	return sheet.NewWriter(media.ResponseBody(w))
}
