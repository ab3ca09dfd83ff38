// Package metaapi is the WhatsApp gateway: it turns Meta's webhooks into
// events, and sends what is on stream:outgoing-meta.
package metaapi

import (
	"context"
	"io"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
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

// Store answers the look-ups around templates and media. A text needs none.
type Store interface {
	MarketingStopped(ctx context.Context, who store.Sender) (bool, error)
	IsMarketingTemplate(ctx context.Context, wabaID, name, language string) (bool, error)
	MessageStatus(ctx context.Context, id string) (message.Status, error)
}

// Files opens the stored files that messages carry.
type Files interface {
	Open(ctx context.Context, id string) (store.File, io.ReadSeekCloser, error)
}

// Gateway is the role.
type Gateway struct {
	Bus      Bus
	Channels Channels
	Store    Store
	Files    Files
	Graph    *meta.Graph
	Herald   herald.Herald
	// ResendAfter is how long a send in doubt waits for Meta's word.
	ResendAfter time.Duration
	Log         *zap.Logger
	Now         func() time.Time

	late lateRefusals
}

// Routes adds the webhook. It must be served for as long as the workers run.
func (g *Gateway) Routes(e *echo.Echo) {
	gateway.Webhook{ChannelType: topology.WhatsApp, Channels: g.Channels.Channels, Translate: g.translate, Publish: g.Bus.Publish}.Mount(e, WebhookPath)
}

func (g *Gateway) translate(ctx context.Context, signer resource.Secret, body []byte) []choreo.Output {
	t := translation{channels: g.Channels, configured: g.Channels.Channels(), signer: signer, now: g.Now(), late: &g.late, log: g.Log}
	t.body(ctx, body)
	return t.outputs
}

// Workers returns the sender.
func (g *Gateway) Workers() []choreo.Worker {
	sender := gateway.Sender{
		Provider: g, Transit: g, Channel: g.Channels.Channel, Channels: g.Channels.Channels, Herald: g.Herald,
		HealthySince: g.Bus.HealthySince, ResendAfter: g.ResendAfter, Log: g.Log, Now: g.Now,
	}
	return []choreo.Worker{sender.Worker(topology.OutgoingMeta)}
}
