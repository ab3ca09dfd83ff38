package tool

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/guard"
)

// statusError is an answer that is not 2xx.
type statusError struct {
	status     int
	retryAfter time.Duration
}

func newStatusError(response *http.Response, now time.Time) *statusError {
	e := &statusError{status: response.StatusCode}
	header := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(header, 10, 32); err == nil {
		e.retryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(header); err == nil {
		e.retryAfter = at.Sub(now)
	}
	return e
}

func (e *statusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the server answered %d %s", e.status, http.StatusText(e.status)))
}

// connectionError is an attempt that got no answer, or only part of one.
type connectionError struct{ error }

func (e connectionError) Unwrap() error { return e.error }

// describeFailure classifies an error of net/http in an attempt made with ctx.
func describeFailure(ctx context.Context, err error, timeout time.Duration) error {
	err = withoutURL(err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, guard.ErrRefused), errors.Is(err, errRedirect), untrusted:
		return err
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case ctx.Err() != nil:
		return connectionError{fmt.Errorf("timed out: no complete answer within %s", timeout)}
	}
	return connectionError{fmt.Errorf("the connection failed: %w", err)}
}

// isTransient reports whether another attempt could do better.
func isTransient(err error) bool {
	if answer, is := errors.AsType[*statusError](err); is {
		return answer.status == http.StatusTooManyRequests || answer.status >= http.StatusInternalServerError
	}
	_, is := errors.AsType[connectionError](err)
	return is
}

// withoutURL drops the URL, and so the arguments, that net/url puts in an error.
func withoutURL(err error) error {
	if wrapped, is := errors.AsType[*url.Error](err); is {
		return wrapped.Err
	}
	return err
}
