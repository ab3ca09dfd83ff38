//go:build unix

package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
)

func TestTheSecretKeyIsRotatedWhileFlowaiRuns(t *testing.T) {
	w, clinic := newClinicWorld(t, postgres)
	w.apply(strings.Replace(deskFlow, "name: bot", "name: desk", 1), queue("support", ""), channel(w.shopNumber(), "desk"), webchatChannel(site, "desk"))
	newKey := strings.Repeat("7", 64)
	// The first step: every process can read the new key's values before any writes them.
	w.env = append(w.env, "FLOWAI_PREVIOUS_SECRET_KEYS="+newKey)
	running, ana := w.startMany("meta-api,webchat-gateway,orchestrator,engine", "core"), w.customer(1)
	first, core := running[0], running[1]
	ticket, guest, formKey := ana.asks("help", "waiting"), w.visitor(site), w.registerFormKey()
	first.askForm(formKey, appSecret, formAction("data_exchange", "t", "WHO", `{"day":"bad","cpf":"2"}`))
	letter := w.deadLetters(1)[0]
	w.customer(2).asks("erase me", "waiting")
	equal(t, "the erasure", w.api(http.MethodDelete, "/contacts/"+w.query("SELECT contact_id FROM chats WHERE phone = $1", w.customer(2).phone)[0]).status/100, 2)
	equal(t, "the erasures with a pass to make", w.count("erasures"), 1)
	core.stop()
	first.askForm(formKey, appSecret, formAction("data_exchange", "t", "WHO", `{"day":"later","cpf":"1"}`))
	old := w.backUp()

	w.env = append(w.env, "FLOWAI_SECRET_KEY="+newKey, "FLOWAI_PREVIOUS_SECRET_KEYS="+secretKey)
	contains(t, "a rotation of the setting", w.fails("key", "rotate"), "flowai key reseal")
	contains(t, "the first pass", w.fails("key", "reseal"), "keep the previous key", "1 value")
	close(clinic.mended)
	second := w.start("all")
	w.settle()
	equal(t, "the calls of the form that waited", len(clinic.calls("later-book")), 1)
	contains(t, "a pass beside a process with the old key", w.fails("key", "reseal"), "still encrypts with")
	first.stop()
	contains(t, "the last pass", w.flowai("key", "reseal"), "no longer needs any previous key")
	w.flowai("restore", "--check", old)

	w.env = append(w.env, "FLOWAI_PREVIOUS_SECRET_KEYS=")
	third := w.start("all")
	second.stop()
	w.flowai("key", "list")
	contains(t, "the check of an old backup", w.fails("restore", "--check", old), "FLOWAI_PREVIOUS_SECRET_KEYS")
	equal(t, "the replay's status", w.replay(letter).status, http.StatusOK)
	w.settle()
	equal(t, "the calls of the dead letter's tool", len(clinic.calls("bad-book")), 2)
	equal(t, "the form's answer", third.askForm(formKey, appSecret, formRequest{Plaintext: `{"version":"3.0","action":"ping"}`}), []string{`200 {"data":{"status":"active"}}`})
	equal(t, "a guest's token from before", guest.request(http.MethodGet, "/messages", nil).status, http.StatusOK)
	// Only the ticket's snapshot now knows what she first said.
	w.must(w.redis().Del(t.Context(), "session:"+ana.chat().SessionID).Err())
	w.admin().do(ticket, "close", "{}")
	ana.expect("help ended: resolved .")
	if slices.ContainsFunc([]string{newKey, secretKey}, func(key string) bool { return strings.Contains(w.logs()+w.dumpRedis(), key) }) {
		t.Error("a key is in the logs or in Redis")
	}
}
