package realtime

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/googollee/go-socket.io/engineio/frame"
	"github.com/googollee/go-socket.io/engineio/packet"
)

// throttledTab is how late a ping may be: in a hidden tab, a browser runs timers once a minute.
const throttledTab = 75 * time.Second

// engineConn is a socket as the library wants it. No write to it fails, because
// the library never forgets a session whose first write did.
type engineConn struct {
	socket *socket
	close  func()
}

func newEngineConn(s *socket, closed func()) *engineConn {
	return &engineConn{socket: s, close: sync.OnceFunc(func() {
		s.cut()
		closed()
	})}
}

// NextReader keeps from the library all that a listening client has no need to say.
func (c *engineConn) NextReader() (frame.Type, packet.Type, io.ReadCloser, error) {
	for {
		text, err := c.socket.read()
		if err != nil {
			return 0, 0, nil, err
		}
		if kind := packet.ByteToPacketType(text[0], frame.String); kind == packet.PING || kind == packet.CLOSE {
			return frame.String, kind, io.NopCloser(bytes.NewReader(text[1:])), nil
		}
	}
}

func (c *engineConn) NextWriter(_ frame.Type, kind packet.Type) (io.WriteCloser, error) {
	return frameWriter{bytes.NewBuffer([]byte{kind.StringByte()}), c.socket}, nil
}

type frameWriter struct {
	*bytes.Buffer
	to *socket
}

func (w frameWriter) Close() error {
	w.to.send(w.Bytes())
	return nil
}

func (c *engineConn) Close() error {
	c.close()
	return nil
}

func (c *engineConn) SetReadDeadline(t time.Time) error {
	return c.socket.ws.SetReadDeadline(t.Add(throttledTab))
}

// peer is how OnConnect finds the socket, of which the library shows nothing else.
type peer struct {
	net.Addr
	socket *socket
}

func (c *engineConn) RemoteAddr() net.Addr { return peer{c.socket.ws.RemoteAddr(), c.socket} }
func (c *engineConn) LocalAddr() net.Addr  { return c.socket.ws.LocalAddr() }

// The socket times its own writes, and keeps nothing of the request, which holds credentials.

func (*engineConn) SetWriteDeadline(time.Time) error { return nil }
func (*engineConn) URL() url.URL                     { return url.URL{} }
func (*engineConn) RemoteHeader() http.Header        { return nil }
