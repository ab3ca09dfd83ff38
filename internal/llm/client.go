package llm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/flowai/flowai/internal/guard"
)

// The APIs that a [Provider] may speak.
const (
	ResponsesAPI = "responses"
	ChatAPI      = "chat"
)

const maxResponseBytes = 8 << 20

// Provider says how to reach some models.
type Provider struct {
	// API is ResponsesAPI, the default, or ChatAPI.
	API string
	// BaseURL is what comes before /responses, and usually ends in /v1.
	BaseURL string
	// Key is empty for a server that asks for none.
	Key string
	// HTTP should keep as many idle connections to a host as there are calls at once.
	HTTP *http.Client
}

type client struct {
	api, key string
	// base is nil if the provider's URL cannot be used.
	base *url.URL
	http http.Client
}

// New makes a provider's client. It holds nothing of its own, so it is cheap to make and safe to share.
func New(p Provider) Client {
	c := &client{api: cmp.Or(p.API, ResponsesAPI), key: strings.TrimSpace(p.Key), http: *cmp.Or(p.HTTP, http.DefaultClient)}
	// A redirect would take the conversation to a place that nobody chose.
	c.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	if base, err := url.Parse(p.BaseURL); err == nil && base.Host != "" && (base.Scheme == "http" || base.Scheme == "https") {
		c.base = base
	}
	return c
}

func badBaseURL() error {
	return &Error{Message: "the provider's base URL must be an address such as https://api.openai.com/v1"}
}

// Respond may give a Usage with its error.
func (c *client) Respond(ctx context.Context, request Request) (Response, error) {
	switch {
	case c.base == nil:
		return Response{}, badBaseURL()
	case c.api == ResponsesAPI:
		return c.respond(ctx, request)
	case c.api == ChatAPI:
		return c.complete(ctx, request)
	}
	return Response{}, &Error{Message: fmt.Sprintf("the provider's API must be %s or %s, not %q", ResponsesAPI, ChatAPI, c.api)}
}

// origin names who can read what a model gave. It is stored, so it leaves out the URL's password and query.
func (c *client) origin(model string) string {
	return c.base.Host + strings.TrimRight(c.base.Path, "/") + " " + c.api + " " + model
}

func hashed(user string) string {
	if user == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(user))
	return hex.EncodeToString(sum[:16])
}

func (c *client) postJSON(ctx context.Context, path string, body func() any, answer any) error {
	return c.post(ctx, path, "application/json", func() ([]byte, error) { return json.Marshal(body()) }, answer)
}

// post makes one call. Its body is let go once it is sent, rather than kept for
// as long as the model thinks, and is encoded again if a kept connection proves dead.
func (c *client) post(ctx context.Context, path, contentType string, encode func() ([]byte, error), answer any) error {
	var sent atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(true) }})
	body, err := encode()
	if err != nil {
		return c.fail(Error{}, "the request cannot be written: %v", err)
	}
	request, err := http.NewRequestWithContext(traced, http.MethodPost, c.base.JoinPath(path).String(), &net.Buffers{body})
	if err != nil {
		return badBaseURL()
	}
	request.ContentLength = int64(len(body))
	request.GetBody = func() (io.ReadCloser, error) {
		again, err := encode()
		return io.NopCloser(&net.Buffers{again}), err
	}
	request.Header.Set("Content-Type", contentType)
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}

	response, err := c.http.Do(request)
	if err != nil {
		return c.broken(ctx, err, sent.Load())
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		text, _ := io.ReadAll(io.LimitReader(response.Body, maxProblemBytes)) // the status says enough without it
		return c.refused(response.StatusCode, response.Header, readProblem(text))
	}
	text, err := io.ReadAll(io.LimitReader(response.Body, maxResponseBytes+1))
	switch {
	case err != nil:
		return c.broken(ctx, err, true)
	case len(text) > maxResponseBytes:
		return c.unusable(Rejected, "is longer than %d bytes", maxResponseBytes)
	}
	if err := json.Unmarshal(text, answer); err != nil {
		return c.unusable(Transient, "is not that of the API: %v", err)
	}
	return nil
}

// broken is a call that got no whole answer.
func (c *client) broken(ctx context.Context, err error, sent bool) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the URL may hold a secret
	}
	if errors.Is(err, guard.ErrRefused) {
		return c.fail(Error{}, "the provider was not called: %v", err)
	}
	return c.fail(Error{Fault: Transient, MayBeBilled: sent, cause: ctx.Err()}, "the provider did not answer: %v", err)
}

// unusable is an answer with status 200 that gives nothing.
func (c *client) unusable(fault Fault, format string, args ...any) error {
	return c.fail(Error{Fault: fault, Status: http.StatusOK, MayBeBilled: true}, "the provider's answer "+format, args...)
}
