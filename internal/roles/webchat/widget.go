package webchat

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/negotiate"
	"github.com/flowai/flowai/internal/resource"
)

func (g *Gateway) config(c echo.Context, channel *resource.Channel) error {
	look := cmp.Or(channel.Widget, &resource.Widget{})
	return c.JSON(http.StatusOK, map[string]any{
		"title": look.Title, "greeting": look.Greeting, "color": look.Color, "language": look.Language,
		"limits": map[string]int{"textLength": maxTextLength, "uploadBytes": maxUploadBytes},
	})
}

func serveScript(script []byte) echo.HandlerFunc {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // nothing here can fail
	_, _ = packer.Write(script)
	_ = packer.Close()
	digest := sha256.Sum256(script)
	// Weak, so that one tag serves both encodings.
	tag := fmt.Sprintf(`W/"%x"`, digest[:12])

	return func(c echo.Context) error {
		header, body := c.Response().Header(), script
		header.Set(echo.HeaderContentType, "text/javascript; charset=utf-8")
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderCacheControl, "public, max-age=300")
		header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
		header.Set(echo.HeaderAccessControlAllowOrigin, "*")
		header.Set("Cross-Origin-Resource-Policy", "cross-origin")
		header.Set("ETag", tag)
		if negotiate.Gzip(c.Request()) {
			header.Set(echo.HeaderContentEncoding, "gzip")
			body = packed.Bytes()
		}
		http.ServeContent(c.Response(), c.Request(), "", time.Time{}, bytes.NewReader(body))
		return nil
	}
}
