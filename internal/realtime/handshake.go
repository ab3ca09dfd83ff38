package realtime

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/goccy/go-json"
	"github.com/googollee/go-socket.io/engineio/transport"
	"github.com/gorilla/websocket"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/telemetry"
)

// Refusal is an error of Authorize that the client may read. Any other is logged, and answered with 503.
type Refusal struct {
	Status int
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }

// handshake travels through the library in a request's context. The library
// answers every failure with 502, so it is not given the real writer.
type handshake struct {
	writer http.ResponseWriter
	rooms  []string
	err    error
}

type handshakeKey struct{}

func handshakeOf(r *http.Request) *handshake { return r.Context().Value(handshakeKey{}).(*handshake) }

type mutedWriter struct{}

func (mutedWriter) Header() http.Header         { return http.Header{} }
func (mutedWriter) Write(p []byte) (int, error) { return len(p), nil }
func (mutedWriter) WriteHeader(int)             {}

// ServeHTTP takes a handshake, on whichever path. It returns at once: the connection outlives the request.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !h.admit() {
		h.refuse(w, r, &Refusal{http.StatusServiceUnavailable, shuttingDown})
		return
	}
	defer h.open.Done()
	// The library turns other transports away before it asks check.
	attempt := &handshake{writer: w, err: &Refusal{http.StatusBadRequest, "the only transport is websocket"}}
	h.server.ServeHTTP(mutedWriter{}, r.WithContext(context.WithValue(r.Context(), handshakeKey{}, attempt)))
	if attempt.err != nil {
		h.refuse(w, r, attempt.err)
	}
}

func (h *Hub) admit() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.closed {
		h.open.Add(1)
	}
	return !h.closed
}

// check is the library's RequestChecker.
func (h *Hub) check(r *http.Request) (http.Header, error) {
	attempt := handshakeOf(r)
	switch query := r.URL.Query(); {
	case query.Get("EIO") != "3":
		attempt.err = &Refusal{http.StatusBadRequest, "the protocol is that of socket.io-client 2.x (EIO=3)"}
	case query.Has("sid"):
		attempt.err = &Refusal{http.StatusBadRequest, "a session cannot be resumed; connect without sid"}
	default:
		attempt.rooms, attempt.err = h.opts.Authorize(r)
	}
	return nil, attempt.err
}

// refuse answers as RFC 9457 prescribes.
func (h *Hub) refuse(w http.ResponseWriter, r *http.Request, err error) {
	refusal, expected := errors.AsType[*Refusal](err)
	if !expected {
		h.opts.Log.Warn("a connection could not be authorized", telemetry.IDs(r.Context()), zap.String("hub", h.opts.Name), zap.Error(err))
		refusal = &Refusal{http.StatusServiceUnavailable, "the connection could not be checked; try again"}
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(refusal.Status)
	_ = json.NewEncoder(w).Encode(map[string]any{"status": refusal.Status, "title": http.StatusText(refusal.Status), "detail": refusal.Reason})
}

// acceptor is the library's websocket transport, made anew: its own does not let a frame be capped.
type acceptor struct {
	hub      *Hub
	upgrader websocket.Upgrader
}

func newAcceptor(hub *Hub) *acceptor {
	return &acceptor{hub: hub, upgrader: websocket.Upgrader{
		HandshakeTimeout: 10 * time.Second,
		// An idle connection holds this much, and no buffer for writing.
		ReadBufferSize: 256, WriteBufferPool: &sync.Pool{},
		CheckOrigin: func(*http.Request) bool { return true }, // Authorize has done that
		Error: func(_ http.ResponseWriter, r *http.Request, status int, reason error) {
			handshakeOf(r).err = &Refusal{status, reason.Error()}
		},
	}}
}

func (*acceptor) Name() string { return "websocket" }

func (*acceptor) Dial(*url.URL, http.Header) (transport.Conn, error) {
	return nil, errors.ErrUnsupported
}

func (a *acceptor) Accept(_ http.ResponseWriter, r *http.Request) (transport.Conn, error) {
	attempt := handshakeOf(r)
	// This also clears the HTTP server's deadlines.
	ws, err := a.upgrader.Upgrade(attempt.writer, r, nil)
	if err != nil {
		return nil, err
	}
	s := newSocket(ws, attempt.rooms)
	a.hub.open.Add(1)
	return newEngineConn(s, func() {
		a.hub.rooms.leave(s)
		a.hub.open.Done()
	}), nil
}
