package tool

import (
	"context"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/telemetry"
)

// Options configures a Runner.
type Options struct {
	// Allow lists the hosts, addresses and networks that tools may call though
	// they are not public.
	Allow []string
	// Now is time.Now if nil.
	Now func() time.Time
}

// Runner makes calls. A process needs one: it holds the connections, the OAuth2
// tokens and what is known of hosts that are down.
type Runner struct {
	now       func() time.Time
	transport *http.Transport
	tokens    tokens
	breakers  breakers
	// firstPause is about how long the first retry waits.
	firstPause time.Duration
}

// NewRunner returns a Runner.
func NewRunner(o Options) *Runner {
	if o.Now == nil {
		o.Now = time.Now
	}
	return &Runner{
		now:        o.Now,
		transport:  NewTransport(o.Allow),
		breakers:   breakers{cooldown: breakerCooldown},
		firstPause: 250 * time.Millisecond,
	}
}

// Close closes the connections that are not in use.
func (r *Runner) Close() { r.transport.CloseIdleConnections() }

// Call is one use of a tool.
type Call struct {
	// Name is the tool's, for spans and metrics.
	Name      string
	Arguments map[string]any
	// IdempotencyKey must be the same whenever the same call is made again.
	IdempotencyKey string
	// Traceparent is set by whoever makes the call, from its context.
	Traceparent string
	// Sensitive lists values that the Record and the Error must not show.
	Sensitive []string
	// SensitiveResult keeps the whole answer out of the Record.
	SensitiveResult bool
}

// Result is how a call ended.
type Result struct {
	// Status is 0 if the tool's URL gave no answer.
	Status int
	// Body is decoded JSON, in which whole numbers are int, or else text. It is
	// nil if the answer was empty.
	Body any
	// Error is empty after a 2xx. It is safe to log.
	Error  string
	Record Record
}

// Record describes a call for the log. Secrets and sensitive values are masked,
// and each text is valid UTF-8, cut after MaxRecordBytes.
type Record struct {
	Method, URL string
	// Request and Response are the bodies.
	Request, Response string
	Attempts          int
	Duration          time.Duration
}

// Run makes a call, with its retries, in at most MaxCallTime. If ctx ends
// first, the Result is a failure that says nothing about the server.
func (r *Runner) Run(ctx context.Context, t *Tool, given Call) Result {
	ctx, observed := telemetry.StartCall(ctx, telemetry.Tool, given.Name)
	given.Traceparent = telemetry.Traceparent(ctx)
	result := newCall(r, t).run(ctx, given)
	result.Report(observed)
	return result
}

// Report ends the call's span.
func (r Result) Report(observed telemetry.Call) {
	observed.Note("http.response.status_code", r.Status)
	observed.Note("flowai.attempts", r.Record.Attempts)
	observed.End(r.Error == "")
}

func (c *call) run(ctx context.Context, given Call) Result {
	ctx, cancel := context.WithTimeout(ctx, MaxCallTime)
	defer cancel()
	r, t := c.runner, c.tool
	started := r.now()
	var err error
	if c.request, err = t.request(given); err == nil {
		err = c.retry(ctx)
	}

	hidden := c.secrets.with(given.Sensitive...)
	result := Result{Status: c.answer.status, Body: c.answer.decode(c.secrets), Record: Record{
		Method: t.method, URL: t.address.origin,
		Request: hidden.excerpt(string(c.request.body)), Response: hidden.excerpt(c.answer.text),
		Attempts: c.attempts, Duration: r.now().Sub(started),
	}}
	if c.request.url != nil {
		result.Record.URL = hidden.excerpt(c.request.url.String())
	}
	if given.SensitiveResult && c.answer.text != "" {
		result.Record.Response = mask
	}
	if err != nil {
		result.Error = hidden.excerpt(err.Error())
	}
	return result
}
