// Package console serves the built console: its one page, and that page's assets.
package console

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// noncePlaceholder is html.cspNonce of web/console/vite.config.ts.
const noncePlaceholder = "CSP_NONCE"

// reserved are the first segments of other routes, also those of roles that this process may not run.
var reserved = []string{"api", "assets", "debug", "dev", "healthz", "media", "metrics", "readyz", "webchat", "webhooks", "widget.js"}

// Console is the output of Vite: index.html and assets/.
type Console struct {
	page   []byte
	assets map[string]asset
}

// Load reads a build.
func Load(build fs.FS) (Console, error) {
	page, err := fs.ReadFile(build, "index.html")
	if err != nil {
		return Console{}, err
	}
	assets, err := loadAssets(build)
	return Console{page: page, assets: assets}, err
}

// Routes adds the page at / and the assets. A browser that opens an address
// which no route has gets the page too, whose own router takes it from there.
func (s Console) Routes(e *echo.Echo) {
	reading := []string{http.MethodGet, http.MethodHead}
	e.Match(reading, "/", s.servePage)
	e.Match(reading, "/assets/:name", s.serveAsset)
	// A route for /* would turn every other 404 and 405 into its own.
	e.Use(func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			err := next(c)
			if errors.Is(err, echo.ErrNotFound) && wantsPage(c.Request()) {
				return s.servePage(c)
			}
			return err
		}
	})
}

func wantsPage(r *http.Request) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	return r.Method == http.MethodGet && !slices.Contains(reserved, first) && strings.Contains(r.Header.Get(echo.HeaderAccept), echo.MIMETextHTML)
}

func (s Console) servePage(c echo.Context) error {
	nonce, header := rand.Text(), c.Response().Header()
	header.Set(echo.HeaderContentSecurityPolicy, policy(nonce))
	header.Set(echo.HeaderXFrameOptions, "DENY")
	header.Set(echo.HeaderXContentTypeOptions, "nosniff")
	header.Set(echo.HeaderReferrerPolicy, "same-origin")
	header.Set(echo.HeaderCacheControl, "no-store")
	return c.HTMLBlob(http.StatusOK, bytes.ReplaceAll(s.page, []byte(noncePlaceholder), []byte(nonce)))
}

// policy allows nothing from elsewhere. The nonce is for the style elements that
// Mantine writes, and blob: for the preview of a file that is about to be sent.
func policy(nonce string) string {
	return "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-" + nonce + "'; font-src 'self'; connect-src 'self'; " +
		"img-src 'self' blob: data:; media-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
}
