//go:build unix

package e2e

import (
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/testserver"
)

// Each customer's message names the time at which its session is to go on.
const alarmClock = `
kind: Flow
name: alarm
start: wait
variables: {due: ""}
blocks:
  wait:
    actions:
      - set: {due: input.text}
      - wait: {until: due}
      - recordEvent: "{{ due }}"
---
{kind: Channel, name: shop, type: whatsapp, flow: alarm, phoneNumberId: "1", wabaId: "2", accessToken: a, appSecret: secret, verifyToken: v}
`

// BenchmarkTimers has 100,000 sessions wait for times spread over a minute, in
// the built binary, and reports how late their flows went on. It takes about
// three minutes, most of it to open the sessions.
func BenchmarkTimers(b *testing.B) {
	const sessions, perWebhook, setUp, spread = 100_000, 500, 90 * time.Second, time.Minute
	must := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	database, addr, file := testserver.StartPostgres(b).NewDatabase(b), testserver.FreeAddr(b), filepath.Join(b.TempDir(), "alarm.yaml")
	env := []string{
		"FLOWAI_DATABASE_URL=" + database, "FLOWAI_REDIS_URL=" + testserver.StartRedis(b).URL(), "FLOWAI_SECRET_KEY=" + secretKey,
		"FLOWAI_HTTP_ADDR=" + addr, "FLOWAI_META_GRAPH_URL=http://" + testserver.FreeAddr(b),
	}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(b.Context(), binary, args...)
		cmd.Env, cmd.SysProcAttr = env, dieWithParent()
		return cmd
	}
	must(os.WriteFile(file, []byte(alarmClock), 0o600))
	must(command("apply", file).Run())
	server := command("run")
	must(server.Start())
	b.Cleanup(func() { _ = server.Wait() })

	first := time.Now().Add(setUp)
	for from := 0; from < sessions; from += perWebhook {
		var messages []string
		for i := from; i < from+perWebhook; i++ {
			due := first.Add(spread * time.Duration(i) / sessions).Format(time.RFC3339)
			messages = append(messages, fmt.Sprintf(`{"id":"m%d","from":"%d","timestamp":"1","type":"text","text":{"body":%q}}`, i, 5511900000000+i, due))
		}
		postMessages(b, addr, messages)
	}

	db, err := sql.Open("pgx", database)
	must(err)
	defer db.Close()
	count := func(from string, args ...any) (n int) {
		must(db.QueryRow("SELECT count(*) FROM "+from, args...).Scan(&n))
		return n
	}
	time.Sleep(time.Until(first.Add(spread))) // the workload itself; polling would compete with it
	testserver.Eventually(b, "every timer to fire", func() bool { return count("event_occurrences") >= sessions })
	if pending, fired := count("flow_turns WHERE kind = 'userInput' AND created_at < $1", first), count("event_occurrences"); pending != sessions || fired != sessions {
		b.Fatalf("%d timers were pending in time and %d fired, of %d", pending, fired, sessions)
	}
	var earliest, median, latest float64
	must(db.QueryRow(`SELECT min(late), percentile_cont(0.5) WITHIN GROUP (ORDER BY late), max(late)
		FROM (SELECT extract(epoch FROM created_at - name::timestamptz) AS late FROM event_occurrences) AS fired`).Scan(&earliest, &median, &latest))
	b.ReportMetric(earliest, "s-late-min")
	b.ReportMetric(median, "s-late-median")
	b.ReportMetric(latest, "s-late-max")
}
