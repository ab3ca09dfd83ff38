package meta

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"github.com/goccy/go-json"
)

const (
	graphVersion   = "v26.0"
	requestTimeout = 20 * time.Second
	maxAnswerBytes = 8 << 20
	// maxIdleConnections matches the sends that a process can have under way.
	maxIdleConnections = 1024
	// connectionBuffer holds a usual request or answer. Each of those connections has two.
	connectionBuffer = 1 << 10
)

// A failed call has one of three kinds of error: these two, or a *Refusal.
var (
	// ErrUnreachable means that Meta did not get the request.
	ErrUnreachable = errors.New("cannot reach Meta")
	// ErrInDoubt means that Meta may have acted on the request.
	ErrInDoubt = errors.New("no usable answer from Meta")
)

// Refusal is Meta's word that it did not act on a request. Webhooks describe a failure in the same shape.
type Refusal struct {
	Code    int    `json:"code"`
	Subcode int    `json:"error_subcode"`
	Message string `json:"message"`
	// UserMessage is meant for people. Template and account calls have one.
	UserMessage string `json:"error_user_msg"`
	Title       string `json:"title"`
	Data        struct {
		Details string `json:"details"`
	} `json:"error_data"`
	HTTPStatus int `json:"-"`
}

// Error gives Meta's most specific words.
func (r *Refusal) Error() string {
	for _, text := range []string{r.UserMessage, r.Data.Details, r.Message, r.Title} {
		if text != "" {
			return text
		}
	}
	return fmt.Sprintf("Meta's error %d", r.Code)
}

// Discreet is for logs. Meta's words may quote a message or a phone number.
func (r *Refusal) Discreet() string {
	if r.Subcode != 0 {
		return fmt.Sprintf("Meta's error %d, subcode %d", r.Code, r.Subcode)
	}
	return fmt.Sprintf("Meta's error %d", r.Code)
}

// Graph calls the Graph API. It never repeats a request by itself.
type Graph struct {
	base      string
	transport *http.Transport
}

// NewGraph returns a client for the API at baseURL, which has no version.
func NewGraph(baseURL string) *Graph {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = maxIdleConnections, maxIdleConnections
	transport.ReadBufferSize, transport.WriteBufferSize = connectionBuffer, connectionBuffer
	return &Graph{base: baseURL, transport: transport}
}

// Post sends request as JSON to a path, and reads a successful answer into answer.
func (g *Graph) Post(ctx context.Context, path, token string, request, answer any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return g.Do(ctx, Request{Method: http.MethodPost, Path: path, Token: token, ContentType: "application/json", Body: bytes.NewReader(body)}, answer)
}

// Get reads a path, which may have a query.
func (g *Graph) Get(ctx context.Context, path, token string, answer any) error {
	return g.Do(ctx, Request{Method: http.MethodGet, Path: path, Token: token}, answer)
}

// Request is any call.
type Request struct {
	Method string
	// Path follows the version, unless it starts with a slash.
	Path, Token string
	ContentType string
	Body        io.Reader
	// Header adds to the usual ones, or replaces them.
	Header map[string]string
	// Length is that of a streamed Body, if it is known.
	Length int64
	// Timeout is 20 s by default.
	Timeout time.Duration
}

// Do makes a call, and reads a successful answer into answer. No error holds the URL.
func (g *Graph) Do(ctx context.Context, r Request, answer any) error {
	var connected atomic.Bool
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(r.Timeout, requestTimeout))
	defer cancel()
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		// The transport asks for a second connection only if nothing was written to the first.
		GetConn: func(string) { connected.Store(false) },
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	if !strings.HasPrefix(r.Path, "/") {
		r.Path = "/" + graphVersion + "/" + r.Path
	}
	call, err := http.NewRequestWithContext(ctx, r.Method, g.base+r.Path, r.Body)
	if err != nil {
		return errors.New("the call to Meta has no valid URL")
	}
	call.ContentLength = cmp.Or(r.Length, call.ContentLength)
	call.Header.Set("Authorization", "Bearer "+r.Token)
	if r.ContentType != "" {
		call.Header.Set("Content-Type", r.ContentType)
	}
	for name, value := range r.Header {
		call.Header.Set(name, value)
	}

	var body []byte
	response, err := g.transport.RoundTrip(call)
	if err != nil && !connected.Load() {
		return fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	}
	if err == nil && response.StatusCode != http.StatusOK {
		return failure(response.StatusCode, body, r.Token)
	}
	if err == nil {
		err = json.Unmarshal(body, answer)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrInDoubt, err)
	}
	return nil
}

func failure(status int, body []byte, token string) error {
	var answer struct{ Error *Refusal }
	if json.Unmarshal(body, &answer) == nil && answer.Error != nil {
		r := answer.Error
		r.HTTPStatus = status
		// Meta quotes a token that it finds malformed.
		for _, text := range []*string{&r.UserMessage, &r.Message, &r.Title, &r.Data.Details} {
			if token != "" {
				*text = strings.ReplaceAll(*text, token, "[token]")
			}
		}
		return r
	}
	// Something in front of Meta answered. Only these statuses leave open that it passed the request on.
	if status >= http.StatusInternalServerError && status != http.StatusServiceUnavailable {
		return fmt.Errorf("%w: HTTP %d", ErrInDoubt, status)
	}
	return fmt.Errorf("%w: HTTP %d", ErrUnreachable, status)
}
