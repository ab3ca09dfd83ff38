//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

// formClient is WhatsApp's side of the data endpoint, in Node's crypto, which shares nothing with Go's.
const formClient = `
const crypto = require("node:crypto");
const {url, publicKey, secret, requests} = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
(async () => {
  const lines = [];
  for (const {plaintext, tamper, times} of requests) {
    const key = crypto.randomBytes(16), iv = crypto.randomBytes(16);
    const cipher = crypto.createCipheriv("aes-128-gcm", key, iv);
    const data = Buffer.concat([cipher.update(plaintext, "utf8"), cipher.final(), cipher.getAuthTag()]);
    if (tamper) data[0] ^= 1;
    const wrapped = crypto.publicEncrypt({key: publicKey, padding: crypto.constants.RSA_PKCS1_OAEP_PADDING, oaepHash: "sha256"}, key);
    const body = JSON.stringify({encrypted_aes_key: wrapped.toString("base64"), encrypted_flow_data: data.toString("base64"), initial_vector: iv.toString("base64")});
    const headers = {"Content-Type": "application/json", "X-Hub-Signature-256": "sha256=" + crypto.createHmac("sha256", secret).update(body).digest("hex")};
    for (let i = 0; i < (times || 1); i++) {
      const response = await fetch(url, {method: "POST", headers, body, signal: AbortSignal.timeout(10000)});
      const sealed = Buffer.from(await response.text(), "base64");
      if (sealed.length === 0) { lines.push(String(response.status)); continue; }
      const decipher = crypto.createDecipheriv("aes-128-gcm", key, iv.map((byte) => ~byte));
      decipher.setAuthTag(sealed.subarray(-16));
      lines.push(response.status + " " + Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]));
    }
  }
  console.log(lines.join("\n"));
})();`

type formRequest struct {
	Plaintext string `json:"plaintext"`
	Tamper    bool   `json:"tamper"`
	// Times repeats the request byte for byte.
	Times int `json:"times"`
}

func formAction(action, token, screen, data string) formRequest {
	return formRequest{Plaintext: fmt.Sprintf(`{"version":"3.0","action":%q,"flow_token":%q,"screen":%q,"data":%s}`, action, token, screen, data)}
}

// askForm returns the status and the decrypted body of each answer of the endpoint "booking".
func (p *process) askForm(publicKey, secret string, requests ...formRequest) []string {
	w := p.w
	w.t.Helper()
	input, err := json.Marshal(map[string]any{"url": p.url("/webhooks/whatsapp/forms/booking"), "publicKey": publicKey, "secret": secret, "requests": requests})
	w.must(err)
	var stderr bytes.Buffer
	node := exec.CommandContext(w.t.Context(), "node", "-e", formClient)
	node.Stdin, node.Stderr = bytes.NewReader(input), &stderr
	output, err := node.Output()
	if err != nil {
		w.t.Fatalf("node: %v\n%s", err, &stderr)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func (w *world) registerFormKey() string {
	w.t.Helper()
	key := decode[struct{ PublicKey string }](w, w.api(http.MethodPost, "/channels/"+shop+"/form-key")).PublicKey
	equal(w.t, "the key that Meta has", w.meta.FormKey(w.shopNumber().PhoneNumberID), key)
	return key
}

const bookingEndpoint = `
kind: FormEndpoint
name: booking
channel: shop
sensitive: [cpf]
errorMessage: Try again
before:
  - {when: token == "stale", refuse: This form has expired}
init:
  - tool: {name: clinic, with: {step: '"days"'}, save: found}
  - show: {screen: DAY, data: {days: found.days}}
screens:
  DAY:
    - {when: data.day == "domingo", error: "Não há {{ data.day }}"}
    - tool: {name: clinic, with: {step: data.day}}
    - show: {screen: WHO, data: {day: data.day}}
  WHO:
    - tool: {name: clinic, with: {step: '"check"', id: 'replace(data.cpf, ".", "")'}}
    - finish: {params: {day: data.day}}
      deferred:
        - recordEvent: {name: booked, properties: {day: data.day, who: data.cpf}}
        - tool: {name: clinic, with: {step: data.day + "-book", id: data.cpf}}
        - event: {key: "booked/{{ token }}", data: {room: 7}}`

const bookingFlow = `
kind: Flow
name: bot
start: ask
variables: {answers: null}
blocks:
  ask:
    actions: [{send: {text: Book, form: {flowId: "77", button: Open, token: "{{ contact.id }}"}}}]
    input: {type: form, save: answers}
    next: wait
  wait:
    actions: [{send: "You chose {{ answers.day }}"}]
    event: {key: "booked/{{ answers.flow_token }}"}
    next: done
  done:
    actions: [{send: "Room {{ input.data.room }}"}]`

// A clinic is a business's system. Until it is mended, it holds the steps that start with "slow" and fails those with "bad".
type clinic struct {
	mended chan struct{}
	mu     sync.Mutex
	keys   map[string][]string // the Idempotency-Key of each request, by step
}

func newClinicWorld(t *testing.T, db database, settings ...string) (*world, *clinic) {
	t.Helper()
	w, c := newEmptyWorld(t, db, append(settings, allowLoopback)...), &clinic{mended: make(chan struct{}), keys: map[string][]string{}}
	server := httptest.NewServer(c)
	t.Cleanup(server.Close)
	w.apply(bookingEndpoint, bookingFlow, channel(w.addNumber(shop), "bot"), fmt.Sprintf(`{kind: Tool, name: clinic, method: POST, timeout: 60s,
  url: "%s/{{ step }}", body: {id: "{{ id }}"}, parameters: {step: {required: true}, id: {}}}`, server.URL))
	return w, c
}

func (c *clinic) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	step := strings.TrimPrefix(r.URL.Path, "/")
	body, _ := io.ReadAll(r.Body)
	c.mu.Lock()
	c.keys[step] = append(c.keys[step], r.Header.Get("Idempotency-Key"))
	c.mu.Unlock()
	if strings.HasPrefix(step, "slow") {
		select {
		case <-c.mended:
		case <-r.Context().Done():
		}
	}
	select {
	case <-c.mended:
	default:
		if strings.HasPrefix(step, "bad") {
			out.WriteHeader(http.StatusConflict)
		}
	}
	out.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(out).Encode(map[string]any{"days": []string{"terça"}, "echo": string(body)})
}

func (c *clinic) calls(step string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.keys[step])
}

