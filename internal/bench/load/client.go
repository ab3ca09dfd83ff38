package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

const (
	requestTimeout = 10 * time.Second
	retryDelay     = 100 * time.Millisecond
)

// client calls flowai as through a load balancer.
type client struct {
	urls func(role string) []string
	http *http.Client
	turn atomic.Uint64
}

func newClient(urls func(role string) []string) *client {
	return &client{urls: urls, http: &http.Client{Timeout: requestTimeout, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}}
}

// A request is harmless to repeat.
type request struct {
	role, method, path, body string
	// headers are names and values.
	headers []string
}

// refusal is an answer that trying again would not change.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

// url is that of the next process in turn.
func (c *client) url(role string) (string, error) {
	urls := c.urls(role)
	if len(urls) == 0 {
		return "", fmt.Errorf("no process serves %s", role)
	}
	return urls[c.turn.Add(1)%uint64(len(urls))], nil
}

// insist repeats a request until it succeeds, is refused, or ctx ends. It reads the answer into answer, unless that is nil.
func (c *client) insist(ctx context.Context, r request, answer any) error {
	for {
		err := c.attempt(ctx, r, answer)
		if _, refused := errors.AsType[refusal](err); err == nil || refused || !sleep(ctx, retryDelay) {
			return err
		}
	}
}

func (c *client) attempt(ctx context.Context, r request, answer any) error {
	url, err := c.url(r.role)
	if err != nil {
		return err
	}
	call, err := http.NewRequestWithContext(ctx, r.method, url+r.path, strings.NewReader(r.body))
	if err != nil {
		return err
	}
	call.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(r.headers); i += 2 {
		call.Header.Set(r.headers[i], r.headers[i+1])
	}
	response, err := c.http.Do(call)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	switch status := response.StatusCode; {
	case err != nil:
		return err
	case status >= http.StatusMultipleChoices:
		text := fmt.Sprintf("%s %s was answered with %d: %.300s", r.method, r.path, status, body)
		if status >= http.StatusInternalServerError || status == http.StatusTooManyRequests {
			return errors.New(text)
		}
		return refusal{status, text}
	case answer == nil:
		return nil
	}
	return json.Unmarshal(body, answer)
}

// toAPI is a request to the REST API.
func toAPI(key, method, path, body string, headers ...string) request {
	return request{"core", method, "/api/v1" + path, body, append(headers, "Authorization", "Bearer "+key)}
}
