//go:build unix

package realtime_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/realtime"
	"github.com/flowai/flowai/internal/testserver"
)

const (
	// patience is only ever used up by a failing test.
	patience   = time.Minute
	readyFrame = `42["ready"]`
)

func TestMain(m *testing.M) {
	choreo.SetClientLog(zap.NewNop())
	goleak.VerifyTestMain(m)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A node stands for a process. It puts a client in the rooms that its query names.
type node struct {
	*realtime.Hub
	t   *testing.T
	web *httptest.Server
}

func authorize(r *http.Request) ([]string, error) {
	switch rooms := r.URL.Query()["room"]; {
	case len(rooms) == 0:
		return nil, &realtime.Refusal{Status: http.StatusUnauthorized, Reason: "name a room"}
	case rooms[0] == "broken":
		return nil, errors.New("password rejected by the database")
	default:
		return rooms, nil
	}
}

func startRedis(t *testing.T) *testserver.Redis {
	t.Parallel()
	return testserver.StartRedis(t, "--appendonly", "no")
}

func startNode(t *testing.T, redis *testserver.Redis, name string) *node {
	bus, err := choreo.Open(t.Context(), choreo.Options{URL: redis.URL(), Installation: "ours", Log: zap.NewNop(), Now: time.Now})
	must(t, err)
	n := &node{Hub: realtime.New(realtime.Options{Name: name, Bus: bus, Authorize: authorize, Log: zap.NewNop()}), t: t}
	n.web = httptest.NewServer(n.Hub)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { n.Run(ctx) })
	t.Cleanup(func() {
		n.web.Close()
		n.Close()
		cancel()
		running.Wait()
		must(t, bus.Close())
	})
	return n
}

func (n *node) emit(event string, payload any, rooms ...string) {
	n.t.Helper()
	must(n.t, n.Emit(n.t.Context(), rooms, event, payload))
}

func (n *node) awaitConnections(room string, want int) {
	n.t.Helper()
	testserver.Eventually(n.t, "the number of connections in "+room, func() bool { return n.Connections(room) == want })
}

type client struct {
	*websocket.Conn
	t *testing.T
	// opening is the server's first frame.
	opening string
}

func (n *node) dial(rooms ...string) (*websocket.Conn, error) {
	url := "ws" + strings.TrimPrefix(n.web.URL, "http") + "/?EIO=3&transport=websocket&room=" + strings.Join(rooms, "&room=")
	conn, response, err := new(websocket.Dialer).Dial(url, nil)
	if err != nil {
		return nil, err
	}
	return conn, errors.Join(response.Body.Close(), conn.SetReadDeadline(time.Now().Add(patience)))
}

// connect returns once the client is ready.
func (n *node) connect(rooms ...string) *client {
	n.t.Helper()
	conn, err := n.dial(rooms...)
	must(n.t, err)
	n.t.Cleanup(func() { _ = conn.Close() })
	c := &client{Conn: conn, t: n.t}
	c.opening = c.next()
	c.expect("40", readyFrame)
	return c
}

func (c *client) say(frame string) {
	c.t.Helper()
	must(c.t, c.WriteMessage(websocket.TextMessage, []byte(frame)))
}

func (c *client) next() string {
	c.t.Helper()
	_, frame, err := c.ReadMessage()
	must(c.t, err)
	return strings.TrimSpace(string(frame))
}

func (c *client) expect(frames ...string) {
	c.t.Helper()
	for _, want := range frames {
		if got := c.next(); got != want {
			c.t.Fatalf("got the frame %.80q, want %.80q", got, want)
		}
	}
}

// expectClose skips the frames before it.
func (c *client) expectClose(code int, reason string) {
	c.t.Helper()
	var err error
	for err == nil {
		_, _, err = c.ReadMessage()
	}
	if closed, ok := errors.AsType[*websocket.CloseError](err); !ok || closed.Code != code || closed.Text != reason {
		c.t.Fatalf("ended with %v, want %d %s", err, code, reason)
	}
}
