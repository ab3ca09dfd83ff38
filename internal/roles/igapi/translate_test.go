package igapi

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

const (
	fromAna = `"sender":{"id":"5"},"recipient":{"id":"17"},"timestamp":1800000000123,`
	toAna   = `"sender":{"id":"17"},"recipient":{"id":"5"},"timestamp":1800000000123,`
)

func hook(entries ...string) string {
	return `{"object":"instagram","entry":[` + strings.Join(entries, ",") + `]}`
}

func entryOf(events ...string) string {
	return `{"id":"17","time":1800000000999,"messaging":[{` + strings.Join(events, "},{") + `}]}`
}

// events describes what a body becomes, with each message as the orchestrator reads it.
func (f *fixture) events(signer, body string) (lines []string) {
	f.t.Helper()
	for _, output := range f.translate(f.t.Context(), resource.NewSecret(signer), []byte(body)) {
		var line string
		switch e := output.Event().(type) {
		case event.Incoming:
			line = output.Key() + " " + f.describe(e.Message)
		case event.Status:
			line = fmt.Sprint(e.Channel, " ", e.ProviderID, " ", e.Status)
		case event.IGComment:
			line = fmt.Sprint(output.Key(), " ", e.Field, " ", e.At.Unix(), " ", string(e.Comment))
		case event.Dead:
			line = "dead " + e.Stream + strings.TrimPrefix(e.Cause, "Instagram webhook")
		}
		lines = append(lines, line)
	}
	return lines
}

