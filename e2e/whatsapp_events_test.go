//go:build unix

package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestRemarksAndEchoesChangeTheRecordAndTakeNoTurn(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.start("all")
		ana := w.customer(1)
		withID := func(id string, message sandbox.Inbound) sandbox.Inbound {
			message.ID = id
			return message
		}
		ana.send(withID("typo", sandbox.Text("helo")))
		reply := ana.await(1)[0]
		ana.send(withID("secret", sandbox.Text("pin").Quoting(reply.ID)))
		ana.await(2)
		ana.send(sandbox.EditOf("typo", sandbox.Text("hello")))
		ana.send(sandbox.RevokeOf("secret"))
		ana.send(sandbox.ReactionTo(reply.ID, "👍"))
		for _, echo := range []sandbox.Inbound{
			withID("price", sandbox.Text("It is 10")), withID("price", sandbox.Text("It is 10")), sandbox.EditOf("price", sandbox.Text("It is 12")),
			sandbox.RevokeOf("slip"), withID("slip", sandbox.Text("for somebody else")),
		} {
			_, err := ana.Echo(t.Context(), echo)
			w.must(err)
		}
		w.expectNoDeadLetters()
		ana.expect("1 helo", "2 pin")

		var got []string
		for _, m := range list[struct{ Direction, Author, Type, Text, RefersTo, EditedAt, RevokedAt string }](w, "/chats/"+ana.chat().ID+"/messages") {
			line := m.Direction + " " + m.Author + " " + m.Type + ": " + m.Text
			switch {
			case m.Author == "bot" || m.Type == "edit" || m.Type == "revoke":
				continue
			case m.RevokedAt != "":
				line += "(revoked)"
			case m.EditedAt != "":
				line += " (edited)"
			case m.RefersTo == reply.ID:
				line += " (to the reply)"
			}
			got = append(got, line)
		}
		equal(t, "the record", got, []string{
			"in  text: hello (edited)", "in  text: (revoked)", "in  reaction: 👍 (to the reply)",
			"out human text: It is 12 (edited)", "out human text: (revoked)",
		})

		stranger := w.customer(2)
		_, err := stranger.Echo(t.Context(), sandbox.Text("Hello from the shop"))
		w.must(err)
		stranger.expectStored("out", "Hello from the shop: sent")
		equal(t, "a window after an echo", stranger.chat().WindowOpen, false)
	})
}

func TestACustomerWhoChangesNumberAndUserIDKeepsTheConversation(t *testing.T) {
	w := newWorld(t, sqlite)
	w.start("all")
	ana := w.customerOf(shop, sandbox.Customer{Phone: "5511970000001", UserID: "BR.1", Name: "Ana"})
	ana.hears("a", "1 a")

	var err error
	ana.phone = "5511970000002"
	ana.Chat, err = ana.ChangeNumber(t.Context(), ana.phone)
	w.must(err)
	w.settle()
	equal(t, "the contact's phone", ana.chat().Contact.Phone, "+"+ana.phone)
	ana.hears("b", "2 b")

	_, err = ana.ChangeUserID(t.Context(), "BR.2")
	w.must(err)
	w.settle()
	equal(t, "the chat's user id", ana.chat().UserID, "BR.2")
	w.customerOf(shop, sandbox.Customer{UserID: "BR.2"}).hears("c", "3 c")
	w.expectNoDeadLetters()
	equal(t, "contacts and chats", []int{w.count("contacts"), w.count("chats")}, []int{1, 1})
}

