//go:build unix

package realtime_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/flowai/flowai/internal/testserver"
)

func TestAnEventReachesItsRoomsInEveryProcessOnce(t *testing.T) {
	redis := startRedis(t)
	one, two, otherHub := startNode(t, redis, "chat"), startNode(t, redis, "chat"), startNode(t, redis, "desk")
	both, red, green, stranger := one.connect("red", "blue"), two.connect("red"), two.connect("green"), otherHub.connect("red")

	one.emit("said", map[string]string{"text": "olá 👋"}, "red", "blue")
	one.emit("end", nil, "red", "green")
	otherHub.emit("end", nil, "red")
	for _, c := range []*client{both, red} {
		c.expect(`42["said",{"text":"olá 👋"}]`, `42["end"]`)
	}
	green.expect(`42["end"]`)
	stranger.expect(`42["end"]`)
	if random := regexp.MustCompile(`^0\{"sid":"[A-Z2-7]{26}","upgrades":\[\]`); !random.MatchString(red.opening) || red.opening == green.opening {
		t.Errorf("the sessions opened with %s and %s", red.opening, green.opening)
	}
}

func TestManyClientsGetEveryEventInOrderWhileOthersComeAndGo(t *testing.T) {
	const listeners, events = 600, 40
	redis := startRedis(t)
	nodes := []*node{startNode(t, redis, "chat"), startNode(t, redis, "chat")}
	clients := make([]*client, listeners)
	for i := range clients {
		clients[i] = nodes[i%2].connect("all", fmt.Sprint("own-", i))
	}
	var visitors sync.WaitGroup
	for i := range 200 {
		visitors.Go(func() {
			if conn, err := nodes[i%2].dial("all", "passing"); err != nil {
				t.Error(err)
			} else {
				_ = conn.Close() // in the middle of its handshake
			}
		})
	}
	var want []string
	for n := range events {
		nodes[n%2].emit("n", n, "all", fmt.Sprint("own-", n))
		want = append(want, fmt.Sprintf(`42["n",%d]`, n))
	}
	visitors.Wait()
	for _, c := range clients {
		c.expect(want...)
		c.say("2")
		c.expect("3")
		c.say("1")
	}
	for _, n := range nodes {
		n.awaitConnections("all", 0)
	}
}

func TestAStalledClientIsDroppedAndHoldsNobodyUp(t *testing.T) {
	n := startNode(t, startRedis(t), "chat")
	stalled := n.connect("all", "stalled")
	must(t, stalled.NetConn().(*net.TCPConn).SetReadBuffer(64<<10))
	reader, filler := n.connect("all"), strings.Repeat("x", 64<<10)
	// The reader has each event before the next is emitted, while the other's buffers fill.
	for range 256 {
		n.emit("big", filler, "all")
		reader.expect(`42["big","` + filler + `"]`)
	}
	n.awaitConnections("stalled", 0)
	n.emit("after", nil, "all")
	reader.expect(`42["after"]`)
}

func TestClientsAreToldToCatchUpOnceRedisIsBack(t *testing.T) {
	redis := startRedis(t)
	n := startNode(t, redis, "chat")
	c := n.connect("red")
	redis.Kill()
	if err := n.Emit(t.Context(), []string{"red"}, "lost", nil); err == nil {
		t.Error("an event was emitted without Redis")
	}
	redis.Start()
	c.expect(readyFrame)
	testserver.Eventually(t, "an event to be emitted", func() bool { return n.Emit(t.Context(), []string{"red"}, "back", nil) == nil })
	c.expect(`42["back"]`)
}

func TestARoomIsDisconnectedEverywhereAfterItsLastEvent(t *testing.T) {
	redis := startRedis(t)
	one, two := startNode(t, redis, "chat"), startNode(t, redis, "chat")
	here, there, other := one.connect("red"), two.connect("red"), two.connect("blue")
	one.emit("bye", nil, "red")
	must(t, one.Disconnect(t.Context(), []string{"red"}, "logged out"))
	one.emit("later", nil, "red", "blue")
	for _, c := range []*client{here, there} {
		c.expect(`42["bye"]`)
		if _, frame, err := c.ReadMessage(); !websocket.IsCloseError(err, websocket.ClosePolicyViolation) || !strings.Contains(err.Error(), "logged out") {
			t.Errorf("got %q and %v in place of the close", frame, err)
		}
	}
	other.expect(`42["later"]`)
}

func TestBadFramesAreRefusedWithAReason(t *testing.T) {
	n := startNode(t, startRedis(t), "chat")

	chatty := n.connect("red")
	for _, ignored := range []string{"", `42["hello"]`, "40/admin", "41", "4", "5", "nonsense", "2probe"} {
		chatty.say(ignored)
	}
	chatty.expect("3probe")

	large := n.connect("red")
	large.say("42" + strings.Repeat("x", 100_000))
	large.expectClose(websocket.CloseMessageTooBig, "a frame may have at most 4096 bytes")

	binary := n.connect("red")
	must(t, binary.WriteMessage(websocket.BinaryMessage, []byte{4, 1}))
	binary.expectClose(websocket.CloseUnsupportedData, "only text frames are taken")

	restless := n.connect("red")
	for range 200 {
		restless.say("2")
	}
	restless.expectClose(websocket.ClosePolicyViolation, "too many frames")
	n.awaitConnections("red", 1)
}

func TestBadHandshakesAreRefusedWithAReason(t *testing.T) {
	n := startNode(t, startRedis(t), "chat")
	for query, want := range map[string]string{
		"EIO=3&transport=polling&room=red":         "400 .*the only transport is websocket",
		"EIO=4&transport=websocket&room=red":       "400 .*socket.io-client 2.x",
		"EIO=3&transport=websocket&room=red&sid=1": "400 .*cannot be resumed",
		"EIO=3&transport=websocket&room=red":       "400 .*not using the websocket protocol",
		"EIO=3&transport=websocket":                "401 .*name a room",
		"EIO=3&transport=websocket&room=broken":    "503 .*could not be checked",
	} {
		response, err := n.web.Client().Get(n.web.URL + "/?" + query)
		must(t, err)
		body, err := io.ReadAll(response.Body)
		must(t, err)
		must(t, response.Body.Close())
		got := fmt.Sprint(response.StatusCode, " ", string(body))
		if !regexp.MustCompile(want).MatchString(got) || strings.Contains(got, "password") || response.Header.Get("Content-Type") != "application/problem+json" {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

func TestAHubClosesWhileClientsKeepComing(t *testing.T) {
	n := startNode(t, startRedis(t), "chat")
	c := n.connect("red")
	var arrivals sync.WaitGroup
	var arrived atomic.Int32
	for range 8 {
		arrivals.Go(func() {
			for conn, err := n.dial("red"); err == nil; conn, err = n.dial("red") {
				arrived.Add(1)
				_ = conn.Close()
			}
		})
	}
	testserver.Eventually(t, "clients to come", func() bool { return arrived.Load() > 50 })
	n.Close()
	arrivals.Wait()
	c.expectClose(websocket.CloseGoingAway, "the server is shutting down")

	response, err := n.web.Client().Get(n.web.URL)
	must(t, err)
	must(t, response.Body.Close())
	if response.StatusCode != http.StatusServiceUnavailable || n.Connections("red") != 0 {
		t.Errorf("a closed hub answered %d, and has %d connections", response.StatusCode, n.Connections("red"))
	}
}
