package realtime

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"
)

const (
	// A client is dropped when this much waits for it, beyond what the kernel holds.
	maxQueuedFrames = 1024
	maxQueuedBytes  = 1 << 20
	writeTimeout    = 30 * time.Second

	// A client has nothing to send but pings.
	maxFrameBytes   = 4096
	framesPerSecond = 5
	frameBurst      = 50

	// closeGrace is how long a client has to read why it is being closed.
	closeGrace = time.Second
	// maxReasonBytes is what a close frame has room for.
	maxReasonBytes = 123
)

// socket is a websocket that never makes its writer wait. Only read blocks.
type socket struct {
	ws     *websocket.Conn
	rooms  []string
	frames *rate.Limiter

	mu          sync.Mutex
	queue       [][]byte
	queuedBytes int
	// writing says that flush is running. An idle socket has no goroutine for it.
	writing bool
	// farewell, once set, is the close frame that follows the queue.
	farewell []byte
}

func newSocket(ws *websocket.Conn, rooms []string) *socket {
	return &socket{ws: ws, rooms: rooms, frames: rate.NewLimiter(framesPerSecond, frameBurst)}
}

// send queues a text frame, or drops a client that has fallen too far behind.
func (s *socket) send(frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.farewell != nil:
	case len(s.queue) >= maxQueuedFrames || s.queuedBytes >= maxQueuedBytes:
		s.queue, s.queuedBytes = nil, 0
		s.endLocked(websocket.CloseTryAgainLater, "the client reads too slowly")
	default:
		s.queue, s.queuedBytes = append(s.queue, frame), s.queuedBytes+len(frame)
		s.wakeLocked()
	}
}

// end sends what is queued and then the reason, and cuts the connection if the client does not.
func (s *socket) end(code int, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.farewell == nil {
		s.endLocked(code, reason)
	}
}

func (s *socket) endLocked(code int, reason string) {
	s.farewell = websocket.FormatCloseMessage(code, strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], ""))
	time.AfterFunc(closeGrace, s.cut)
	s.wakeLocked()
}

// cut makes read fail, upon which the library lets go of the connection.
func (s *socket) cut() { _ = s.ws.Close() }

func (s *socket) wakeLocked() {
	if !s.writing {
		s.writing = true
		go s.flush()
	}
}

func (s *socket) flush() {
	for {
		kind, frame := s.next()
		if frame == nil {
			return
		}
		_ = s.ws.SetWriteDeadline(time.Now().Add(writeTimeout)) // only takes note
		if err := s.ws.WriteMessage(kind, frame); err != nil {
			s.cut()
			return
		}
		if kind == websocket.CloseMessage {
			return
		}
	}
}

func (s *socket) next() (kind int, frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) > 0 {
		frame, s.queue[0] = s.queue[0], nil
		s.queue, s.queuedBytes = s.queue[1:], s.queuedBytes-len(frame)
		return websocket.TextMessage, frame
	}
	s.queue, s.writing = nil, s.farewell != nil
	return websocket.CloseMessage, s.farewell
}

// read returns the next text frame. It reads on after a fault of the client's:
// to close with input unread would reset the connection, and lose the reason.
func (s *socket) read() ([]byte, error) {
	for {
		kind, reader, err := s.ws.NextReader()
		if err != nil {
			return nil, err
		}
		frame, err := io.ReadAll(io.LimitReader(reader, maxFrameBytes+1))
		switch {
		case err != nil:
			return nil, err
		case len(frame) > maxFrameBytes:
			s.end(websocket.CloseMessageTooBig, fmt.Sprintf("a frame may have at most %d bytes", maxFrameBytes))
		case kind != websocket.TextMessage:
			s.end(websocket.CloseUnsupportedData, "only text frames are taken")
		case !s.frames.Allow():
			s.end(websocket.ClosePolicyViolation, "too many frames")
		case len(frame) > 0:
			return frame, nil
		}
	}
}