func TestMarketingStopsForWhoAsksAndResumes(t *testing.T) {
	const stopped = "131050 not sent: the customer has asked for no marketing"
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		for name, category := range map[string]string{"offer": "MARKETING", "receipt": "UTILITY"} {
			w.meta.RegisterTemplate(w.shopNumber().WabaID, sandbox.RegisteredTemplate{
				Name: name, Language: "en", Category: category, Components: []byte(`[{"type": "BODY", "text": "Hello"}]`),
			})
		}
		w.runFlow(`
kind: Flow
name: bot
start: offer
blocks:
  offer: {actions: [{send: {template: {name: offer, language: en}}}]}
  receipt: {actions: [{send: {template: {name: receipt, language: en}}}]}`)
		w.start("all")
		equal(t, "the status of a sync", w.api(http.MethodPost, "/channels/shop/templates/sync").status, http.StatusOK)

		ana := w.customer(1)
		w.must(ana.ChooseMarketing(t.Context(), "stop"))
		w.settle()
		ana.enter("offer")
		ana.enter("receipt")
		equal(t, "what arrives after a stop", ana.await(1)[0].Template.Name, "receipt")
		ana.expectFailures(stopped)
		equal(t, "calls to Meta", w.meta.Calls(), 1)

		// Meta's times are in seconds, and within one a stop wins.
		second := time.Now().Unix()
		w.eventually("the next second", func() bool { return time.Now().Unix() > second })
		w.must(ana.ChooseMarketing(t.Context(), "resume"))
		w.settle()
		ana.enter("offer")
		equal(t, "what arrives after a resume", ana.await(2)[1].Template.Name, "offer")

		// Of this stop, flowai learns only from the failure.
		bia := w.customer(2)
		w.must(bia.ChooseMarketingSilently("stop"))
		bia.enter("offer")
		bia.expectFailures("131050 the customer has asked")
		w.settle()
		bia.enter("offer")
		bia.expectFailures("131050 the customer has asked", stopped)
		equal(t, "calls to Meta", w.meta.Calls(), 3)
		w.expectNoDeadLetters()
	})
}

func TestBadNewsOfAnAccountIsAnAlertUntilItIsOver(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.start("all")
		start := time.Now().Add(-time.Hour)
		update := func(minute time.Duration, event, banState string) {
			value := map[string]any{"event": event, "ban_info": map[string]any{"waba_ban_state": banState}, "violation_info": map[string]any{"violation_type": "SP\x00AM"}}
			w.must(w.meta.PostAccountNews(t.Context(), shop, "account_update", start.Add(minute*time.Minute), value))
		}
		update(1, "AD_ACCOUNT_LINKED", "")
		update(2, "ACCOUNT_VIOLATION", "")
		update(3, "DISABLED_UPDATE", "SCHEDULE_FOR_DISABLE")
		update(4, "DISABLED_UPDATE", "DISABLE")
		w.expectNoDeadLetters()
		alerts := w.expectOpenAlerts("account/8001/ban", "account/8001/violation")
		contains(t, "the ban", alerts[0].Channel+": "+alerts[0].Message, "shop: ", "has disabled it")

		first := decode[page[listedAlert]](w, w.api(http.MethodGet, "/alerts?limit=1"))
		equal(t, "the pages", append(first.Items, list[listedAlert](w, "/alerts?limit=1&cursor="+*first.Next)...), alerts)

		update(5, "DISABLED_UPDATE", "REINSTATE")
		equal(t, "the status of a resolution", w.api(http.MethodPost, "/alerts/"+alerts[1].ID+"/resolve").status, http.StatusOK)
		expectProblem(t, w.api(http.MethodPost, "/alerts/unknown/resolve"), http.StatusNotFound)
		// Meta repeats old webhooks.
		update(2, "ACCOUNT_VIOLATION", "")
		update(4, "DISABLED_UPDATE", "DISABLE")
		w.settle()
		w.expectOpenAlerts()
		equal(t, "resolved alerts", len(list[listedAlert](w, "/alerts?status=resolved")), 2)

		update(6, "DISABLED_UPDATE", "DISABLE")
		update(5, "DISABLED_UPDATE", "REINSTATE")
		w.settle()
		w.expectOpenAlerts("account/8001/ban")
	})
}
