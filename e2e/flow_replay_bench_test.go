//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/testserver"
)

// Each conversation has six turns, with a menu, a wrong answer, a tool, a script, the contact's tags and a random split.
const trackingBot = `
kind: Flow
name: tracking
start: menu
variables: {order: 0, found: null, days: 0}
blocks:
  menu: {actions: [{send: {text: "Hi {{ contact.name }}", buttons: [Track, Talk]}}], input: {type: choice}, next: ask}
  ask: {actions: [{send: "Which order?"}], input: {type: number, save: order, timeout: 1h}, next: look}
  look:
    actions:
      - tool: {name: orders, with: {id: order}, save: found}
      - script: {source: "return order %% 7", with: {order: order}, save: days}
      - contact: {addTags: [buyer]}
      - send: "It is {{ found.status }}, and comes in {{ days }} days."
    input: {}
    outputConditions: [{when: order %% 10 == 0, next: gift}]
    split: [{weight: 1, next: rate}, {weight: 1, next: rate}]
  gift: {actions: [{send: "Have a gift."}], next: rate}
  rate: {actions: [{send: "How was it?"}], input: {type: number}, next: bye}
  bye: {actions: [{recordEvent: rated}, {send: Thanks!}]}
---
{kind: Tool, name: orders, url: "%s/{{ id }}", parameters: {id: {type: integer, required: true}}}
---
{kind: Channel, name: shop, type: whatsapp, flow: tracking, phoneNumberId: "1", wabaId: "2", accessToken: a, appSecret: secret, verifyToken: v}
`

// BenchmarkReplay has the built binary hold 1,000 conversations, and then times
// `flowai flow replay`, from its start to its exit, on a change that 100 of them meet.
func BenchmarkReplay(b *testing.B) {
	for _, db := range []database{sqlite, postgres} {
		b.Run(string(db), func(b *testing.B) { benchmarkReplay(b, db) })
	}
}

func benchmarkReplay(b *testing.B, db database) {
	const conversations, perWebhook, target = 1000, 250, 5 * time.Second
	must := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"status": "shipped"}`) }))
	defer shop.Close()
	folder, addr := b.TempDir(), testserver.FreeAddr(b)
	env := []string{
		"FLOWAI_DATA_DIR=" + folder, "FLOWAI_REDIS_URL=" + testserver.StartRedis(b).URL(), "FLOWAI_SECRET_KEY=" + secretKey, allowLoopback,
		"FLOWAI_HTTP_ADDR=" + addr, "FLOWAI_META_GRAPH_URL=http://" + testserver.FreeAddr(b),
	}
	if db == postgres {
		env = append(env, "FLOWAI_DATABASE_URL="+testserver.StartPostgres(b).NewDatabase(b))
	}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(b.Context(), binary, args...)
		cmd.Env, cmd.SysProcAttr = env, dieWithParent()
		return cmd
	}
	published, draft, bot := filepath.Join(folder, "published.yaml"), filepath.Join(folder, "draft.yaml"), fmt.Sprintf(trackingBot, shop.URL)
	must(os.WriteFile(published, []byte(bot), 0o600))
	must(os.WriteFile(draft, []byte(strings.Replace(bot, "a gift", "a coupon", 1)), 0o600))
	must(command("apply", published).Run())
	server := command("run")
	must(server.Start())

	for turn, text := range []string{"hi", "1", "no idea", "ORDER", "ok", "5"} {
		for from := 0; from < conversations; from += perWebhook {
			var messages []string
			for i := from; i < from+perWebhook; i++ {
				said := strings.Replace(text, "ORDER", fmt.Sprint(i), 1)
				messages = append(messages, fmt.Sprintf(`{"id":"m%d-%d","from":"%d","timestamp":"1","type":"text","text":{"body":%q}}`, i, turn, 5511900000000+i, said))
			}
			postMessages(b, addr, messages)
		}
	}
	replay := func(file string) (report apiReplay) {
		output, _ := command("flow", "replay", "--json", file).Output() // it fails if any differ
		must(json.Unmarshal(output, &report))
		return report
	}
	// Only the last turn says this.
	last := filepath.Join(folder, "last.yaml")
	must(os.WriteFile(last, []byte(strings.Replace(bot, "Thanks!", "Bye!", 1)), 0o600))
	for deadline := time.Now().Add(5 * time.Minute); ; time.Sleep(2 * time.Second) { // each look competes with the server
		report := replay(last)
		if report.Different == conversations {
			break
		} else if time.Now().After(deadline) {
			b.Fatalf("not every conversation came to its end: %d are the same, and the rest are at %q", report.Same, report.spots())
		}
	}
	must(server.Process.Kill())
	_ = server.Wait()

	for b.Loop() {
		began := time.Now()
		if report := replay(draft); report.Same != conversations*9/10 || report.Different != conversations/10 || report.Differences[0].Block != "gift" {
			b.Fatalf("%d are the same, and the rest are at %q", report.Same, report.spots())
		}
		if took := time.Since(began); took > target {
			b.Errorf("it took %v, and the target is %v", took, target)
		}
	}
}

// postMessages delivers customers' messages, in Meta's shape, to the number "1" of an app whose secret is "secret".
func postMessages(b *testing.B, addr string, messages []string) {
	body := []byte(`{"object":"whatsapp_business_account","entry":[{"changes":[{"field":"messages","value":{"metadata":{"phone_number_id":"1"},"messages":[` +
		strings.Join(messages, ",") + `]}}]}]}`)
	testserver.Eventually(b, "a webhook to be accepted", func() bool {
		request, err := http.NewRequest(http.MethodPost, "http://"+addr+"/webhooks/whatsapp", bytes.NewReader(body))
		if err != nil {
			b.Fatal(err)
		}
		request.Header.Set("X-Hub-Signature-256", sandbox.Sign("secret", body))
		response, err := http.DefaultClient.Do(request)
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
}
