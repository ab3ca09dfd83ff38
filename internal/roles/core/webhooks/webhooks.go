// Package webhooks tells a business's own systems of messages and tickets, by
// the Standard Webhooks scheme. Events wait on stream:notifications, in a lane
// for each webhook and chat.
package webhooks

import (
	"context"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// Catalog finds resources.
type Catalog interface {
	Webhooks() []*resource.Webhook
	Webhook(ctx context.Context, name string) (*resource.Webhook, error)
	Queue(ctx context.Context, name string) (*resource.Queue, error)
}

// Store reads messages.
type Store interface {
	MessageReport(ctx context.Context, id string) (store.MessageReport, error)
	Notice(ctx context.Context, id string) (store.Notice, error)
}

// Sessions tells which of a customer's messages have yet to finish their turn.
type Sessions interface {
	Unhandled(ctx context.Context, sessionID string) ([]string, error)
}

// Options are all required, but for Allow.
type Options struct {
	Catalog  Catalog
	Store    Store
	Sessions Sessions
	// Allow lists the hosts and networks that may be called though they are not public.
	Allow   []string
	Version string
	Log     *zap.Logger
	Now     func() time.Time
}

// Webhooks is the feature. Any number of processes may run it.
type Webhooks struct {
	Options
	client    *http.Client
	endpoints endpoints
}

// New returns the feature.
func New(opts Options) *Webhooks { return &Webhooks{Options: opts, client: newClient(opts.Allow)} }
