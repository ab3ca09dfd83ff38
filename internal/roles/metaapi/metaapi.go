// Package metaapi is the WhatsApp gateway: it turns Meta's webhooks into
// events, and sends what is on stream:outgoing-meta.
package metaapi

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
)

// WebhookPath is where Meta must be told to deliver.
const WebhookPath = "/webhooks/whatsapp"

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

// Gateway is the role.
type Gateway struct {
	Bus      Bus
	Channels Channels
	Graph    *meta.Graph
	// ResendAfter is how long a send in doubt waits for Meta's word.
	ResendAfter time.Duration
	Log         *zap.Logger
	Now         func() time.Time
}

// Routes adds the webhook. It must be served for as long as the workers run.
func (g *Gateway) Routes(e *echo.Echo) {
	gateway.Webhook{ChannelType: topology.WhatsApp, Channels: g.Channels.Channels, Translate: g.translate, Publish: g.Bus.Publish}.Mount(e, WebhookPath)
}

func (g *Gateway) translate(ctx context.Context, signer resource.Secret, body []byte) []choreo.Output {
	t := translation{channels: g.Channels, signer: signer, now: g.Now()}
	t.body(ctx, body)
	return t.outputs
}

// Workers returns the sender.
func (g *Gateway) Workers() []choreo.Worker {
	sender := gateway.Sender{Provider: g, Channel: g.Channels.Channel, HealthySince: g.Bus.HealthySince, ResendAfter: g.ResendAfter, Log: g.Log, Now: g.Now}
	return []choreo.Worker{sender.Worker(topology.OutgoingMeta)}
}
