package tool

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const maxRedirects = 5

var errRedirect = errors.New("the redirect was not followed")

// checkRedirect lets nothing of a request go to another host but a bare GET.
func (c *call) checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return fmt.Errorf("%w: there were more than %d", errRedirect, maxRedirects)
	}
	next.Header.Del("Referer") // it holds the query
	elsewhere := func(r *http.Request) bool { return !sameHost(via[0].URL, r.URL) }
	if !elsewhere(next) && !slices.ContainsFunc(via, elsewhere) {
		return nil
	}
	if next.Method != http.MethodGet && next.Method != http.MethodHead {
		return fmt.Errorf("%w: it would repeat the %s at another host, %s", errRedirect, next.Method, next.URL.Host)
	}
	if target := next.URL.String(); c.secrets.hide(target) != target {
		return fmt.Errorf("%w: it would take a secret to another host, %s", errRedirect, next.URL.Host)
	}
	next.Header = http.Header{"User-Agent": {userAgent}} //nolint:gosec // this drops every header of the tool, and passes none on
	return nil
}

// sameHost allows a change of scheme only from http to https, on their own ports.
func sameHost(from, to *url.URL) bool {
	upgrade := to.Scheme == "https" && to.Port() == ""
	return strings.EqualFold(from.Host, to.Host) && (from.Scheme == to.Scheme || upgrade)
}
