//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
)

type apiResource struct {
	Name       string
	Version    int
	Spec       json.RawMessage
	SecretsSet []string
}

// faultsOf lists the places in a request's body for which it must have been refused.
func (w *world) faultsOf(a answer) (locations []string) {
	w.t.Helper()
	equal(w.t, "the status of "+a.body, a.status, http.StatusUnprocessableEntity)
	var problem struct{ Errors []struct{ Location string } }
	w.must(json.Unmarshal([]byte(a.body), &problem))
	for _, fault := range problem.Errors {
		locations = append(locations, fault.Location)
	}
	return slices.Sorted(slices.Values(locations))
}

func TestResourcesAreEditedThroughTheAPIAsInFiles(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		cores := w.startMany("core", "all")
		admin := w.admin().at(cores[0])
		put := func(path, body string) answer { return admin.call(http.MethodPut, "/resources/"+path, body) }
		get := func(path string) answer { return admin.call(http.MethodGet, "/resources/"+path, "") }
		remove := func(path string) answer { return admin.call(http.MethodDelete, "/resources/"+path, "") }

		equal(t, "the faults", w.faultsOf(put("Queue/support", `{"spec": {"members": ["a@shop.example", "nobody"], "rule": "luck", "colour": 1}}`)),
			[]string{"body.spec", "body.spec.members[1]", "body.spec.rule"})
		equal(t, "the faults", w.faultsOf(put("Queue/support", `{"spec": {"hours": "missing"}}`)), []string{"body.spec.hours"})
		equal(t, "the faults", w.faultsOf(put("Queue/support", `{"spec": {"name": "other"}}`)), []string{"body.spec.name"})
		equal(t, "the faults", w.faultsOf(put("Queue/support", `{"spec": []}`)), []string{"body.spec"})
		equal(t, "the faults", w.faultsOf(put("Webhook/crm", `{"spec": {"url": "https://crm.example", "events": ["*"]}}`)), []string{"body.spec.secret"})
		contains(t, "the refusal", put("Webhook/crm", `{"spec": {"url": "https://crm.example", "events": ["*"], "secret": "${PATH}"}}`).body, "body.spec.secret")
		equal(t, "a refused resource", get("Queue/support").status, http.StatusNotFound)
		equal(t, "an unknown kind", get("Spell").status, http.StatusNotFound)

		// Of two who edit the same version, one is told.
		equal(t, "a new resource's version", decode[apiResource](w, put("Queue/support", `{"spec": {"rule": "manual"}, "version": 0}`)).Version, 1)
		w.refused(put("Queue/support", `{"spec": {}, "version": 0}`), http.StatusConflict, "stale-version")
		statuses := make([]int, len(cores))
		var racing sync.WaitGroup
		for i, core := range cores {
			racing.Go(func() {
				statuses[i] = admin.at(core).call(http.MethodPut, "/resources/Queue/support", fmt.Sprintf(`{"spec": {"rule": "manual", "title": "by %d"}, "version": 1}`, i)).status
			})
		}
		racing.Wait()
		equal(t, "the answers to two editors", slices.Sorted(slices.Values(statuses)), []int{http.StatusOK, http.StatusConflict})
		contains(t, "the queue", get("Queue/support").body, fmt.Sprint("by ", slices.Index(statuses, http.StatusOK)))

		// What was read is written back with another flow. The reply needs the kept secrets, and comes from another process.
		decode[apiResource](w, put("Flow/bot", `{"spec": {"start": "a", "blocks": {"a": {"type": "humanAttendance", "queue": "support", "actions": [{"send": "edited"}]}}}}`))
		read := decode[apiResource](w, get("Channel/shop"))
		equal(t, "the secrets that are set", read.SecretsSet, []string{"accessToken", "appSecret", "verifyToken"})
		written := put("Channel/shop", fmt.Sprintf(`{"spec": %s, "version": %d}`, strings.Replace(string(read.Spec), `"counter"`, `"bot"`, 1), read.Version))
		equal(t, "the secrets that are kept", decode[apiResource](w, written).SecretsSet, read.SecretsSet)
		var c customer
		n := 0
		w.eventually("the new flow to answer", func() bool {
			c, n = w.customer(n), n+1
			c.say("hi")
			return c.await(1)[0].Text == "edited"
		})

		const newSecret = "verify-token-of-the-api"
		answers := put("Channel/shop", `{"spec": `+strings.Replace(string(decode[apiResource](w, written).Spec), "{", `{"verifyToken": "`+newSecret+`",`, 1)+`}`)
		equal(t, "the version", decode[apiResource](w, answers).Version, read.Version+2)
		seen := answers.body + written.body + get("Channel").body + w.logs() + w.dumpSQL()
		for _, secret := range []string{newSecret, appSecret, w.shopNumber().AccessToken} {
			if strings.Contains(seen, secret) {
				t.Errorf("%q is in an answer, a log or a table", secret)
			}
		}

		c.ticket("waiting")
		w.refused(remove("Queue/support"), http.StatusConflict, "in-use")
		w.refused(remove("Channel/shop"), http.StatusConflict, "open-tickets")
		w.refused(remove("Flow/counter"), http.StatusConflict, "flow-kept")

		ana := w.attendant("Ana", 1)
		for _, name := range []string{"oi", "bye", "gone"} {
			decode[apiResource](w, put("CannedReply/"+name, `{"spec": {"text": "${HOME} <b>{name}</b>"}}`))
		}
		decode[apiResource](w, remove("CannedReply/gone"))
		equal(t, "deleting it again", remove("CannedReply/gone").status, http.StatusNotFound)
		type canned struct{ Name, Text string }
		first := decode[page[canned]](w, ana.call(http.MethodGet, "/canned-replies?limit=1", ""))
		rest := decode[page[canned]](w, ana.call(http.MethodGet, "/canned-replies?cursor="+*first.Next, ""))
		equal(t, "the canned replies", append(first.Items, rest.Items...), []canned{{"bye", "${HOME} <b>{name}</b>"}, {"oi", "${HOME} <b>{name}</b>"}})
	})
}

