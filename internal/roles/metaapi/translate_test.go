package metaapi

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/resource"
)

// twoApps knows number 1, of the app that signs, and number 2, of another.
type twoApps struct{}

func (twoApps) ChannelByAccount(_ context.Context, _, account string) (*resource.Channel, error) {
	secret, known := map[string]string{"1": "ours", "2": "theirs"}[account]
	if !known {
		return nil, errors.New("not configured")
	}
	return &resource.Channel{Name: "c" + account, AppSecret: resource.NewSecret(secret)}, nil
}

func hook(number, value string) string {
	return `{"object":"whatsapp_business_account","entry":[{"changes":[{"field":"messages","value":{"metadata":{"phone_number_id":"` + number + `"},` + value + `}}]}]}`
}

func TestWebhooksBecomeEvents(t *testing.T) {
	const text = `"id":"m","timestamp":"1800000000","type":"text","text":{"body":"hi"}`
	const stamp = `"id":"w","timestamp":"1800000000"`
	for name, c := range map[string]struct{ body, want string }{
		"a phone in its short form": {
			hook("1", `"contacts":[{"wa_id":"552177770002","profile":{"name":"N"}}],"messages":[{"from":"552177770002",`+text+`}]`),
			"incoming 1:5521977770002 {552177770002 } N",
		},
		"a user id only in the contacts": {
			hook("1", `"contacts":[{"wa_id":"55","user_id":"BR.1"}],"messages":[{"from":"55",`+text+`}]`),
			"incoming 1:BR.1 {55 BR.1} ",
		},
		"a sender named only in the contacts": {
			hook("1", `"contacts":[{"user_id":"BR.1","profile":{"username":"@n"}}],"messages":[{`+text+`}]`),
			"incoming 1:BR.1 { BR.1} @n",
		},
		"two senders": {
			hook("1", `"contacts":[{"wa_id":"7","profile":{"name":"A"}},{"wa_id":"8","profile":{"name":"B"}}],`+
				`"messages":[{"from":"8","from_user_id":"BR.8",`+text+`},{"from":"7",`+text+`},{`+text+`}]`),
			"incoming 1:BR.8 {8 BR.8} B|incoming 1:7 {7 } A|dead  no usable sender",
		},
		"another's profile is not borrowed": {
			hook("1", `"contacts":[{"wa_id":"7","user_id":"BR.7","profile":{"name":"A"}}],"messages":[{"from":"8",`+text+`}]`),
			"incoming 1:8 {8 } ",
		},
		"a changed user id": {
			hook("1", `"messages":[{`+stamp+`,"type":"system","system":{"body":"User N changed from BR.1 to BR.2","user_id":"BR.2"}}]`),
			"incoming 1:BR.1 { BR.1} ",
		},
		"statuses": {
			hook("1", `"statuses":[{`+stamp+`,"status":"read","biz_opaque_callback_data":"flowai:r1"},{`+stamp+`,"status":"pondered"},`+
				`{`+stamp+`,"status":"failed","biz_opaque_callback_data":"theirs","errors":[{"code":131026,"title":"Undeliverable"}]}]`),
			`status r1 c1 w read <nil>|dead  unknown status "pondered"|status  c1 w failed &{131026 Undeliverable}`,
		},
		"an unknown number":        {hook("3", `"messages":[{"from":"7",`+text+`}]`), "dead stream:incoming not configured"},
		"another app's number":     {hook("2", `"messages":[{"from":"7",`+text+`}]`), "dead stream:incoming another channel's appSecret"},
		"a part of the wrong type": {hook("1", `"statuses":7,"messages":[{"from":"7",`+text+`}]`), "dead  cannot unmarshal|incoming 1:7 {7 } "},
		"an entry of the wrong type": {
			strings.Replace(hook("1", `"messages":[{"from":"7",`+text+`}]`), `"entry":[`, `"entry":[7,`, 1),
			"incoming 1:7 {7 } |dead  cannot unmarshal",
		},
		"an error alone":  {hook("1", `"errors":[{"code":131000,"title":"Oops"}]`), "dead  error 131000 from Meta: Oops"},
		"an empty change": {hook("1", `"contacts":[]`), "dead  no messages and no statuses"},
		"another field":   {strings.Replace(hook("1", `"x":1`), `"messages"`, `"calls"`, 1), `dead  the field "calls"`},
		"no entries":      {`{"object":"whatsapp_business_account"}`, "dead  no entries"},
		"another product": {`{"object":"page"}`, `dead  "page"`},
		"cut short":       {strings.TrimSuffix(hook("1", `"messages":[{"from":"7",`+text+`}]`), "]}"), "dead  WhatsApp webhook"},
		"no JSON":         {`<xml/>`, "dead  invalid character"},
	} {
		tr := translation{channels: twoApps{}, signer: resource.NewSecret("ours"), now: noon}
		tr.body(t.Context(), []byte(c.body))
		want := strings.Split(c.want, "|")
		if len(tr.outputs) != len(want) {
			t.Errorf("%s: got %+v, want %q", name, tr.outputs, want)
			continue
		}
		for i, output := range tr.outputs {
			var got string
			switch e := output.Event().(type) {
			case event.Incoming:
				got = fmt.Sprint("incoming ", output.Key(), " ", e.From, " ", e.Name)
			case event.Status:
				got = fmt.Sprint("status ", e.MessageID, " ", e.Channel, " ", e.ProviderID, " ", e.Status, " ", e.Failure)
			case event.Dead:
				got = "dead " + e.Stream + " " + e.Cause
				if part, ok := strings.CutPrefix(want[i], "dead "+e.Stream+" "); ok && strings.Contains(e.Cause, part) && len(e.Payload) > 0 {
					continue
				}
			}
			if got != want[i] {
				t.Errorf("%s: got %q, want %q", name, got, want[i])
			}
		}
	}
}
