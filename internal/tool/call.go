package tool

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// maxPause is the longest wait between attempts. A server that asks for more
// is given up on, as a customer is waiting.
const maxPause = 10 * time.Second

// call is the state of one Run.
type call struct {
	runner  *Runner
	tool    *Tool
	request request
	// secrets grows with each token that the call uses.
	secrets   masker
	refreshed bool
	attempts  int
	answer    answer // to the last attempt
}

func newCall(r *Runner, t *Tool) *call {
	c := &call{runner: r, tool: t}
	for _, secret := range t.secrets() {
		c.secrets = c.secrets.with(secret)
	}
	if t.grant != nil {
		c.secrets = c.secrets.with(basicCredentials(t.credentials()))
	}
	return c
}

// retry returns the failure of the last attempt that was made.
func (c *call) retry(ctx context.Context) error {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier, pauses.MaxInterval = c.runner.firstPause, 2, maxPause
	pauses.Reset()
	err := c.attempt(ctx)
	for retries := c.tool.retries; retries > 0 && isTransient(err); retries-- {
		pause := pauses.NextBackOff()
		if refusal, is := errors.AsType[*statusError](err); is {
			pause = max(pause, refusal.retryAfter)
		}
		if pause > maxPause {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return err
		}
		next := c.attempt(ctx)
		if errors.Is(next, errHostDown) {
			return err
		}
		err = next
	}
	return err
}

// attempt sends the request. Once in a call, it answers a 401 with a new token.
func (c *call) attempt(ctx context.Context) error {
	if c.tool.grant == nil {
		return c.send(ctx)
	}
	for rejected := ""; ; c.refreshed = true {
		token, err := c.runner.token(ctx, c.tool, rejected)
		if err != nil {
			return err
		}
		c.secrets = c.secrets.with(token)
		c.request.header.Set("Authorization", "Bearer "+token)
		if err := c.send(ctx); c.refreshed || c.answer.status != http.StatusUnauthorized {
			return err
		}
		rejected = token
	}
}

func (c *call) send(ctx context.Context) error {
	return c.runner.breakers.through(c.request.url, func() error {
		c.attempts++
		c.answer = answer{}
		ctx, cancel := context.WithTimeout(ctx, c.tool.timeout)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, c.tool.method, c.request.url.String(), bytes.NewReader(c.request.body))
		if err != nil {
			return withoutURL(err)
		}
		request.Header = c.request.header.Clone()
		client := http.Client{Transport: c.runner.transport, CheckRedirect: c.checkRedirect}
		response, err := client.Do(request)
		if err != nil {
			return describeFailure(ctx, err, c.tool.timeout)
		}
		defer func() { _ = response.Body.Close() }()
		c.answer, err = readAnswer(response, c.tool.responseBytes)
		switch {
		case response.StatusCode/100 != 2:
			return newStatusError(response, c.runner.now())
		case err == nil, errors.Is(err, errTooLarge):
			return err
		}
		return describeFailure(ctx, err, c.tool.timeout)
	})
}
