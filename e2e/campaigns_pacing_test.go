//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestACampaignWaitsForItsTimeItsTierAndItsTemplate(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		p := w.start("all")
		w.addPromo()

		// Of a tier of 20, a test takes one and two are left for notices. The sandbox would refuse the 21st.
		w.meta.SetTier(20)
		c := w.draft(byName, customerList(0, 30))
		decode[struct{}](w, w.apiSend(http.MethodPost, c.path+"/test", `{"phone": "5511960000000"}`))
		w.settle()
		contains(t, "the reason", c.do("start").expect("running tier", allRead(17, 13)).Reason, "20 recipients")
		w.meta.SetTier(2000)
		c.do("pause").do("resume").expect("completed", allRead(30, 0))

		hour := func(from int) string { return time.Now().UTC().Add(time.Duration(from) * time.Hour).Format("15:04") }
		quiet := func(from, to int) string {
			return fmt.Sprintf(`%s, "timezone": "UTC", "quietHours": {"from": %q, "to": %q}`, byName, hour(from), hour(to))
		}
		c = w.draft(quiet(-1, 1), customerList(30, 35)).do("start")
		c.expect("running quiet-hours", allRead(0, 5))
		// Meta tells of a pause by webhook…
		w.must(w.meta.ReviewTemplate(t.Context(), shop, "promo", "pt_BR", "PAUSED"))
		contains(t, "the reason", c.expect("paused template-not-approved", allRead(0, 5)).Reason, "promo (pt_BR) is PAUSED")
		w.refused(c.try("resume"), http.StatusUnprocessableEntity, "template-not-approved")
		w.must(w.meta.ReviewTemplate(t.Context(), shop, "promo", "pt_BR", "APPROVED"))
		w.settle()
		c.change(quiet(1, -1))
		// …or only by refusing, which costs nobody their message.
		w.meta.OnSend(func(sandbox.Message) sandbox.Fault { return sandbox.Fault{Code: 132015} })
		contains(t, "the reason", c.do("resume").expect("paused template-refused", allRead(0, 5)).Reason, "paused the template")
		w.meta.OnSend(nil)
		c.do("resume").expect("completed", allRead(5, 0))

		// flowai is down when two are due: one a minute ago, the other last year.
		w.refused(w.draft(byName+`, "startAt": "2020-01-01T09:00"`, customerList(0, 1)).try("start"), http.StatusUnprocessableEntity, "campaign-past")
		scheduled := byName + `, "timezone": "America/Manaus", "startAt": "2999-01-01T09:00"`
		due, missed := w.draft(scheduled, customerList(35, 40)).do("start"), w.draft(scheduled, customerList(40, 45)).do("start")
		contains(t, "the schedule", w.api(http.MethodGet, due.path).body, `"status":"scheduled"`, `"scheduledAt":"2999-01-01T13:00:00Z"`)
		p.stop()
		for c, ago := range map[campaign]time.Duration{due: time.Minute, missed: 365 * 24 * time.Hour} {
			w.exec(fmt.Sprintf("UPDATE campaigns SET start_at = '%s' WHERE id = '%s'",
				time.Now().UTC().Add(-ago).Format("2006-01-02 15:04:05-07:00"), strings.TrimPrefix(c.path, "/campaigns/")))
		}
		p.restart()
		due.expect("completed", allRead(5, 0))
		contains(t, "the reason", missed.expect("paused missed", allRead(0, 5)).Reason, "not running at the scheduled time")
		missed.do("resume").expect("completed", allRead(5, 0))
		w.expectNoDeadLetters()
		w.expectGreetedOnce(0, 45)
	})
}

func TestACampaignLetsConversationsGoFirstAndStopsAtOnce(t *testing.T) {
	const total, rate = 10_000, 20
	w := newWorld(t, sqlite)
	w.apply(channelAtRate(w.shopNumber(), "counter", rate))
	w.start("all")
	w.addPromo()
	// While Meta does not answer, the campaign fills the stream as far as it may.
	answers := make(chan struct{})
	w.meta.OnSend(func(sandbox.Message) sandbox.Fault { return sandbox.Fault{Block: answers} })
	c := w.draft(byName, customerList(0, total)).do("start")
	c.expect("running", funnel{Total: total, Pending: total - 2*rate, Queued: 2 * rate})
	c.do("pause")
	close(answers)
	c.expect("paused", allRead(2*rate, total-2*rate))

	c.do("resume")
	w.customer(3 * rate).await(1)
	live, before := w.customer(total), c.read().Funnel.Sent
	var want []string
	for n := 1; n <= 20; n++ {
		live.say(fmt.Sprint(n))
		want = append(want, fmt.Sprint(n, " ", n))
	}
	live.expect(want...)
	// Had each reply queued behind the campaign's backlog, 20 such backlogs would have passed.
	if passed := c.read().Funnel.Sent - before; passed > 10*rate {
		t.Errorf("%d of the campaign's messages went before the last reply", passed)
	}

	reached := total - decode[apiCampaign](w, c.try("cancel")).Funnel.Pending
	c.expect("cancelled", allRead(reached, total-reached))
	w.refused(c.try("resume"), http.StatusConflict, "campaign-status")
	w.expectNoDeadLetters()
	w.expectGreetedOnce(0, reached)
	equal(t, "the calls to Meta", w.meta.Calls(), reached+len(want))
}

func TestEverybodyGetsOneMessageThoughACoreIsKilled(t *testing.T) {
	const total = 3000
	w := newWorld(t, postgres, shortLease)
	first := w.startMany("core", "meta-api,orchestrator,engine")[0]
	w.addPromo()
	w.meta.OnSend(func(sandbox.Message) sandbox.Fault { return sandbox.Fault{Statuses: sandbox.Statuses("read")} })
	// The worst moment to die: halfway, a window is on the stream and cannot be crossed off in the outbox.
	w.exec(`CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF OLD.payload LIKE '%Cliente 1500,%' THEN RAISE 'stalled'; END IF; RETURN OLD; END $$;
		CREATE TRIGGER stall BEFORE DELETE ON campaign_windows FOR EACH ROW EXECUTE FUNCTION stall()`)
	c := w.draft(byName, customerList(0, total)).do("start")
	w.customer(0).await(1)
	w.start("core")
	w.customer(total / 2).await(1)
	first.kill()
	equal(t, "the windows left in the outbox", w.count("campaign_windows"), 1)
	w.exec("DROP TRIGGER stall ON campaign_windows")

	c.expect("completed", allRead(total, 0))
	w.expectNoDeadLetters()
	w.expectGreetedOnce(0, total)
	equal(t, "the calls, messages and recipients", []int{w.meta.Calls(), w.count("messages WHERE status = 'read'"), w.count("campaign_recipients WHERE status = 'read'")},
		[]int{total, total, total})
}
