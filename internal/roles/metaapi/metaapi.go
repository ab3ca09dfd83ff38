// Package metaapi is the WhatsApp gateway: it turns Meta's webhooks into
// events, and sends what is on stream:outgoing-meta.
package metaapi

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"
	"golang.org/x/sync/semaphore"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
)

// WebhookPath is where Meta must be told to deliver.
const WebhookPath = "/webhooks/whatsapp"

const sendGroup = "send"

// Channels finds the configured channels.
type Channels interface {
	Channels() []*resource.Channel
	Channel(ctx context.Context, name string) (*resource.Channel, error)
	accounts
}

// Bus takes the gateway's events.
type Bus interface {
	Publish(ctx context.Context, outputs ...choreo.Output) error
	HealthySince() time.Time
}

// Options are all required.
type Options struct {
	Bus      Bus
	Channels Channels
	GraphURL string
	// ResendAfter is how long a send in doubt waits for Meta's word.
	ResendAfter time.Duration
	Log         *zap.Logger
	Now         func() time.Time
}

// Gateway is the role.
type Gateway struct {
	Options
	graph       *meta.Graph
	started     time.Time
	largeBodies *semaphore.Weighted
}

// New returns a gateway. Its routes must be served for as long as its workers run.
func New(opts Options) *Gateway {
	return &Gateway{Options: opts, graph: meta.NewGraph(opts.GraphURL), started: opts.Now(), largeBodies: semaphore.NewWeighted(maxLargeBodies)}
}

// Routes adds the webhook.
func (g *Gateway) Routes(e *echo.Echo) {
	e.GET(WebhookPath, g.handshake)
	e.POST(WebhookPath, g.receive)
}

// Workers returns the sender.
func (g *Gateway) Workers() []choreo.Worker {
	return []choreo.Worker{choreo.Consumer[event.Outgoing]{Stream: topology.OutgoingMeta, Group: sendGroup, Each: g.send, OnDead: g.abandon}}
}
