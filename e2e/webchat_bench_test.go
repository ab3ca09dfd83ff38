//go:build linux

package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/testserver"
)

// BenchmarkIdleVisitors has one gateway process hold 5,000 sockets that only ping
// for a minute, and reports its peak memory. Then visitors take turns to write,
// and it compares their wait for the bot's reply while one client has stopped
// reading with their wait while it reads. It takes about two minutes.
func BenchmarkIdleVisitors(b *testing.B) {
	const visitors, idleFor, rounds, probesPerRound, budgetMB = 5000, time.Minute, 10, 50, 400
	g := startBench(b, []string{counterFlow, webchatChannel(site, "counter")}, nil, webchatRole, "orchestrator,engine,core")
	b.ReportMetric(g.memory("VmRSS"), "MB-empty")
	crowd := make([]benchVisitor, visitors)
	for i := range crowd {
		crowd[i] = g.arrive(i, `{}`)
	}
	time.Sleep(idleFor) // the workload itself
	for _, v := range crowd {
		g.emit("@"+v.address, "still there?")
	}
	for _, v := range crowd {
		g.readUntil(v, "still there?")
	}
	peak := g.memory("VmHWM")
	b.ReportMetric(peak, "MB-peak")

	// The two conditions alternate, so that whatever else the machine does falls on both.
	slow := g.arrive(visitors, fmt.Sprintf(`{"user": {"id": "slow", "hash": %q}}`, userHash("slow")))
	g.must(slow.conn.NetConn().(*net.TCPConn).SetReadBuffer(256 << 10))
	var stalled, flowing []time.Duration
	probe := func(waits *[]time.Duration) {
		for range probesPerRound {
			g.emitToSlow("meanwhile")
			v, began := crowd[len(stalled)+len(flowing)], time.Now()
			g.call(v, http.MethodPost, "/messages", fmt.Sprintf(`{"clientId": %q, "text": "hello"}`, rand.Text()))
			g.readUntil(v, `"1 hello"`)
			*waits = append(*waits, time.Since(began))
		}
		// To get this, it must have been held all along, and not dropped.
		g.emitToSlow("the end")
		g.readUntil(slow, "the end")
	}
	for range rounds {
		g.stall(slow, crowd[visitors-1])
		probe(&stalled)
		probe(&flowing)
	}
	for name, share := range map[string]float64{"p50": 0.5, "p95": 0.95} {
		at := func(waits []time.Duration) float64 {
			return slices.Sorted(slices.Values(waits))[int(share*float64(len(waits)))].Seconds() * 1000
		}
		b.ReportMetric(at(flowing), "ms-"+name)
		b.ReportMetric(at(stalled)/at(flowing), "stalled/flowing-"+name)
	}
	if peak >= budgetMB {
		b.Errorf("the gateway took %.0f MB", peak)
	}
}

type benchGateway struct {
	b     *testing.B
	addr  string
	pid   int
	env   []string
	redis *redis.Client
	http  http.Client
}

type benchVisitor struct {
	address, token string
	conn           *websocket.Conn
}

func (g *benchGateway) must(err error) {
	if g.b.Helper(); err != nil {
		g.b.Fatal(err)
	}
}

