package metaapi

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"strings"
	"sync/atomic"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// uploadTimeout lets the largest file go at 3 Mbit/s.
const uploadTimeout = 5 * time.Minute

// mediaOf returns the one file that a call can carry, if it has one.
func mediaOf(content message.Content) *message.Media {
	if content.Template != nil {
		return content.Template.HeaderMedia
	}
	return content.Media
}

// withUpload returns the content with Meta's id in place of that of a stored file, which it uploads once.
func (g *Gateway) withUpload(ctx context.Context, channel *resource.Channel, d gateway.Delivery, tries *gateway.Tries) (message.Content, error) {
	content := d.Event.Content
	attached := mediaOf(content)
	if attached == nil || attached.FileID == "" {
		return content, nil
	}
	if tries.Prepared == "" {
		id, filename, err := g.upload(ctx, channel, *attached)
		if errors.Is(err, media.ErrNotYet) {
			err = &gateway.Later{After: choreo.Backoff(100*time.Millisecond, 5*time.Second, d.Waits)}
		}
		if err != nil {
			return content, err
		}
		tries.Prepared = id + " " + filename
	}
	uploaded := new(*attached)
	uploaded.URL = ""
	uploaded.FileID, uploaded.Filename, _ = strings.Cut(tries.Prepared, " ")
	if content.Template == nil {
		content.Media = uploaded
	} else {
		content.Template = new(*content.Template)
		content.Template.HeaderMedia = uploaded
	}
	return content, nil
}

func (g *Gateway) upload(ctx context.Context, channel *resource.Channel, attached message.Media) (id, filename string, err error) {
	stored, content, err := g.Files.Open(ctx, attached.FileID)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return "", "", notSent(codeMedia, fmt.Sprintf("there is no file with the id %q", attached.FileID))
	case errors.Is(err, media.ErrGone):
		return "", "", notSent(codeMedia, "its file has been erased, or was lost")
	case err != nil:
		return "", "", err
	}
	defer content.Close()
	mimeType, err := checkUpload(attached.Kind, stored, content)
	if err != nil {
		return "", "", err
	}

	filename = cmp.Or(attached.Filename, stored.Filename)
	source := &watchedReader{Reader: content}
	request := uploadRequest(mimeType, cmp.Or(filename, attached.Kind), source, stored.Size)
	request.Path, request.Token = channel.PhoneNumberID+"/media", channel.AccessToken.Reveal()
	var answer struct{ ID string }
	err = g.Graph.Do(ctx, request, &answer)
	if cause := source.failure.Load(); cause != nil {
		// Not Meta's fault, so no reason to rest the number.
		return "", "", fmt.Errorf("read file %s: %w", attached.FileID, *cause)
	}
	if err == nil && answer.ID == "" {
		err = fmt.Errorf("%w: it names no upload", meta.ErrInDoubt)
	}
	return answer.ID, filename, err
}

// uploadRequest streams a file between the two ends of a multipart form.
func uploadRequest(mimeType, filename string, content io.Reader, size int64) meta.Request {
	var ends bytes.Buffer // which no write can fail on
	form := multipart.NewWriter(&ends)
	_ = form.WriteField("messaging_product", "whatsapp")
	_ = form.WriteField("type", mimeType)
	oneLine := strings.Join(strings.Fields(filename), " ")
	_, _ = form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {multipart.FileContentDisposition("file", oneLine)}, "Content-Type": {mimeType}})
	head := int64(ends.Len())
	_ = form.Close()
	return meta.Request{
		Method: http.MethodPost, ContentType: form.FormDataContentType(), Timeout: uploadTimeout,
		Length: int64(ends.Len()) + size, Body: io.MultiReader(io.LimitReader(&ends, head), content, &ends),
	}
}

// watchedReader remembers why it failed, which the HTTP client reports as a broken call.
type watchedReader struct {
	io.Reader
	failure atomic.Pointer[error]
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.failure.Store(&err)
	}
	return n, err
}
