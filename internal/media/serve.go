package media

import (
	"cmp"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/store"
)

const (
	// stallTimeout is how long a transfer may go without progress.
	stallTimeout = 30 * time.Second
	// uploadTimeout ends an upload that only ever trickles.
	uploadTimeout = time.Hour
)

// Serve answers with a file, or the range asked of it, in a way that no browser
// will run. The caller has checked who asks. After an error nothing has been written.
func (f *Files) Serve(w http.ResponseWriter, r *http.Request, id string) error {
	file, content, err := f.Open(r.Context(), id)
	if err != nil {
		return err
	}
	defer content.Close()

	contentType, inline := presentation(file.MimeType)
	disposition := "attachment"
	if inline {
		disposition = "inline"
	}
	header := w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": cmp.Or(cleanName(file.Filename), file.ID)}))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "default-src 'none'; img-src 'self'; media-src 'self'; sandbox")
	// The bytes never change, but a browser must ask each time whether they are still to be had.
	header.Set("Cache-Control", "private, no-cache")
	header.Set("ETag", `"`+file.ID+`"`)
	// Each range of a list would be a request to the bucket; HTTP allows the whole file as the answer.
	if strings.Contains(r.Header.Get("Range"), ",") {
		r.Header.Del("Range")
	}
	http.ServeContent(steadyWriter{w}, r, "", time.Time{}, content)
	return nil
}

// HTTPStatus is the status for an error of this package that is not our fault, or else 0.
func HTTPStatus(err error) int {
	switch {
	case errors.Is(err, store.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, ErrNotYet):
		return http.StatusConflict
	case errors.Is(err, ErrGone):
		return http.StatusGone
	case errors.Is(err, ErrTooLarge):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, ErrBrokenOff):
		return http.StatusBadRequest
	}
	return 0
}

// steadyWriter hangs up on a client that stops reading.
type steadyWriter struct{ http.ResponseWriter }

func (w steadyWriter) Write(p []byte) (int, error) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(stallTimeout))
	return w.ResponseWriter.Write(p)
}

// RequestBody is r.Body for an upload. In place of the server's deadline for
// the whole request, it has one that moves on for as long as bytes keep coming.
func RequestBody(w http.ResponseWriter, r *http.Request) io.Reader {
	return &steadyBody{body: r.Body, connection: http.NewResponseController(w), began: time.Now()}
}

// steadyBody reads the real clock, which is the one that sockets go by.
type steadyBody struct {
	body       io.Reader
	connection *http.ResponseController
	began      time.Time
	ended      bool
}

func (b *steadyBody) Read(p []byte) (int, error) {
	// After the body, a deadline would cancel the request while its file is being stored.
	if !b.ended {
		_ = b.connection.SetReadDeadline(time.Now().Add(min(stallTimeout, uploadTimeout-time.Since(b.began))))
	}
	n, err := b.body.Read(p)
	b.ended = err != nil
	return n, err
}

// ResponseBody is w for a download, with a deadline that moves on for as long as bytes keep going.
func ResponseBody(w http.ResponseWriter) io.Writer { return steadyWriter{w} }