// startBench starts the process to be measured, with the first set of roles, and another for each further set.
func startBench(b *testing.B, resources, settings []string, roles ...string) *benchGateway {
	dir, redisURL := b.TempDir(), testserver.StartRedis(b).URL()
	g := &benchGateway{b: b, addr: testserver.FreeAddr(b), http: http.Client{Timeout: patience, Transport: &http.Transport{}}}
	options, err := redis.ParseURL(redisURL)
	g.must(err)
	g.redis = redis.NewClient(options)
	b.Cleanup(func() { _ = g.redis.Close() })
	env := []string{
		"FLOWAI_DATA_DIR=" + dir, "FLOWAI_DATABASE_URL=" + testserver.StartPostgres(b).NewDatabase(b), "FLOWAI_REDIS_URL=" + redisURL,
		"FLOWAI_SECRET_KEY=" + secretKey, "FLOWAI_TRUSTED_PROXIES=127.0.0.1/32",
	}
	g.env = slices.Concat(env, settings)
	start := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(b.Context(), binary, args...)
		cmd.Env, cmd.SysProcAttr = g.env, dieWithParent()
		g.must(cmd.Start())
		b.Cleanup(func() { _ = cmd.Wait() })
		return cmd
	}
	file := filepath.Join(dir, "site.yaml")
	g.must(os.WriteFile(file, []byte(strings.Join(resources, "\n---\n")), 0o600))
	g.must(start("apply", file).Wait())
	for _, others := range roles[1:] {
		start("run", "--roles", others, "--http-addr", testserver.FreeAddr(b))
	}
	g.pid = start("run", "--roles", roles[0], "--http-addr", g.addr).Process.Pid
	testserver.Eventually(b, "the gateway to be ready", func() bool {
		response, err := g.http.Get("http://" + g.addr + "/readyz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	return g
}

// arrive does what a widget does as it opens. The benchmark is the proxy, and gives each visitor an address.
func (g *benchGateway) arrive(n int, identity string) benchVisitor {
	v := benchVisitor{address: fmt.Sprintf("127.1.%d.%d", n/250, n%250+1)}
	var issued struct{ Token string }
	g.must(json.Unmarshal(g.call(v, http.MethodPost, "/visitors", identity), &issued))
	v.token = issued.Token
	conn, response, err := new(websocket.Dialer).Dial(chatSocketURL(g.addr, site, v.token), http.Header{"X-Forwarded-For": {v.address}})
	g.must(err)
	g.must(response.Body.Close())
	g.b.Cleanup(func() { _ = conn.Close() })
	v.conn = conn
	go func() {
		for range time.Tick(25 * time.Second) {
			if conn.WriteMessage(websocket.TextMessage, []byte("2")) != nil {
				return
			}
		}
	}()
	g.readUntil(v, "ready")
	g.call(v, http.MethodGet, "/messages", "")
	return v
}

func (g *benchGateway) call(v benchVisitor, method, path, body string) []byte {
	request, err := http.NewRequest(method, "http://"+g.addr+"/webchat/"+site+path, strings.NewReader(body))
	g.must(err)
	request.Header = http.Header{"Authorization": {"Bearer " + v.token}, "X-Forwarded-For": {v.address}}
	response, err := g.http.Do(request)
	g.must(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if g.must(err); response.StatusCode >= 300 {
		g.b.Fatalf("%s %s: HTTP %d: %s", method, path, response.StatusCode, answer)
	}
	return answer
}

func (g *benchGateway) readUntil(v benchVisitor, text string) {
	g.b.Helper()
	g.must(v.conn.SetReadDeadline(time.Now().Add(patience)))
	for {
		_, frame, err := v.conn.ReadMessage()
		if g.must(err); strings.Contains(string(frame), text) {
			return
		}
	}
}

// emitToSlow speaks as another gateway would, since no visitor may write fast enough to fill a socket.
func (g *benchGateway) emitToSlow(text string) { g.emit("site/user/slow", text) }

func (g *benchGateway) emit(room, text string) {
	g.must(g.redis.Publish(g.b.Context(), "broadcast:webchat", fmt.Sprintf(`{"rooms": [%q], "event": ["filler", %q]}`, room, text)).Err())
}

// stall emits to a client that does not read until the kernel takes no more, so that the gateway's write blocks.
func (g *benchGateway) stall(slow, witness benchVisitor) {
	const unchangedEmits = 8
	filler := strings.Repeat("x", 32<<10)
	for unsent, unchanged := 0, 0; unchanged < unchangedEmits; unchanged++ {
		g.emitToSlow(filler)
		g.emit("@"+witness.address, "handled")
		g.readUntil(witness, "handled")
		if now := g.unsentBytes(slow); now == 0 || now != unsent {
			unsent, unchanged = now, -1
		}
	}
}

// unsentBytes is what the kernel holds at the gateway's end of a visitor's socket.
func (g *benchGateway) unsentBytes(v benchVisitor) int {
	table, err := os.ReadFile("/proc/net/tcp")
	g.must(err)
	ends := fmt.Sprintf(":%04X 0100007F:%04X 01 ", v.conn.RemoteAddr().(*net.TCPAddr).Port, v.conn.LocalAddr().(*net.TCPAddr).Port)
	_, queues, found := strings.Cut(string(table), ends)
	if !found {
		g.b.Fatal("the stalled client was dropped before it could hold anybody up")
	}
	unsent, err := strconv.ParseInt(queues[:8], 16, 64)
	g.must(err)
	return int(unsent)
}

func (g *benchGateway) memory(field string) float64 { return memoryOf(g.b, g.pid, field) }
