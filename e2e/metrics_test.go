//go:build unix

package e2e

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestMetricsShowABacklogDeadLettersAndSendErrors(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		const flowGroup = `{group="engine",stream="stream:flow"}`
		w := newWorld(t, db, "FLOWAI_METRICS_TOKEN="+metricsToken)
		front, ana := w.start("meta-api,orchestrator,core"), w.customer(1)
		contains(t, "the refusal", front.request(http.MethodGet, "/metrics", nil).body, "401", "FLOWAI_METRICS_TOKEN")
		front.expectMetrics(`flowai_send_errors_total{channel="shop",reason="refused"} 0`, `flowai_channel_paused{channel="shop"} 0`, `flowai_store_up{store="database"} 1`)

		// A process shows the backlog of a role that runs nowhere.
		ana.say("a")
		front.expectMetrics("flowai_group_lag"+flowGroup+" 1", "flowai_group_pending"+flowGroup+" 0", "flowai_group_consumers"+flowGroup+" 0")
		w.eventually("the entry to age", func() bool { return front.figure("flowai_group_oldest_pending_seconds"+flowGroup) > 0 })
		engine := w.start("engine")
		ana.expect("1 a")
		engine.expectMetrics("flowai_group_lag"+flowGroup+" 0", "flowai_group_oldest_pending_seconds"+flowGroup+" 0", "flowai_group_consumers"+flowGroup+" 1",
			`flowai_entries_total{group="engine",result="done",stream="stream:flow"} 1`, `flowai_turn_seconds_bucket{mode="flow",le="300"} 1`)

		w.failSends("2 b", sandbox.Fault{Code: 131026})
		ana.say("b")
		front.expectMetrics(`flowai_send_errors_total{channel="shop",reason="refused"} 1`)
		w.failSends("3 c", sandbox.Fault{Statuses: []sandbox.Status{{Name: "failed", Code: 131026}}})
		ana.say("c")
		front.accept([]byte("garbage"))
		front.request(http.MethodPost, webhookPath, strings.NewReader("{}"))
		front.expectMetrics(`flowai_send_errors_total{channel="shop",reason="undelivered"} 1`, `flowai_messages_sent_total{channel="shop"} 2`,
			`flowai_call_failures_total{kind="send",name="shop"} 1`, `flowai_dead_letters{group="",stream=""} 1`,
			`flowai_http_requests_total{code="401",route="/webhooks/whatsapp"} 1`)

		w.replaceToken(shop)
		ana.say("d")
		engine.expectMetrics(`flowai_channel_paused{channel="shop"} 1`, `flowai_open_alerts{kind="paused"} 1`)
		if got := front.figure(`flowai_send_errors_total{channel="shop",reason="paused"}`); got < 1 {
			t.Errorf("a refused token counts as %v errors", got)
		}
		expectRulesAndDocsToMatch(t, front.scrape()+engine.scrape())

		w.redisServer.Kill()
		front.expectMetrics(`flowai_store_up{store="redis"} 0`, `flowai_store_up{store="database"} 1`, `flowai_messages_sent_total{channel="shop"} 2`)
		equal(t, "the lag while Redis is away", front.figure("flowai_group_lag"+flowGroup), -1)
	})
}

// expectRulesAndDocsToMatch wants every metric that they name to be served, and every one that is served to be documented.
func expectRulesAndDocsToMatch(t *testing.T, served string) {
	t.Helper()
	var docs string
	for _, file := range []string{"../configs/prometheus/alerts.yml", "../docs/monitoring.md"} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		docs = string(text)
		for _, name := range regexp.MustCompile(`flowai_[a-z_]+`).FindAllString(docs, -1) {
			if !regexp.MustCompile(`(?m)^(# TYPE )?` + name + `[{ ]`).MatchString(served) {
				t.Errorf("%s names %s, which is not served", file, name)
			}
		}
	}
	for _, declared := range regexp.MustCompile(`# TYPE (flowai_\w+)`).FindAllStringSubmatch(served, -1) {
		if !strings.Contains(docs, "| `"+declared[1]+"` |") {
			t.Errorf("docs/monitoring.md has no row for %s", declared[1])
		}
	}
}
