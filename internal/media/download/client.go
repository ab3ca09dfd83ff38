package download

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/guard"
)

const (
	maxRedirects = 5
	stallTimeout = 30 * time.Second
)

var errStalled = errors.New("the file's server stopped sending")

// Client fetches URLs that come from outside. No error of its holds one, since its query is a credential.
type Client struct {
	http *http.Client
	// trusted holds the "host:port" of the operator's URLs.
	trusted []string
	stall   time.Duration
}

// NewClient returns a client that reaches public addresses, and the origins of the URLs that the operator has set.
func NewClient(operatorURLs ...string) *Client {
	c := &Client{stall: stallTimeout}
	for _, text := range operatorURLs {
		if u, err := url.Parse(text); err == nil {
			c.trusted = append(c.trusted, hostPort(u))
		}
	}
	c.http = &http.Client{CheckRedirect: checkRedirect, Transport: &http.Transport{
		DialContext: guard.New(c.trusted).Dial, DisableCompression: true, MaxIdleConnsPerHost: slots,
		TLSHandshakeTimeout: stallTimeout, IdleConnTimeout: stallTimeout, MaxResponseHeaderBytes: 64 << 10,
	}}
	return c
}

func hostPort(u *url.URL) string {
	port := "443"
	if u.Scheme == "http" {
		port = "80"
	}
	return net.JoinHostPort(strings.ToLower(u.Hostname()), cmp.Or(u.Port(), port))
}

func isWeb(u *url.URL) bool { return (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" }

// checkRedirect is stricter than net/http, which gives the token to subdomains and other ports.
func checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects || !isWeb(next.URL) {
		return failure{denied, errors.New("the file's server redirects to no file")}
	}
	next.Header.Del("Referer")
	first := via[0].URL
	elsewhere := func(r *http.Request) bool { return r.URL.Scheme != first.Scheme || hostPort(r.URL) != hostPort(first) }
	if elsewhere(next) || slices.ContainsFunc(via, elsewhere) {
		next.Header.Del("Authorization")
	}
	return nil
}

// open starts a download, which is cut off whenever it stalls.
func (c *Client) open(ctx context.Context, from source) (_ *body, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	b := &body{cancel: cancel, stall: c.stall, watchdog: time.AfterFunc(c.stall, func() { cancel(errStalled) })}
	defer func() {
		if err != nil {
			b.Close()
		}
	}()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, from.url, nil)
	if err != nil || !isWeb(request.URL) {
		return nil, failure{hopeless, errors.New("the file has no http or https URL")}
	}
	if from.token != "" {
		if request.URL.Scheme != "https" && !slices.Contains(c.trusted, hostPort(request.URL)) {
			return nil, failure{hopeless, errors.New("the file's URL would carry the access token unencrypted")}
		}
		request.Header.Set("Authorization", "Bearer "+from.token)
	}
	response, err := c.http.Do(request) //nolint:bodyclose // b.Close does
	if err != nil {
		return nil, unanswered(fmt.Errorf("fetch the file: %w", errors.Unwrap(err))) // the outer error quotes the URL
	}
	b.content, b.size, b.mimeType = response.Body, response.ContentLength, cmp.Or(from.mimeType, response.Header.Get("Content-Type"))
	if response.StatusCode == http.StatusOK {
		return b, nil
	}
	err = fmt.Errorf("the file's server answered HTTP %d", response.StatusCode)
	if status := response.StatusCode; status < http.StatusInternalServerError && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests {
		err = failure{denied, err}
	}
	return nil, err
}

// body is a download under way.
type body struct {
	content  io.ReadCloser
	size     int64 // -1 if it is not known
	mimeType string

	stall    time.Duration
	watchdog *time.Timer
	cancel   context.CancelCauseFunc
}

// Read counts only its own time as a stall, and not that of storing the bytes.
func (b *body) Read(p []byte) (int, error) {
	b.watchdog.Reset(b.stall)
	defer b.watchdog.Stop()
	return b.content.Read(p)
}

func (b *body) Close() {
	b.watchdog.Stop()
	if b.content != nil {
		_ = b.content.Close()
	}
	b.cancel(nil)
}
