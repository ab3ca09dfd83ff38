// Package webchat is the gateway of the chat widget. Visitors write over HTTP,
// hear of new messages over Socket.IO, and read what they missed from SQL.
package webchat

import (
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/realtime"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// storageTimeout bounds a visitor's wait for Redis or the database.
const storageTimeout = 5 * time.Second

// Bus takes the gateway's events.
type Bus interface {
	realtime.Broadcaster
	Publish(ctx context.Context, outputs ...choreo.Output) error
	Backlog(ctx context.Context, sessionID string) (choreo.Backlog, error)
}

// Channels finds the configured channels.
type Channels interface {
	Channels() []*resource.Channel
	ChannelByAccount(ctx context.Context, channelType, account string) (*resource.Channel, error)
}

// Store is the record of conversations.
type Store interface {
	FindChat(ctx context.Context, with store.Sender) (string, error)
	MessagesAfter(ctx context.Context, chatID string, seq int64, limit int) ([]store.Message, error)
	MessagesBefore(ctx context.Context, chatID string, seq int64, limit int) ([]store.Message, error)
}

// Files keeps uploads.
type Files interface {
	Save(ctx context.Context, file store.File, content io.Reader, limit int64) (store.File, error)
	Link(id string, lifetime time.Duration) string
}

// Options configure a Gateway.
type Options struct {
	Bus      Bus
	Channels Channels
	Store    Store
	Files    Files
	Herald   herald.Herald
	// Key signs visitors' tokens and file ids. It is the same in every process.
	Key []byte
	// Widget is the script to serve.
	Widget []byte
	// PublicURL, if set, is where browsers reach the gateway.
	PublicURL string
	Log       *zap.Logger
	Now       func() time.Time
}

// Gateway is the role.
type Gateway struct {
	Options
	hub       *realtime.Hub
	signer    signer
	limits    limits
	reminders reminders
}

// New returns a gateway, whose sockets work once Run is called.
func New(opts Options) *Gateway {
	g := &Gateway{Options: opts, signer: signer{opts.Key}, limits: newLimits()}
	g.hub = realtime.New(realtime.Options{Name: topology.Webchat, Bus: opts.Bus, Authorize: g.authorizeSocket, Log: opts.Log})
	return g
}

// Routes adds the widget and all that it calls.
func (g *Gateway) Routes(e *echo.Echo) {
	e.Match([]string{http.MethodGet, http.MethodHead}, "/widget.js", serveScript(g.Widget))
	e.GET("/webchat/socket.io", g.connect)
	e.GET("/webchat/socket.io/", g.connect)

	const base = "/webchat/:channel"
	e.GET(base+"/config", g.forAnybody(g.config))
	e.POST(base+"/visitors", g.forAnybody(g.newVisitor))
	e.POST(base+"/messages", g.forVisitor(g.receive))
	e.GET(base+"/messages", g.forVisitor(g.history))
	e.POST(base+"/files", g.forVisitor(g.upload))
	e.POST(base+"/receipts", g.forVisitor(g.receipt))
	for _, path := range []string{"/config", "/visitors", "/messages", "/files", "/receipts"} {
		e.OPTIONS(base+path, g.forAnybody(preflight))
	}
}

// Workers returns the sender.
func (g *Gateway) Workers() []choreo.Worker {
	return []choreo.Worker{choreo.Consumer[event.Outgoing]{Stream: topology.OutgoingChat, Group: "webchat", Each: g.send, OnDead: g.abandon}}
}

// Run serves the sockets. It returns once ctx has ended and Close has been called.
func (g *Gateway) Run(ctx context.Context) {
	var reminding sync.WaitGroup
	reminding.Go(func() { g.remind(ctx) })
	g.hub.Run(ctx)
	reminding.Wait()
}

// Close sends the sockets' clients to another gateway. Call it once HTTP has stopped.
func (g *Gateway) Close() { g.hub.Close() }

func (g *Gateway) publish(c echo.Context, output choreo.Output) error {
	ctx, cancel := context.WithTimeout(c.Request().Context(), storageTimeout)
	defer cancel()
	if err := g.Bus.Publish(ctx, output); err != nil {
		return unavailable(c, "it could not be queued; send it again", err)
	}
	return nil
}
