package metaapi

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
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

func field(name, value string) string {
	return strings.Replace(hook("1", value), `"field":"messages"`, `"field":"`+name+`"`, 1)
}

func notice(waba, field, value string) string {
	return `{"object":"whatsapp_business_account","entry":[{"id":"` + waba + `","time":1,"changes":[{"field":"` + field + `","value":{` + value + `}}]}]}`
}

func translated(t *testing.T, body string) []choreo.Output {
	ours := resource.NewSecret("ours")
	tr := translation{channels: twoApps{}, signer: ours, now: noon, late: &lateRefusals{}, log: zap.NewNop(), configured: []*resource.Channel{
		{Name: "c1", WabaID: "10", AppSecret: ours}, {Name: "c2", WabaID: "20", AppSecret: resource.NewSecret("theirs")},
	}}
	tr.body(t.Context(), []byte(body))
	return tr.outputs
}

func TestAPreferenceHasTheSameIDOnlyWhenItIsRepeated(t *testing.T) {
	idOf := func(phone, value, at string) string {
		outputs := translated(t, field("user_preferences",
			`"user_preferences":[{"wa_id":"`+phone+`","category":"marketing_messages","value":"`+value+`","timestamp":`+at+`}]`))
		m, err := message.ParseInbound(outputs[0].Event().(event.Incoming).Message)
		if err != nil {
			t.Fatal(err)
		}
		return m.ProviderID
	}
	first := idOf("7", "stop", "1")
	if idOf("7", "stop", "1") != first || idOf("8", "stop", "1") == first || idOf("7", "resume", "1") == first || idOf("7", "stop", "2") == first {
		t.Error("a repeat has another id, or another choice the same")
	}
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
			`status r1 c1 w read <nil>|dead  unknown status "pondered"|status  c1 w failed &{131026 ` + explain(131026) + ` (Meta: Undeliverable)}`,
		},
		"a failure that concerns the whole number": {
			hook("1", `"statuses":[{`+stamp+`,"status":"failed","errors":[{"code":131042,"title":"Pay"}]}]`),
			`alert undelivered/c1 c1 payment method|status  c1 w failed &{131042 ` + explain(131042) + ` (Meta: Pay)}`,
		},
		"echoes": {
			field("smb_message_echoes", `"contacts":[{"wa_id":"7","user_id":"BR.7"}],"message_echoes":[{"from":"99","to":"7",`+text+`},`+
				`{"from":"99","to_user_id":"BR.8",`+stamp+`,"type":"revoke"},{"to":"7"}]`),
			"echo 1:BR.7 {7 BR.7} |echo 1:BR.8 { BR.8} |dead  no usable id",
		},
		"an echo to nobody": {field("smb_message_echoes", `"message_echoes":[{"from":"99",`+text+`}]`), "dead  no usable sender"},
		"user id updates": {
			field("user_id_update", `"contacts":[{"wa_id":"7","user_id":"BR.2"}],"user_id_update":[`+
				`{"wa_id":"7","user_id":{"previous":"BR.1","current":"BR.2"},"timestamp":"1"},{"user_id":{"previous":"BR.1"}}]`),
			"incoming 1:BR.1 {7 BR.1} |dead  previous or current id",
		},
		"preferences": {
			field("user_preferences", `"contacts":[{"user_id":"BR.7"}],"user_preferences":[`+
				`{"category":"marketing_messages","value":"stop","timestamp":1},{"category":"calls","value":"stop","timestamp":1}]`),
			`incoming 1:BR.7 { BR.7} |dead  unknown preference "stop" for "calls"`,
		},
		"a restriction": {
			notice("10", "account_update", `"event":"ACCOUNT_RESTRICTION","restriction_info":[{"restriction_type":"RESTRICTED_CALLING","expiration":1800000000}]`),
			"alert account/10/restriction c1 RESTRICTED_CALLING until 2027-01-15 08:00 UTC",
		},
		"a ban":                    {notice("10", "account_update", `"event":"DISABLED_UPDATE","ban_info":{"waba_ban_state":"DISABLE"}`), "alert account/10/ban c1 has disabled"},
		"a ban that is lifted":     {notice("10", "account_update", `"event":"DISABLED_UPDATE","ban_info":{"waba_ban_state":["REINSTATE"]}`), "resolved account/10/ban"},
		"a failed review":          {notice("30", "account_review_update", `"decision":"REJECTED"`), "alert account/30/review  REJECTED"},
		"a flagged number":         {notice("10", "phone_number_quality_update", `"event":"FLAGGED","display_phone_number":"99"`), "alert account/10/quality/99 c1 low quality"},
		"a warning":                {notice("10", "account_alerts", `"alert_info":{"alert_severity":"WARNING","alert_type":"LIMIT","alert_description":"No."}`), "alert account/10/LIMIT c1 LIMIT: No;"},
		"harmless news":            {notice("10", "account_update", `"event":"AD_ACCOUNT_LINKED"`), ""},
		"a harmless field":         {notice("10", "business_capability_update", `"max_phone_numbers_per_business":4`), ""},
		"another app's account":    {notice("20", "account_update", `"event":"ACCOUNT_DELETED"`), "dead  another account's appSecret"},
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
		outputs, want := translated(t, c.body), strings.FieldsFunc(c.want, func(r rune) bool { return r == '|' })
		if len(outputs) != len(want) {
			t.Errorf("%s: got %+v, want %q", name, outputs, want)
			continue
		}
		for i, output := range outputs {
			var got string
			switch e := output.Event().(type) {
			case event.Incoming:
				got = fmt.Sprint(map[bool]string{false: "incoming ", true: "echo "}[e.Echo], output.Key(), " ", e.From, " ", e.Name)
			case event.Notification:
				head := "alert " + e.Alert.Key + " " + e.Alert.Channel + " "
				if got = head + e.Alert.Message; e.Alert.Resolved {
					got = "resolved " + e.Alert.Key
				} else if part, ok := strings.CutPrefix(want[i], head); ok && strings.Contains(got, part) {
					continue
				}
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

func TestAStatusKeepsItsPricingAndSurvivesOneThatCannotBeRead(t *testing.T) {
	for pricing, want := range map[string]string{
		`{"billable":true,"pricing_model":"CBP","category":"marketing"}`:         "&{marketing true}",
		`{"pricing_model":"PMP","category":"utility","type":"regular"}`:          "&{utility true}",
		`{"billable":false,"category":"service","type":"free_customer_service"}`: "&{service false}",
		`{"category":"` + strings.Repeat("x", 65) + `"}`:                         "<nil>",
		`{"billable":"yes","category":7}`:                                        "<nil>",
		`null`:                                                                   "<nil>",
	} {
		outputs := translated(t, hook("1", `"statuses":[{"id":"w","timestamp":"1800000000","status":"sent","pricing":`+pricing+`}]`))
		if got := fmt.Sprint(outputs[0].Event().(event.Status).Pricing); got != want {
			t.Errorf("%s: got %s, want %s", pricing, got, want)
		}
	}
}
