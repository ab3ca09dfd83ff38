package webchat

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// uploadTimeout replaces the server's, which a phone on a poor network would not meet.
const uploadTimeout = 5 * time.Minute

// attachment is an upload, as a message in WhatsApp's shape names it. Sealed, it is the visitor's fileId.
type attachment struct {
	ID       string `json:"id"`
	MimeType string `json:"mime_type"`
	Filename string `json:"filename,omitempty"`
	Caption  string `json:"caption,omitempty"`
}

func fileScope(v visitor) []string { return []string{"file", v.ID} }

// kind is the type of the message that carries the file.
func (a attachment) kind() string {
	base, _, _ := strings.Cut(a.MimeType, ";")
	switch family, format, _ := strings.Cut(base, "/"); {
	case family == "image" && (format == "jpeg" || format == "png" || format == "gif" || format == "webp"):
		return "image"
	case family == "video":
		return "video"
	case family == "audio" && a.Caption == "": // audio has none
		return "audio"
	}
	return "document"
}

func (g *Gateway) upload(c echo.Context, _ *resource.Channel, v visitor) error {
	request := c.Request()
	size := request.ContentLength
	switch {
	case size > maxUploadBytes:
		return fileTooLarge()
	case size == 0:
		return badRequest("the file is empty")
	case size < 0:
		size = maxUploadBytes
	}
	if err := g.spend(c, g.limits.uploads, v, int(size-1)>>20+1); err != nil {
		return err
	}
	_ = http.NewResponseController(c.Response()).SetReadDeadline(g.Now().Add(uploadTimeout)) // else the server's stands

	described := store.File{MimeType: request.Header.Get(echo.HeaderContentType), Filename: c.QueryParam("name")}
	file, err := g.Files.Save(request.Context(), described, request.Body, maxUploadBytes)
	switch {
	case errors.Is(err, media.ErrTooLarge):
		return fileTooLarge()
	case errors.Is(err, media.ErrBrokenOff):
		return badRequest("the upload was cut short")
	case err != nil:
		return unavailable(c, "the file could not be stored; send it again", err)
	}
	sealed := g.signer.seal(attachment{ID: file.ID, MimeType: file.MimeType, Filename: file.Filename}, fileScope(v)...)
	return c.JSON(http.StatusCreated, map[string]string{"fileId": sealed})
}

func fileTooLarge() error { return tooLarge("the file is over %d MB", maxUploadBytes>>20) }