func TestAChannelCheckNamesWhatIsWrong(t *testing.T) {
	w := newWorld(t, sqlite, "FLOWAI_PUBLIC_URL=https://bot.example").withInstagram()
	stale, misfiled, idle := w.addNumber("stale"), w.addNumber("misfiled"), w.addNumberOf("idle", "8002", appSecret)
	stranger := w.addNumber("stranger")
	stale.AccessToken, misfiled.WabaID, stranger.PhoneNumberID = "an-old-token", "8999", "7999"
	w.meta.Unsubscribe(idle.WabaID)
	mistaken := w.addAccount("mistaken", instagramLogin)
	mistaken.ID = "17841499999999999"
	w.apply(channel(stale, "counter"), channel(misfiled, "counter"), channel(idle, "counter"), channel(stranger, "counter"), webchatChannel(site, "counter"),
		igChannel(w.addAccount(gram, instagramLogin), "counter"), igChannel(w.addAccount("paged", facebookLogin), "counter"), igChannel(mistaken, "counter"))
	w.start("core")

	for name, want := range map[string]string{
		shop:       "true https://bot.example/webhooks/whatsapp token number waba subscription",
		"stale":    "false https://bot.example/webhooks/whatsapp !token",
		"stranger": "false https://bot.example/webhooks/whatsapp token !number !waba",
		"misfiled": "false https://bot.example/webhooks/whatsapp token number !waba",
		"idle":     "false https://bot.example/webhooks/whatsapp token number waba !subscription",
		gram:       "true https://bot.example/webhooks/instagram token account",
		"paged":    "true https://bot.example/webhooks/instagram token account",
		"mistaken": "false https://bot.example/webhooks/instagram token !account",
		site:       "true ",
	} {
		a := w.api(http.MethodPost, "/channels/"+name+"/check")
		check := decode[struct {
			OK         bool
			WebhookURL string
			Checks     []struct {
				Name string
				OK   bool
			}
		}](w.world, a)
		got := fmt.Sprint(check.OK, " ", check.WebhookURL)
		for _, probe := range check.Checks {
			got += map[bool]string{true: " ", false: " !"}[probe.OK] + probe.Name
		}
		if got != want || strings.Contains(a.body, "access-token-of") || strings.Contains(a.body, stale.AccessToken) {
			t.Errorf("the check of %s: want %q and no token, got %s", name, want, a.body)
		}
	}
	equal(t, "the check of no channel", w.api(http.MethodPost, "/channels/none/check").status, http.StatusNotFound)
}
