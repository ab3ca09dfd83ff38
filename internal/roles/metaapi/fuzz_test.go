package metaapi

import (
	"encoding/json"
	"testing"

	wire "github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/fuzztest"
	"github.com/flowai/flowai/internal/message"
)

// FuzzWebhook holds that whatever Meta signs can be queued, and that each message and status becomes an event or a dead letter.
func FuzzWebhook(f *testing.F) {
	from := func(content string) string {
		return hook("1", `"contacts":[{"wa_id":"7","user_id":"BR.7","profile":{"name":"Ana"}}],"messages":[{"from":"7","id":"m","timestamp":"1800000000",`+content+`}]`)
	}
	fuzztest.AddEdits(f,
		from(`"type":"text","text":{"body":"Ol\u00e1 \ud83d\ude00"},"context":{"id":"w"},"referral":{"source_type":"ad","source_id":"1","headline":"H"}`),
		from(`"type":"document","document":{"id":"9","mime_type":"application/pdf","sha256":"AA==","filename":"a.pdf","caption":"c"}`),
		from(`"type":"location","location":{"latitude":-23.5,"longitude":-46.6,"name":"Sé"}`),
		from(`"type":"interactive","interactive":{"list_reply":{"id":"a","title":"A"},"nfm_reply":{"response_json":"{\"flow_token\":\"t\",\"n\":[1]}"}}`),
		from(`"type":"edit","edit":{"original_message_id":"w","message":{"type":"text","text":{"body":"b"}}}`),
		from(`"type":"system","system":{"type":"user_changed_number","body":"User N changed from BR.1 to BR.2","wa_id":"8"}`),
		hook("1", `"statuses":[{"id":"w","timestamp":"1","status":"failed","biz_opaque_callback_data":"flowai:r","errors":[{"code":131042,"title":"Pay"}],"pricing":{"category":"utility"}}]`),
		hook("3", `"messages":[{"from":"7","id":"m","timestamp":1},{"id":"n"}],"errors":[{"code":1}]`),
		field("smb_message_echoes", `"message_echoes":[{"to":"7","id":"m","timestamp":"1","type":"text","text":{"body":"b"}}]`),
		field("user_id_update", `"user_id_update":[{"wa_id":"7","user_id":{"previous":"BR.1","current":"BR.2"},"timestamp":"1"}]`),
		field("user_preferences", `"user_preferences":[{"wa_id":"7","category":"marketing_messages","value":"stop","timestamp":1}]`),
		from(`"unknown":[1,,tru]`), from(`"unknown":"\x"`), from(`"unknown":{"a":01}`), `{"\u00`, `{"object":"\`, `{"entry":[{"changes":[{"\`,
		notice("10", "account_update", `"event":"ACCOUNT_RESTRICTION","restriction_info":[{"restriction_type":"R","expiration":1800000000}]`),
		notice("10", "message_template_status_update", `"event":"APPROVED","message_template_id":1,"message_template_name":"a","message_template_language":"pt_BR"`),
	)
	f.Fuzz(func(t *testing.T, document []byte, place uint16, value string) {
		body := fuzztest.Edit(document, place, value)
		fuzztest.Bounded(t, 4, len(body), func() { checkWebhook(t, body) })
	})
}

func checkWebhook(t *testing.T, body []byte) {
	outputs, dead := translated(t, string(body)), false
	for _, output := range outputs {
		// A webhook that cannot be queued is refused, and comes again for days.
		payload, err := wire.Marshal(output.Event())
		if err != nil {
			t.Fatalf("%s\ngives a %T that cannot be queued: %v", body, output.Event(), err)
		}
		switch output.Event().(type) {
		case event.Dead:
			dead = true
		case event.Incoming:
			var arrived event.Incoming
			if err := wire.Unmarshal(payload, &arrived); err != nil {
				t.Fatalf("%s\nis queued as %s: %v", body, payload, err)
			}
			m, err := message.ParseInbound(arrived.Message)
			if err != nil {
				t.Fatalf("%s\nis queued as %s: %v", body, payload, err)
			}
			fuzztest.Storable(t, m.Text, arrived.From.Phone, arrived.From.UserID)
		}
	}
	if items := countItems(body); len(outputs) < items && !dead {
		t.Fatalf("%s\nhas %d messages and statuses, and gave %d events", body, items, len(outputs))
	}
}

// countItems reads with another JSON library, and spells the names as Meta does.
func countItems(body []byte) (items int) {
	at := func(object any, key string) any { m, _ := object.(map[string]any); return m[key] }
	list := func(object any, key string) []any { l, _ := at(object, key).([]any); return l }
	var root any
	_ = json.Unmarshal(body, &root)
	for _, entry := range list(root, "entry") {
		for _, change := range list(entry, "changes") {
			if at(change, "field") == "messages" {
				items += len(list(at(change, "value"), "messages")) + len(list(at(change, "value"), "statuses"))
			}
		}
	}
	return items
}
