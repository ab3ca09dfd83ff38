//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

// postAtOnce spreads webhooks over the gateways, and expects 200 for all.
func postAtOnce(t *testing.T, gateways []*process, bodies [][]byte) {
	t.Helper()
	statuses := make([]int, len(bodies))
	var posts sync.WaitGroup
	for i, body := range bodies {
		posts.Go(func() { statuses[i] = gateways[i%len(gateways)].post(body) })
	}
	posts.Wait()
	equal(t, "the webhooks' statuses", statuses, slices.Repeat([]int{http.StatusOK}, len(bodies)))
}

func TestFivePhotosAtOnceFromANewCustomerMakeOneConversation(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		gateways, ana := w.startMany("all", "all"), w.customer(1)
		var photos [][]byte
		for i := range 5 {
			image := map[string]any{"id": fmt.Sprint(900 + i), "mime_type": "image/jpeg", "caption": "photo"}
			photos = append(photos, ana.webhook(sandbox.Inbound{Object: map[string]any{"type": "image", "image": image}}))
		}
		postAtOnce(t, gateways, photos)

		w.expectNoDeadLetters()
		ana.expect("1 photo", "2 photo", "3 photo", "4 photo", "5 photo") // one session counted them all
		equal(t, "contacts", w.count("contacts"), 1)
		equal(t, "chats", w.count("chats"), 1)
		equal(t, "stored photos", w.count("messages WHERE type = 'image'"), 5)
	})
}

func TestARepeatedWebhookIsStoredAndAnsweredOnce(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		gateways, ana := w.startMany("all", "all"), w.customer(1)
		repeats := slices.Repeat([][]byte{ana.webhook(sandbox.Text("a"))}, 10)
		postAtOnce(t, gateways, repeats)
		ana.expect("1 a")
		for _, p := range gateways {
			p.stop()
			p.restart()
		}
		postAtOnce(t, gateways, repeats)

		w.expectNoDeadLetters()
		ana.expect("1 a")
		ana.expectStored("in", "a: received")
	})
}

func TestAnUnreadableItemIsKeptAndTheRestOfItsWebhookApplied(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.meta.OnSend(func(sandbox.Message) sandbox.Fault { return sandbox.Fault{NoStatuses: true} })
		p, ana, bia := w.start("all"), w.customer(1), w.customer(2)
		entry := func(c customer, firstContent string) string {
			c.say("a", "b", "c")
			sent := c.await(3)
			return fmt.Sprintf(`{"id": "8001", "changes": [{"field": "messages", "value": {
				"metadata": {"phone_number_id": %[1]q},
				"messages": [
					{"id": "wamid.d%[2]s", "from": %[2]q, "timestamp": "%[3]d", "type": "text", "text": %[4]s},
					{"id": "wamid.e%[2]s", "from": %[2]q, "timestamp": "%[3]d", "type": "text", "text": {"body": "e"}}],
				"statuses": [
					{"id": %[5]q, "status": "read", "timestamp": "%[3]d"},
					{"id": %[6]q, "status": "delivered", "timestamp": "%[3]d"},
					{"id": %[7]q, "status": "sent", "timestamp": "%[3]d"}]}}]}`,
				w.shopNumber().PhoneNumberID, c.phone, time.Now().Unix(), firstContent, sent[0].ID, sent[1].ID, sent[2].ID)
		}
		p.accept(fmt.Appendf(nil, `{"object": "whatsapp_business_account", "entry": [%s, %s]}`,
			entry(ana, `["not an object"]`), entry(bia, `{"body": "d"}`)))

		ana.expectStored("out", "1 a: read", "2 b: delivered", "3 c: sent", "4 e: accepted")
		bia.expectStored("out", "1 a: read", "2 b: delivered", "3 c: sent", "4 d: accepted", "5 e: accepted")
		letter := w.deadLetters(1)[0]
		contains(t, "the cause", letter.Cause, "unreadable message")
		contains(t, "the payload", letter.Payload, "wamid.d"+ana.phone, "not an object")
	})
}

func TestAMessageFromYesterdayKeepsItsTimeAndOpensNoWindow(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.start("all")
		ana, late := w.customer(1), sandbox.Text("late")
		late.At = time.Now().Add(-25 * time.Hour).Truncate(time.Second)
		ana.send(late)

		ana.expectStored("out", "1 late: failed")
		messages := ana.messages()
		equal(t, "the message's time", messages[0].CreatedAt, late.At)
		contains(t, "why the reply failed", messages[1].Failure.Reason, "24 hours")
		equal(t, "the window is open", ana.chat().WindowOpen, false)
		equal(t, "calls to Meta", w.meta.Calls(), 0)

		ana.say("fresh")
		ana.expect("2 fresh")
		equal(t, "the window is open", ana.chat().WindowOpen, true)
	})
}

func TestAnyTextIsStoredAnsweredAndShownAsText(t *testing.T) {
	texts := []struct{ json, want string }{
		{`"nul \u0000 here"`, "nul \uFFFD here"},
		{`"ol\u00e1 \ud83e\udd9c"`, "olá 🦜"},
		{`"half \ud83e pair"`, "half \uFFFD pair"},
		{`"stray BYTE here"`, "stray \uFFFD here"},
		{`"{{ turn }} {{ secret }}"`, "{{ turn }} {{ secret }}"},
		{`"<script>alert(1)</script>"`, "<script>alert(1)</script>"},
		{`"it's 100% ? $1 \\"`, `it's 100% ? $1 \`},
	}
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		p := w.start("all")
		ana := w.customerOf(shop, sandbox.Customer{Phone: "5511970000001", Name: "Ana \x00 🦜"})
		var messages []sandbox.Inbound
		var want, replies []string
		for i, text := range texts {
			messages = append(messages, sandbox.Inbound{Object: map[string]any{"type": "text", "text": json.RawMessage(`{"body":` + text.json + `}`)}})
			want, replies = append(want, text.want), append(replies, fmt.Sprint(i+1, " ", text.want))
		}
		p.accept(bytes.Replace(ana.webhook(messages...), []byte("BYTE"), []byte{0xff}, 1))

		w.expectNoDeadLetters()
		ana.expect(replies...)
		shown := map[string][]string{}
		for _, message := range ana.messages() {
			shown[message.Direction] = append(shown[message.Direction], message.Text)
		}
		equal(t, "the texts in the API", shown, map[string][]string{"in": want, "out": replies})
		equal(t, "the contact's name", ana.chat().Contact.Name, "Ana \uFFFD 🦜")
	})
}
