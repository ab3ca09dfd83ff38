package terminal

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

const maxReasonBytes = 300

// client speaks the sandbox's HTTP API as one customer.
type client struct {
	http     *http.Client
	base     string
	endpoint string
	name     string
	cursor   int // used by receive alone
}

// refusedError is the sandbox's reason for not doing what it was asked.
type refusedError string

func (e refusedError) Error() string { return string(e) }

func newClient(options Options) *client {
	base := strings.TrimRight(options.URL, "/")
	return &client{
		http:     &http.Client{Transport: &http.Transport{}, Timeout: time.Minute},
		base:     base,
		endpoint: base + "/chat/messages?" + url.Values{"channel": {options.Channel}, "phone": {options.Phone}}.Encode(),
		name:     options.Name,
	}
}

func (c *client) send(ctx context.Context, utterance sandbox.Utterance) error {
	utterance.Name = c.name
	body, err := json.Marshal(utterance)
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, c.endpoint, body, &struct{}{})
}

// receive returns the messages not yet seen, waiting at most wait for the first.
func (c *client) receive(ctx context.Context, wait time.Duration) ([]sandbox.Message, error) {
	var page sandbox.Page
	target := fmt.Sprintf("%s&after=%d&wait=%dms", c.endpoint, c.cursor, wait.Milliseconds())
	if err := c.call(ctx, http.MethodGet, target, nil, &page); err != nil {
		return nil, err
	}
	c.cursor = page.Next
	return page.Items, nil
}

func (c *client) call(ctx context.Context, method, target string, body []byte, answer any) error {
	request, err := http.NewRequestWithContext(ctx, method, target, bytes.NewReader(body))
	if err != nil {
		return c.noSandbox(ctx, err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return c.noSandbox(ctx, err)
	}
	defer response.Body.Close()

	switch response.StatusCode {
	case http.StatusOK:
		if err := json.NewDecoder(response.Body).Decode(answer); err != nil {
			return c.noSandbox(ctx, err)
		}
		return nil
	case http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusUnauthorized:
		return c.noSandbox(ctx, fmt.Errorf("HTTP %d", response.StatusCode))
	default:
		reason, _ := io.ReadAll(io.LimitReader(response.Body, maxReasonBytes))
		return refusedError(printable(strings.TrimSpace(string(reason))))
	}
}

func (c *client) noSandbox(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if withURL, ok := errors.AsType[*url.Error](cause); ok {
		cause = withURL.Err
	}
	return fmt.Errorf("no sandbox answers at %s (%w); start one with `flowai dev`", c.base, cause)
}
