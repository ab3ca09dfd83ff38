// Package load plays everybody around flowai: its customers, Meta, a model, the
// business's own system, an attendant, and a supervisor who starts a campaign.
// They reach flowai over HTTP only, and write down what they see for the audit.
package load

import (
	"context"
	_ "embed"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/flowai/flowai/internal/bench/audit"
	"github.com/flowai/flowai/internal/sandbox/instagram"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

// The workloads.
const (
	// Counter is customers on WhatsApp, each of whom writes again as soon as the flow has answered.
	Counter = "counter"
	// Mixed is three channels, bursts, repeated webhooks, tools, an agent, the desk and a campaign.
	Mixed = "mixed"
)

var (
	//go:embed counter.yaml
	counterResources string
	//go:embed mixed.yaml
	mixedResources string
)

// Plan describes a day.
type Plan struct {
	Workload  string
	Customers int
	// Duration sizes the campaign.
	Duration time.Duration
	// Rate bounds the messages of all customers in a second. Zero is no bound.
	Rate float64
	// MetaDelay is how long Meta takes over a send.
	MetaDelay time.Duration
	Seed      uint64
	// Patience is how long a customer waits while nothing comes.
	Patience time.Duration
}

// Day is a workload with all who take part in it.
type Day struct {
	// Meta can be told to go wrong.
	Meta *Meta

	plan Plan
	// urls lists the processes that serve a role.
	urls func(role string) []string
	// abort ends the run when flowai gives an answer that makes it pointless to go on.
	abort   func(error)
	url     string
	server  *http.Server
	api     *client
	pace    *rate.Limiter
	people  []*Customer
	turns   atomic.Int64
	waiting atomic.Int64
	times   map[string]*Histogram

	// ctx ends at Close, which waits for the background.
	ctx        context.Context //nolint:containedctx // lives exactly as long as the day
	cancel     context.CancelFunc
	background sync.WaitGroup
}

// New starts the simulated services, on loopback. The customers keep their logs in dir.
func New(plan Plan, dir string, urls func(role string) []string, abort func(error)) (*Day, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	d := &Day{
		plan: plan, urls: urls, abort: abort, url: "http://" + listener.Addr().String(), api: newClient(urls), pace: rate.NewLimiter(rate.Inf, 1),
		times: map[string]*Histogram{audit.Bot: {}, audit.Agent: {}, audit.Desk: {}},
	}
	d.ctx, d.cancel = context.WithCancel(context.Background())
	if plan.Rate > 0 {
		d.pace = rate.NewLimiter(rate.Limit(plan.Rate), 1+int(plan.Rate/20))
	}
	for n := range plan.Customers + plan.recipients() {
		d.people = append(d.people, newCustomer(d, n, dir))
	}
	d.Meta = newMeta(d)

	model := llm.New(llm.Options{Keep: 1})
	model.OnRequest(playModel)
	routes := http.NewServeMux()
	routes.Handle(llm.Prefix+"/", model)
	routes.HandleFunc("POST /orders", d.serveOrder)
	routes.Handle("/", d.Meta.instagram.Wrap(d.Meta.whatsApp))
	d.server = &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	go func() { _ = d.server.Serve(listener) }() // ends with Close
	return d, nil
}

// Resources is the YAML that flowai must be given.
func (d *Day) Resources() string {
	if d.plan.Workload == Counter {
		return counterResources
	}
	return strings.ReplaceAll(mixedResources, "SIMULATION", d.url)
}

// Settings point flowai at the simulated services.
func (d *Day) Settings() []string {
	return []string{
		"FLOWAI_META_GRAPH_URL=" + d.url, "FLOWAI_INSTAGRAM_GRAPH_URL=" + d.url + instagram.Prefix,
		"FLOWAI_LLM_BASE_URL=" + d.url + llm.Prefix, "FLOWAI_LLM_DAILY_LIMIT=1000000",
		"FLOWAI_TOOL_ALLOW=" + strings.TrimPrefix(d.url, "http://"),
		// Each visitor then has an address, and its rate limits, to themselves.
		"FLOWAI_TRUSTED_PROXIES=127.0.0.1",
	}
}

// Run has the customers write until closing is closed, and returns when they
// have ended their visits and had their answers, or lost patience. apiKey is an admin's.
func (d *Day) Run(ctx context.Context, apiKey string, closing <-chan struct{}) {
	open, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		defer stop()
		select {
		case <-closing:
		case <-open.Done():
		}
	}()
	var talking sync.WaitGroup
	if d.plan.Workload == Mixed {
		d.background.Go(func() { d.attend(apiKey) })
		talking.Go(func() { d.awaitCampaign(ctx) })
	}
	for _, c := range d.people[:d.plan.Customers] {
		c.open = open
		talking.Go(func() { c.talk(ctx) })
	}
	talking.Wait()
}

// Close ends the simulated services.
func (d *Day) Close() error {
	d.cancel()
	err := d.server.Close()
	d.Meta.close()
	d.background.Wait()
	d.api.http.CloseIdleConnections()
	return err
}

// Customers lists them all, the campaign's recipients last.
func (d *Day) Customers() []*Customer { return d.people }

// Turns is how many messages have been answered.
func (d *Day) Turns() int { return int(d.turns.Load()) }

// Waiting is how many messages have been said and not answered.
func (d *Day) Waiting() int { return int(d.waiting.Load()) }

// ReplyTimes has, by speaker, the times from the start of a message's webhook to its answer.
func (d *Day) ReplyTimes() map[string]*Histogram { return d.times }

// customer is nil if there is none of that number.
func (d *Day) customer(n int) *Customer {
	if n < 0 || n >= len(d.people) {
		return nil
	}
	return d.people[n]
}

// sleep waits, and reports whether ctx is still live.
func sleep(ctx context.Context, period time.Duration) bool {
	if period > 0 {
		select {
		case <-time.After(period):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}