func formFinished(token, day string) string {
	return fmt.Sprintf(`200 {"data":{"extension_message_response":{"params":{"day":%q,"flow_token":%q}}},"screen":"SUCCESS"}`, day, token)
}

func TestAFormIsServedEncryptedAndItsAnswersReachTheFlow(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w, clinic := newClinicWorld(t, db)
		gateway := w.startMany("meta-api", "orchestrator,engine,core")[0]
		key, ana := w.registerFormKey(), w.customer(1)
		ana.hears("oi", "Book")
		token := ana.Received()[0].Form.Token

		ping, pong := formRequest{Plaintext: `{"version":"3.0","action":"ping"}`}, `200 {"data":{"status":"active"}}`
		submit := formAction("data_exchange", token, "WHO", `{"day":"terça","cpf":"529.982.24725"}`)
		submit.Times = 2
		equal(t, "the answers", gateway.askForm(key, appSecret,
			ping, formRequest{Plaintext: ping.Plaintext, Tamper: true}, formRequest{Plaintext: "[]"},
			formAction("INIT", "stale", "", "{}"), formAction("INIT", token, "", "{}"),
			formAction("data_exchange", token, "DAY", `{"error":"invalid-screen-transition"}`),
			formAction("data_exchange", token, "DAY", `{"day":"domingo"}`), formAction("data_exchange", token, "DAY", `{"day":"bad"}`),
			formAction("data_exchange", token, "DAY", `{"day":"terça"}`), formAction("BACK", token, "DAY", "{}"), submit,
		), []string{
			pong, "421", "400",
			`427 {"error_msg":"This form has expired"}`, `200 {"data":{"days":["terça"]},"screen":"DAY"}`,
			`200 {"data":{"acknowledged":true}}`,
			`200 {"data":{"error_message":"Não há domingo"},"screen":"DAY"}`, `200 {"data":{"error_message":"Try again"},"screen":"DAY"}`,
			`200 {"data":{"day":"terça"},"screen":"WHO"}`, `200 {"data":{},"screen":"DAY"}`, formFinished(token, "terça"), formFinished(token, "terça"),
		})
		equal(t, "the answer to a wrong signature", gateway.askForm(key, "another-secret", ping), []string{"432"})

		reply, err := sandbox.FormReply(ana.Received()[0], map[string]any{"day": "terça"})
		w.must(err)
		ana.send(reply)
		ana.expect("Book", "You chose terça", "Room 7")
		w.expectNoDeadLetters()
		equal(t, "the deferred calls of a repeated request", len(clinic.calls("terça-book")), 1)
		equal(t, "the occurrences", w.query("SELECT name, properties FROM event_occurrences"), []string{"booked", `{"day":"terça","who":"***"}`})
		equal(t, "the logged calls", w.count("tool_execution_log JOIN wa_flow_logs ON wa_flow_logs.id = turn_id"), 6)
		for place, text := range map[string]string{"SQL": w.dumpSQL(), "Redis": w.dumpRedis(), "the logs": w.logs()} {
			if strings.Contains(text, "529.982") || strings.Contains(text, "52998224725") || strings.Contains(text, "PRIVATE KEY") {
				t.Errorf("the CPF or the private key is in %s", place)
			}
		}

		type formLog struct {
			Action, Screen                 string
			Status, Deferred, DeferredDone int
			Data                           map[string]string
		}
		first := decode[page[formLog]](w, w.api(http.MethodGet, "/form-logs?endpoint=booking&limit=1"))
		equal(t, "the newest record", first.Items, []formLog{{"data_exchange", "WHO", 200, 3, 3, map[string]string{"day": "terça", "cpf": "***"}}})
		equal(t, "the older records", len(list[formLog](w, "/form-logs?endpoint=booking&cursor="+*first.Next)), 10)

		// The gateway, which has the first key in memory, learns of the second. A third is refused.
		second := w.registerFormKey()
		w.replaceToken(shop)
		equal(t, "the status of a refused registration", w.api(http.MethodPost, "/channels/shop/form-key").status, http.StatusBadGateway)
		equal(t, "the answers under both keys", append(gateway.askForm(second, appSecret, ping), gateway.askForm(key, appSecret, ping)...), []string{pong, pong})
	})
}

