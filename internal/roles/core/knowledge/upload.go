package knowledge

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/knowledge"
	"github.com/flowai/flowai/internal/media"
)

const (
	// readsAtOnce bounds the memory and the processors that uploads take from conversations.
	readsAtOnce = 2
	// storeTimeout is for the database, since an upload as a whole has no deadline.
	storeTimeout = 30 * time.Second
)

type uploadQuery struct {
	DocumentPath
	Charset string `query:"charset" doc:"That of a text that is not UTF-8 and has no byte order mark, such as windows-1252."`
}

func (h handlers) upload(w http.ResponseWriter, r *http.Request, q *uploadQuery) error {
	file := knowledge.File{Name: q.Filename, Charset: q.Charset}
	if err := h.checkUpload(r, q.Name, file); err != nil {
		return explain(err)
	}
	select {
	case h.reading <- struct{}{}:
		defer func() { <-h.reading }()
	case <-time.After(knowledge.MaxReadTime):
		return huma.Error503ServiceUnavailable("other documents are being read; try again")
	}
	var err error
	if file.Content, err = io.ReadAll(io.LimitReader(media.RequestBody(w, r), knowledge.MaxFileBytes+1)); err != nil {
		return huma.Error400BadRequest("the file did not arrive whole; send it again")
	}
	document, err := knowledge.Read(r.Context(), file)
	if err != nil {
		return explain(err)
	}
	ctx, cancel := context.WithTimeout(r.Context(), storeTimeout)
	defer cancel()
	row, err := h.store.PutDocument(ctx, q.Name, document)
	if err != nil {
		return explain(err)
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(present(row)) // fails only if the caller has left
	return nil
}

// checkUpload refuses what it can before the body is read.
func (h handlers) checkUpload(r *http.Request, name string, file knowledge.File) error {
	if r.ContentLength > knowledge.MaxFileBytes {
		return knowledge.ErrTooLarge
	}
	// A form's wrapping would be taken for the document's text.
	if strings.HasPrefix(strings.ToLower(r.Header.Get("Content-Type")), "multipart/") {
		return huma.Error415UnsupportedMediaType("send the file itself as the body, not a form")
	}
	ctx, cancel := context.WithTimeout(r.Context(), storeTimeout)
	defer cancel()
	if err := h.checkExists(ctx, name); err != nil {
		return err
	}
	return file.Check()
}
