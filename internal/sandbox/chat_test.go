package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/testserver"
)

func TestWebhookOfACustomerWithoutAPhone(t *testing.T) {
	f := newFixture(t)
	tap := ButtonReply("wamid.offer", Button{ID: "y", Title: "Sim 👍"})
	tap.ID, tap.At = "wamid.chosen", time.Unix(1_799_999_999, 0)
	if id, err := f.Chat("other", Customer{UserID: "BR.5", Name: "João"}).Send(t.Context(), tap); err != nil || id != tap.ID {
		t.Fatalf("%q, %v", id, err)
	}

	body := f.webhooks()[0]
	if !strings.Contains(body, `Jo\u00e3o`) || !strings.Contains(body, `Sim \ud83d\udc4d`) {
		t.Errorf("not escaped: %s", body)
	}
	var got, want any
	err := errors.Join(json.Unmarshal([]byte(body), &got), json.Unmarshal([]byte(`{
		"object": "whatsapp_business_account",
		"entry": [{"id": "2001", "changes": [{"field": "messages", "value": {
			"messaging_product": "whatsapp",
			"metadata": {"phone_number_id": "1002", "display_phone_number": "12025550100"},
			"contacts": [{"user_id": "BR.5", "profile": {"name": "João"}}],
			"messages": [{
				"id": "wamid.chosen", "timestamp": "1799999999", "from_user_id": "BR.5", "context": {"id": "wamid.offer"},
				"type": "interactive", "interactive": {"type": "button_reply", "button_reply": {"id": "y", "title": "Sim 👍"}}
			}]
		}}]}]
	}`), &want))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestWebhooksAreRetriedAcrossURLsUntilAccepted(t *testing.T) {
	dead := "http://" + testserver.FreeAddr(t)
	f := newFixture(t, func(f *fixture, o *Options) {
		o.Webhooks = func() []string { return []string{dead, f.webhook.URL} }
	})
	f.failNext.Store(1)
	id, err := f.ana.Say(t.Context(), "hello")
	if got := f.webhooks(); err != nil || len(got) != 1 || !strings.Contains(got[0], id) {
		t.Errorf("%v: %q", err, got)
	}
}

func TestSayGivesUpWhenTheSandboxCloses(t *testing.T) {
	f := newFixture(t)
	const failures = 1 << 30
	f.failNext.Store(failures)
	done := make(chan error)
	go func() {
		_, err := f.ana.Say(t.Context(), "hello")
		done <- err
	}()
	testserver.Eventually(t, "an attempt", func() bool { return f.failNext.Load() < failures })
	f.Close()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPostMakesOneAttemptWithTheGivenSignature(t *testing.T) {
	f := newFixture(t)
	body, err := f.ana.Compose(Text("one"), Text("two"))
	if err != nil || strings.Count(string(body), "wamid.") != 2 || len(f.webhooks()) != 0 {
		t.Fatalf("%v: %s", err, body)
	}
	for secret, want := range map[string]int{"secret": http.StatusOK, "wrong": http.StatusUnauthorized} {
		if got, err := f.Post(t.Context(), f.webhook.URL, body, Sign(secret, body)); got != want {
			t.Errorf("signed with %s: %d, %v", secret, got, err)
		}
	}
}
