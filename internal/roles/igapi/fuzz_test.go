package igapi

import (
	"testing"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/fuzztest"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

// FuzzWebhook holds that whatever Meta signs gives an event or a dead letter that can be queued, and read at the other end.
func FuzzWebhook(f *testing.F) {
	fuzztest.AddEdits(f,
		hook(entryOf(fromAna+`"message":{"mid":"m","text":"Ol\u00e1","quick_reply":{"payload":"y"},"reply_to":{"mid":"old"}}`, fromAna+`"read":{"mid":"m"}`)),
		hook(entryOf(fromAna+`"message":{"mid":"m","text":"See","attachments":[{"type":"image","payload":{"url":"u"}},{"type":"story_mention","payload":{"url":"u"}}]}`)),
		hook(entryOf(fromAna+`"postback":{"title":"Hi","payload":"h","referral":{"ref":"bio","ad_id":42,"ads_context_data":{"ad_title":"Sale"}}}`)),
		hook(entryOf(fromAna+`"reaction":{"mid":"m","action":"react","emoji":"👍"}`, fromAna+`"message_edit":{"mid":"m","text":"New","num_edit":"1"}`)),
		hook(entryOf(toAna+`"message":{"mid":"m","is_echo":true,"attachments":[{"type":"template","payload":{"generic":{"elements":[{"title":"A"}]}}}]}`)),
		hook(`{"id":17,"time":1800000001,"changes":[{"field":"comments","value":{"id":"71","text":"a"}}],"standby":[{}]}`),
		hook(`{"id":17,"field":"comments","value":{"id":"71","unknown":[1,,tru]}}`), `{"\u00`, `{"object":"\`, `{"\`,
		hook(`{"id":"99","field":"mentions","value":{"media_id":72}}`),
	)
	secret := resource.NewSecret("secret")
	g := &Gateway{
		Channels: oneChannel{&resource.Channel{Name: "gram", Type: resource.ChannelInstagram, AccountID: "17", AppSecret: secret}},
		Names:    &Names{running: maxLookUps}, // too busy to ask Meta
		Now:      func() time.Time { return time.Unix(1_800_000_000, 0) },
	}
	f.Fuzz(func(t *testing.T, document []byte, place uint16, value string) {
		body := fuzztest.Edit(document, place, value)
		fuzztest.Bounded(t, 4, len(body), func() {
			outputs := g.translate(t.Context(), secret, body)
			if len(outputs) == 0 {
				t.Fatalf("%s\ngave nothing", body)
			}
			for _, output := range outputs {
				payload, err := json.Marshal(output.Event())
				if err != nil {
					t.Fatalf("%s\ngives a %T that cannot be queued: %v", body, output.Event(), err)
				}
				if _, is := output.Event().(event.Incoming); !is {
					continue
				}
				var arrived event.Incoming
				if err := json.Unmarshal(payload, &arrived); err != nil {
					t.Fatalf("%s\nis queued as %s: %v", body, payload, err)
				}
				m, err := message.ParseInbound(arrived.Message)
				if err != nil {
					t.Fatalf("%s\nis queued as %s: %v", body, payload, err)
				}
				fuzztest.Storable(t, m.Text, arrived.From.UserID)
			}
		})
	})
}
