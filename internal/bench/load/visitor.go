package load

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"github.com/flowai/flowai/internal/bench/audit"
)

const (
	webchatRole    = "webchat-gateway"
	identitySecret = "simulated-identity-secret"
	socketPing     = 5 * time.Second
	// A visitor may write 30 messages at once, and then one a second. The rest is kept for a visit.
	visitorAllowance = 15
)

// A visitor is a customer's web chat. Like the widget, it listens on a socket,
// reads the history only when told that it may have missed something, and shows each id once.
type visitor struct {
	*Customer
	headers []string
	token   string
	limit   *rate.Limiter

	// These belong to listen. shown has the number of each reply past the cursor.
	cursor int64
	shown  map[string]int64
}

type chatItem struct {
	ID, Direction string
	Seq           int64
	Content       struct{ Text string }
}

func openChat(ctx context.Context, c *Customer) (*visitor, error) {
	v := &visitor{Customer: c, limit: rate.NewLimiter(1, visitorAllowance), shown: map[string]int64{}}
	// The range is set aside for benchmarks. It is only ever a header's text.
	v.headers = []string{"X-Forwarded-For", fmt.Sprintf("198.18.%d.%d", c.N>>8, c.N&0xff)}
	mac := hmac.New(sha256.New, []byte(identitySecret))
	mac.Write([]byte(strconv.Itoa(c.N)))
	var answer struct{ Token string }
	if err := v.call(ctx, http.MethodPost, "/visitors", fmt.Sprintf(`{"user": {"id": "%d", "hash": "%x"}}`, c.N, mac.Sum(nil)), &answer); err != nil {
		return nil, err
	}
	v.token, v.headers = answer.Token, append(v.headers, "Authorization", "Bearer "+answer.Token)
	c.day.background.Go(func() {
		for v.listen(c.day.ctx); sleep(c.day.ctx, retryDelay); {
			v.listen(c.day.ctx)
		}
	})
	return v, nil
}

func (v *visitor) call(ctx context.Context, method, path, body string, answer any) error {
	return v.day.api.insist(ctx, request{webchatRole, method, "/webchat/" + audit.Webchat + path, body, v.headers}, answer)
}

func (v *visitor) post(ctx context.Context, label audit.Label, text string) error {
	v.limit.Reserve()
	return v.call(ctx, http.MethodPost, "/messages", fmt.Sprintf(`{"clientId": "bench-%s", "text": %q}`, label, text), nil)
}

// rest keeps the visitor within the gateway's limits, so that no reply's time includes a wait for them.
func (v *visitor) rest(ctx context.Context) { sleep(ctx, v.limit.Reserve().Delay()) }

// listen returns when the socket ends.
func (v *visitor) listen(ctx context.Context) {
	gateway, err := v.day.api.url(webchatRole)
	if err != nil {
		return
	}
	address := "ws" + strings.TrimPrefix(gateway, "http") + "/webchat/socket.io/?EIO=3&transport=websocket&channel=" + audit.Webchat + "&token=" + url.QueryEscape(v.token)
	conn, _, err := (&websocket.Dialer{HandshakeTimeout: requestTimeout}).DialContext(ctx, address, http.Header{v.headers[0]: {v.headers[1]}}) //nolint:bodyclose // the library's contract
	if err != nil {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		defer conn.Close()
		for sleep(ctx, socketPing) {
			if conn.WriteMessage(websocket.TextMessage, []byte("2")) != nil {
				return
			}
		}
	}()
	for err == nil {
		var frame []byte
		if _, frame, err = conn.ReadMessage(); err == nil {
			err = v.handle(ctx, string(frame))
		}
	}
}

func (v *visitor) handle(ctx context.Context, frame string) error {
	if strings.HasPrefix(frame, `42["ready"`) {
		return v.catchUp(ctx)
	}
	if payload, is := strings.CutPrefix(frame, `42["message",`); is {
		var item chatItem
		if err := json.NewDecoder(strings.NewReader(payload)).Decode(&item); err != nil {
			return err
		}
		v.show(item)
	}
	return nil
}

func (v *visitor) catchUp(ctx context.Context) error {
	for more := true; more; {
		var page struct {
			Items  []chatItem
			Cursor int64
			More   bool
		}
		if err := v.call(ctx, http.MethodGet, fmt.Sprint("/messages?after=", v.cursor), "", &page); err != nil {
			return err
		}
		for _, item := range page.Items {
			v.show(item)
		}
		v.cursor, more = max(v.cursor, page.Cursor), page.More
		maps.DeleteFunc(v.shown, func(_ string, seq int64) bool { return seq <= v.cursor })
	}
	return nil
}

func (v *visitor) show(item chatItem) {
	if _, again := v.shown[item.ID]; again || item.Direction != "out" || item.Seq <= v.cursor {
		return
	}
	v.shown[item.ID] = item.Seq
	v.receive(audit.Event{Kind: audit.Heard, Text: item.Content.Text, ID: item.ID, Seq: item.Seq})
}
