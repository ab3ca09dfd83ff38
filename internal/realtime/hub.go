// Package realtime pushes events to browsers over Socket.IO, across processes.
// It is the only package that knows googollee/go-socket.io, which is archived
// and speaks only to socket.io-client 2.x.
//
// The library does the handshake and the heartbeat. Rooms and the transport are
// ours: as it comes, one stalled client blocks every broadcast, and a frame may
// be of any size. Clients only listen, and events are not stored: a client
// fetches what it lacks over HTTP whenever it gets the event [Ready].
package realtime

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/goccy/go-json"
	socketio "github.com/googollee/go-socket.io"
	"github.com/googollee/go-socket.io/engineio"
	"github.com/googollee/go-socket.io/engineio/transport"
	"github.com/gorilla/websocket"
	"go.uber.org/zap"
)

// Ready is the event that tells a client that it will get all later events, and may have missed earlier ones.
const Ready = "ready"

const (
	// A client pings this often, and gives the server up if the answer takes longer than pingTimeout.
	pingInterval = 25 * time.Second
	pingTimeout  = 15 * time.Second
)

// Broadcaster carries events between processes.
type Broadcaster interface {
	Broadcast(ctx context.Context, topic string, payload []byte) error
	Listen(ctx context.Context, topic string, subscribed func(), heard func(payload string))
}

// Options configure a Hub. All are required.
type Options struct {
	// Name is the same for the hubs, one in each process, that share their rooms.
	Name string
	Bus  Broadcaster
	// Authorize checks a handshake's credentials and its Origin, and names the rooms
	// that the connection is in for as long as it lasts. See [Refusal] for errors.
	Authorize func(*http.Request) (rooms []string, err error)
	Log       *zap.Logger
}

// Hub is one process's end of a Socket.IO endpoint. It is safe for concurrent use.
type Hub struct {
	opts   Options
	server *socketio.Server
	rooms  rooms

	mu     sync.Mutex
	closed bool
	// open counts the handshakes under way and the sockets that the library has yet to close.
	open sync.WaitGroup
}

// New returns a hub, which serves once Run is called.
func New(opts Options) *Hub {
	h := &Hub{opts: opts, rooms: rooms{members: map[string]socketSet{}, all: socketSet{}}}
	h.server = socketio.NewServer(&engineio.Options{
		PingInterval: pingInterval, PingTimeout: pingTimeout,
		Transports:         []transport.Transport{newAcceptor(h)},
		SessionIDGenerator: randomIDs{},
		RequestChecker:     h.check,
	})
	h.server.OnConnect("/", func(conn socketio.Conn) error {
		h.rooms.join(conn.RemoteAddr().(peer).socket)
		return nil
	})
	return h
}

type randomIDs struct{}

func (randomIDs) NewID() string { return rand.Text() }

// Run serves connections and passes events to them. It returns once ctx has ended and Close has been called.
func (h *Hub) Run(ctx context.Context) {
	var accepting sync.WaitGroup
	accepting.Go(func() { _ = h.server.Serve() }) // its only error says that it was closed
	h.opts.Bus.Listen(ctx, h.opts.Name, h.rooms.resume, h.deliver)
	accepting.Wait()
}

// Close tells the clients to go elsewhere, and waits briefly for them. Call it once HTTP has stopped.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	h.mu.Unlock()
	h.rooms.shut()
	// The library panics if it is closed while a connection is on its way in.
	h.open.Wait()
	_ = h.server.Close() // never fails
}

// envelope is what hubs tell each other: an event, or else to close the rooms.
type envelope struct {
	Rooms []string `json:"rooms"`
	// Event is an array of its name and its payload.
	Event  json.RawMessage `json:"event,omitempty"`
	Reason string          `json:"reason,omitempty"`
}

// Emit sends an event to the connections that are in any of the rooms, in every
// process, once to each. The payload goes as JSON, unless it is nil. Events
// arrive in the order in which their calls returned. It waits for no client.
func (h *Hub) Emit(ctx context.Context, rooms []string, event string, payload any) error {
	arguments := []any{event, payload}
	if payload == nil {
		arguments = arguments[:1]
	}
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return fmt.Errorf("event %s: %w", event, err)
	}
	return h.broadcast(ctx, envelope{Rooms: rooms, Event: encoded})
}

// Disconnect closes the connections that are in any of the rooms, in every
// process, after the events emitted before. Clients come back, and so are
// authorized anew. Like an event, it misses a process that is cut off from Redis.
func (h *Hub) Disconnect(ctx context.Context, rooms []string, reason string) error {
	return h.broadcast(ctx, envelope{Rooms: rooms, Reason: reason})
}

// Connections counts those that a room has in this process.
func (h *Hub) Connections(room string) int { return h.rooms.count(room) }

func (h *Hub) broadcast(ctx context.Context, e envelope) error {
	encoded, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return h.opts.Bus.Broadcast(ctx, h.opts.Name, encoded)
}

func (h *Hub) deliver(payload string) {
	var e envelope
	if err := json.Unmarshal([]byte(payload), &e); err != nil {
		h.opts.Log.Warn("ignoring an unreadable broadcast", zap.String("hub", h.opts.Name), zap.Error(err))
		return
	}
	if len(e.Event) == 0 {
		h.rooms.each(e.Rooms, func(s *socket) { s.end(websocket.ClosePolicyViolation, e.Reason) })
		return
	}
	frame := eventFrame(e.Event)
	h.rooms.each(e.Rooms, func(s *socket) { s.send(frame) })
}

// eventFrame is an Engine.IO message (4) that holds a Socket.IO event (2). The
// library's own Emit would encode it again for each connection, and wait for each.
func eventFrame(arguments []byte) []byte { return append([]byte("42"), arguments...) }
