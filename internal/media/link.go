package media

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
)

// Link is a path, to go after the installation's URL, at which anybody can read a file for a while.
func (f *Files) Link(id string, lifetime time.Duration) string {
	expires := strconv.FormatInt(f.now().Add(lifetime).Unix(), 10)
	return "/media/" + url.PathEscape(id) + "?expires=" + expires + "&signature=" + f.sign(id, expires)
}

func (f *Files) sign(id, expires string) string {
	mac := hmac.New(sha256.New, f.linkKey)
	mac.Write([]byte(strconv.Quote(id) + expires))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// Routes serves what Link gives.
func (f *Files) Routes(e *echo.Echo) {
	e.Match([]string{http.MethodGet, http.MethodHead}, "/media/:id", f.serveLink)
}

func (f *Files) serveLink(c echo.Context) error {
	id, expires := c.Param("id"), c.QueryParam("expires")
	if !hmac.Equal([]byte(c.QueryParam("signature")), []byte(f.sign(id, expires))) {
		return echo.NewHTTPError(http.StatusForbidden, "this link is not valid")
	}
	if until, _ := strconv.ParseInt(expires, 10, 64); f.now().Unix() > until {
		return echo.NewHTTPError(http.StatusForbidden, "this link has expired")
	}
	// The widget shows files on other sites, some of which embed only what says that it may be.
	c.Response().Header().Set("Cross-Origin-Resource-Policy", "cross-origin")
	err := f.Serve(c.Response(), c.Request(), id)
	if err == nil {
		return nil
	}
	if status := HTTPStatus(err); status != 0 {
		return echo.NewHTTPError(status, err.Error())
	}
	return echo.NewHTTPError(http.StatusServiceUnavailable, "the file cannot be read now; try again").SetInternal(err)
}