func (f *fixture) describe(raw []byte) string {
	f.t.Helper()
	m, err := message.ParseInbound(raw)
	if err != nil || m.SentAt.Unix() != 1800000000 {
		f.t.Fatalf("%s was sent at %v: %v", raw, m.SentAt, err)
	}
	words := []string{regexp.MustCompile(`:[0-9a-f]{32}$`).ReplaceAllString(m.ProviderID, ""), m.Type, m.Text, m.Choice, m.RefersTo}
	if m.Media != nil {
		words = append(words, m.Media.ID, m.Media.URL)
	}
	if r := m.Referral; r != nil {
		words = append(words, r.SourceType, r.SourceID, r.SourceURL, r.Headline)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestEveryMessagingEventTakesWhatsAppsShape(t *testing.T) {
	f := newFixture(t)
	file := func(kind, url string) string { return `{"type":"` + kind + `","payload":{"url":"` + url + `"}}` }
	for _, c := range []struct{ name, event, want string }{
		{"a quoting text", fromAna + `"message":{"mid":"m","text":"Ol\u00e1","reply_to":{"mid":"old"}}`, "17:5 m text Olá old"},
		{"a quick reply", fromAna + `"message":{"mid":"m","text":"Yes","quick_reply":{"payload":"y"}}`, "17:5 m interactive Yes y"},
		{"a postback", fromAna + `"postback":{"mid":"m","title":"Track","payload":"t"}`, "17:5 m interactive Track t"},
		{"an ice breaker from a link", fromAna + `"postback":{"title":"Hi","payload":"h","referral":{"ref":"bio"}}`, "17:5 postback:5:1800000000123 interactive Hi h link bio"},
		{"files with a caption", fromAna + `"message":{"mid":"m","text":"See","attachments":[` + file("image", "u1") + "," + file("file", "u2") + `]}`,
			"17:5 m image See m u1|17:5 m#2 document m#2 u2"},
		{"audio with a text", fromAna + `"message":{"mid":"m","text":"Hear","attachments":[` + file("audio", "u") + `]}`, "17:5 m text Hear|17:5 m#2 audio m#2 u"},
		{"a story's mention", fromAna + `"message":{"mid":"m","attachments":[` + file("story_mention", "u") + `]}`, "17:5 m story_mention story_mention u"},
		{"a story's reply", fromAna + `"message":{"mid":"m","text":"Nice","reply_to":{"story":{"id":"9","url":"u"}}}`, "17:5 m text Nice story 9 u"},
		{"a shared reel", fromAna + `"message":{"mid":"m","attachments":[` + file("ig_reel", "u") + `]}`, "17:5 m share"},
		{"a heart", fromAna + `"message":{"mid":"m","attachments":[{"type":"like_heart"}]}`, "17:5 m text ❤️"},
		{"an unknown attachment", fromAna + `"message":{"mid":"m","attachments":[{"type":"hologram","payload":null}]}`, "17:5 m unsupported"},
		{"unsupported content", fromAna + `"message":{"mid":"m","is_unsupported":true}`, "17:5 m unsupported"},
		{"from an ad", fromAna + `"message":{"mid":"m","text":"Hi","referral":{"ad_id":42,"source":"ADS","ads_context_data":{"ad_title":"Sale"}}}`, "17:5 m text Hi ad 42 Sale"},
		{"a visit by link", fromAna + `"referral":{"ref":"bio","source":"SHORTLINKS"}`, "17:5 referral:5:1800000000123 referral link bio"},
		{"a reaction", fromAna + `"reaction":{"mid":"m","action":"react","emoji":"👍"}`, "17:5 reaction:5:1800000000123 reaction 👍 m"},
		{"its removal", fromAna + `"reaction":{"mid":"m","action":"unreact"}`, "17:5 reaction:5:1800000000123 reaction m"},
		{"an edit", fromAna + `"message_edit":{"mid":"m","text":"New","num_edit":"1"}`, "17:5 edit:5:1800000000123 edit New m"},
		{"an unsend", fromAna + `"message":{"mid":"m","is_deleted":true}`, "17:5 revoke:m revoke m"},
		{"a read", fromAna + `"read":{"mid":"m"}`, "gram m read"},
		{"an echo", toAna + `"message":{"mid":"m","text":"Hello","is_echo":true}`, "17:5:echo m text Hello"},
		{"a template's echo", toAna + `"message":{"mid":"m","is_echo":true,"attachments":[{"type":"template","payload":{"generic":{"elements":[{"title":"A"},{"title":"B"}]}}}]}`,
			"17:5:echo m text A B"},
		{"a note to self", fromAna + `"message":{"mid":"m","text":"Test","is_self":true}`, "17:5:echo m text Test"},
		{"no mid", fromAna + `"message":{"text":"Hi"}`, "dead : the event has no usable mid"},
		{"no sender", `"timestamp":1800000000123,"message":{"mid":"m","text":"Hi"}`, "dead : the event names no usable customer"},
		{"no time", `"sender":{"id":"5"},"timestamp":"soon","message":{"mid":"m"}`, `dead : timestamp "soon" is not a time`},
		{"an unknown event", fromAna + `"optin":{}`, "dead : flowai does not know this kind of event"},
	} {
		if got := strings.Join(f.events("secret", hook(entryOf(c.event))), "|"); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestEachPartOfAWebhookStandsAlone(t *testing.T) {
	f := newFixture(t)
	const text = fromAna + `"message":{"mid":"m","text":"Hi"}`
	got := f.events("second", hook(
		`{"id":"17","time":1800000001,"changes":[{"field":"comments","value":{"comment_id":"71"}},{"field":"story_insights","value":{}},`+
			`{"field":"mentions","value":{"media_id":"72"}},{"field":"comments","value":{"text":"no id"}},{"field":"messages","value":{`+text+`}}]}`,
		`{"id":17,"time":1800000002000,"field":"live_comments","value":{"id":73}}`,
		`{"id":"99","messaging":[{`+text+`}]}`,
		`{"id":"17","standby":[{`+text+`}]}`,
		`{"id":"17"}`, `{"messaging":[]}`,
		entryOf(fromAna+`"message":"broken"`, text),
	))
	for i := range got {
		got[i], _, _ = strings.Cut(got[i], ": json")
	}
	want := []string{
		`17:71 comments 1800000001 {"comment_id":"71"}`, `dead : flowai does not act on the field "story_insights"`,
		`17:72 mentions 1800000001 {"media_id":"72"}`, "dead : the comment has no usable id", "17:5 m text Hi",
		`17:73 live_comments 1800000002 {"id":73}`,
		"dead stream:incomingnot configured",
		"dead : the event is on standby: another app controls the conversation",
		"dead : an entry has no events", "dead : an entry names no account",
		"dead : unreadable event", "17:5 m text Hi",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for _, body := range []string{"{", hook(), `{"object":"page","entry":[{}]}`} {
		if got := f.events("secret", body); len(got) != 1 || !strings.HasPrefix(got[0], "dead ") {
			t.Errorf("%s became %q", body, got)
		}
	}
}

func TestAnotherAppCannotSpeakForAnAccount(t *testing.T) {
	got := newFixture(t).events("another", hook(
		entryOf(fromAna+`"message":{"mid":"m","text":"Hi"}`, fromAna+`"read":{"mid":"m"}`), `{"id":"17","field":"comments","value":{"id":"71"}}`))
	if all := strings.Join(got, "\n"); len(got) != 3 || strings.Count(all, "dead ") != 3 || strings.Count(all, "another channel's appSecret") != 3 {
		t.Errorf("got %q", got)
	}
}
