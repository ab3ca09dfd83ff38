// Package igapi is the Instagram gateway: it turns Meta's webhooks into
// events, and sends what is on stream:outgoing-ig.
package igapi

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/igapi/account"
)

// WebhookPath is where Meta must be told to deliver.
const WebhookPath = "/webhooks/instagram"

// Channels finds the configured channels.
type Channels interface {
	Channels() []*resource.Channel
	Channel(ctx context.Context, name string) (*resource.Channel, error)
	ChannelByAccount(ctx context.Context, channelType, account string) (*resource.Channel, error)
}

// Bus takes the gateway's events.
type Bus interface {
	Publish(ctx context.Context, outputs ...choreo.Output) error
	HealthySince() time.Time
}

// Gateway is the role's messaging.
type Gateway struct {
	Bus      Bus
	Channels Channels
	Client   *account.Client
	Names    *Names
	Files    Files
	Herald   herald.Herald
	// PublicURL is where Instagram fetches stored files. It may be empty.
	PublicURL string
	// ResendAfter is how long a send in doubt waits for its echo.
	ResendAfter time.Duration
	Log         *zap.Logger
	Now         func() time.Time

	// answered has, by the mid that it returned, the id of a send; latest, that of the last to use a signal's name.
	answered, latest recent[string, string]
}

// Routes adds the webhook. It must be served for as long as the workers run.
func (g *Gateway) Routes(e *echo.Echo) {
	gateway.Webhook{ChannelType: topology.Instagram, Channels: g.Channels.Channels, Translate: g.translate, Publish: g.Bus.Publish}.Mount(e, WebhookPath)
}

// Workers returns the sender.
func (g *Gateway) Workers() []choreo.Worker {
	sender := gateway.Sender{
		Provider: g, Channel: g.Channels.Channel, Channels: g.Channels.Channels, Herald: g.Herald,
		HealthySince: g.Bus.HealthySince, ResendAfter: g.ResendAfter, Log: g.Log, Now: g.Now,
	}
	return []choreo.Worker{sender.Worker(topology.OutgoingIG)}
}
