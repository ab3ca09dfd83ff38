package console

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/negotiate"
)

// types does not come from package mime, which believes the system's tables.
var types = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".png": "image/png", ".woff2": "font/woff2",
}

// An asset is read and packed when first asked for, so that a start costs nothing.
type asset struct {
	contentType   string
	plain, packed func() ([]byte, error)
}

func loadAssets(build fs.FS) (map[string]asset, error) {
	entries, err := fs.ReadDir(build, "assets")
	assets := map[string]asset{}
	for _, entry := range entries {
		a := asset{
			contentType: cmp.Or(types[path.Ext(entry.Name())], echo.MIMEOctetStream),
			plain:       func() ([]byte, error) { return fs.ReadFile(build, "assets/"+entry.Name()) },
		}
		if strings.HasPrefix(a.contentType, "text/") {
			a.packed = sync.OnceValues(func() ([]byte, error) {
				plain, err := a.plain()
				return pack(plain), err
			})
		}
		assets[entry.Name()] = a
	}
	return assets, err
}

func pack(plain []byte) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(plain) // a buffer takes everything
	_ = packer.Close()
	return packed.Bytes()
}

func (s Console) serveAsset(c echo.Context) error {
	a, found := s.assets[c.Param("name")]
	if !found {
		return echo.ErrNotFound
	}
	header, read := c.Response().Header(), a.plain
	if a.packed != nil && negotiate.Gzip(c.Request()) {
		header.Set(echo.HeaderContentEncoding, "gzip")
		read = a.packed
	}
	body, err := read()
	if err != nil {
		return err
	}
	// A name holds a hash of the content.
	header.Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	header.Set(echo.HeaderXContentTypeOptions, "nosniff")
	return c.Blob(http.StatusOK, a.contentType, body)
}