func TestDeferredActionsOutliveACrashAndAFailureWithOneKey(t *testing.T) {
	w, clinic := newClinicWorld(t, sqlite, shortLease)
	p := w.start("all")
	equal(t, "the answers", p.askForm(w.registerFormKey(), appSecret,
		formAction("data_exchange", "t", "WHO", `{"day":"slow","cpf":"1234"}`), formAction("data_exchange", "t", "WHO", `{"day":"bad","cpf":"1234"}`),
	), []string{formFinished("t", "slow"), formFinished("t", "bad")})
	w.eventually("the slow call, and the other's dead letter", func() bool { return len(clinic.calls("slow-book")) > 0 && w.count("dead_letters") == 1 })
	p.kill()
	close(clinic.mended)
	w.start("all")

	letter := w.deadLetters(1)[0]
	contains(t, "the cause", letter.Cause, `deferred action 2 of FormEndpoint "booking"`, "409")
	equal(t, "the replay's status", w.replay(letter).status, http.StatusOK)
	w.settle()
	for _, step := range []string{"slow-book", "bad-book"} {
		if keys := clinic.calls(step); len(keys) < 2 || keys[0] == "" || len(slices.Compact(keys)) != 1 {
			t.Errorf("%s was called with the keys %q", step, clinic.calls(step))
		}
	}
	equal(t, "the occurrences", w.count("event_occurrences"), 2)
	equal(t, "the logged failures", w.count("tool_execution_log WHERE status = 409"), 1)
	equal(t, "the actions done", w.query("SELECT deferred_done FROM wa_flow_logs"), []string{"3", "3"})
}

// postAccountNews posts a webhook about the shop's business account, and waits for its effects.
func (w *world) postAccountNews(field string, at time.Time, value map[string]any) {
	w.t.Helper()
	w.must(w.meta.PostAccountNews(w.t.Context(), shop, field, at, value))
	w.settle()
}

func (w *world) openAlertKeys() []string {
	return w.query("SELECT key FROM alerts WHERE resolved_at IS NULL ORDER BY key")
}

func TestAFormsBadHealthRaisesAnAlertUntilItRecovers(t *testing.T) {
	w := newWorld(t, sqlite)
	w.start("all")
	began := time.Now().Add(-time.Hour)
	minute := func(n int) time.Time { return began.Add(time.Duration(n) * time.Minute) }
	latency := func(state string) map[string]any {
		return map[string]any{"event": "ENDPOINT_LATENCY", "flow_id": "77", "message": "Slow", "threshold": 7000, "alert_state": state}
	}
	status := func(status string) map[string]any {
		return map[string]any{"event": "FLOW_STATUS_CHANGE", "flow_id": "77", "new_status": status}
	}
	w.postAccountNews("flows", minute(1), latency("ACTIVATED"))
	w.postAccountNews("flows", minute(2), status("THROTTLED"))
	equal(t, "the alerts", w.openAlertKeys(), []string{"form/77/ENDPOINT_LATENCY", "form/77/FLOW_STATUS_CHANGE"})
	w.postAccountNews("flows", minute(4), latency("DEACTIVATED"))
	w.postAccountNews("flows", minute(5), status("PUBLISHED"))
	equal(t, "the alerts after the recovery", w.openAlertKeys(), nil)
	equal(t, "the records", len(list[struct{}](w, "/form-logs?kind=health&flowId=77")), 4)
	w.expectNoDeadLetters()
}
