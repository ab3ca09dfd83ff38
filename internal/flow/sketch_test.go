package flow_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
)

func sketch(t *testing.T, send, locale string) (message.Content, error) {
	t.Helper()
	var s flow.Send
	if err := json.Unmarshal([]byte(send), &s); err != nil {
		t.Fatal(err)
	}
	return flow.Sketch(s, locale)
}

func TestSketch(t *testing.T) {
	for name, c := range map[string]struct{ send, locale, want string }{
		"expressions show as what they read": {
			send: `"{{ contact.name }}: {{ formatMoney(order?.total) }} {{ queueWaiting(\"desk\") }} {{ aVeryLongNameIndeed }} {{ }} fim"`,
			want: `{"text": "‹name›: ‹total› ‹…› ‹aVeryLongNa…› ‹…› fim"}`,
		},
		"a blank field hides no later one": {
			send: `{"cards": [{"title": ""}, {"title": "Two", "link": {"url": "", "title": "See"}}]}`,
			want: `{"cards": [{"title": ""}, {"title": "Two", "link": {"url": "", "title": "See"}}]}`,
		},
		"a list has samples, and the locale's label": {
			send: `{"text": "When?", "options": {"from": "free", "label": "item.at", "onEmpty": "nowhere"}}`, locale: "pt-PT",
			want: `{"text": "When?", "listLabel": "Ver opções", "buttons": [
				{"id": "~:1", "title": "‹at› 1"}, {"id": "~:2", "title": "‹at› 2"}, {"id": "~:3", "title": "‹at› 3"}]}`,
		},
		"an unknown locale is the default": {
			send: `{"text": "Ok?", "buttons": ["Yes"]}`, locale: "??",
			want: `{"text": "Ok?", "listLabel": "Ver opções", "buttons": [{"id": "~:Yes", "title": "Yes"}]}`,
		},
		"braces that are still open stay":   {send: `"{{ a }} and {{ b"`, want: `{"text": "‹a› and {{ b"}`},
		"a reaction has a message to go on": {send: `{"reaction": "👍"}`, want: `{"reaction": "👍", "quote": "sketch"}`},
	} {
		t.Run(name, func(t *testing.T) {
			var want message.Content
			if err := json.Unmarshal([]byte(c.want), &want); err != nil {
				t.Fatal(err)
			}
			if got, err := sketch(t, c.send, c.locale); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, %v\nwant %+v", got, err, want)
			}
		})
	}
}

func TestSketchRefusesWhatNoFlowMaySend(t *testing.T) {
	for send, want := range map[string]string{
		`{"buttons": [` + strings.Repeat(`"a",`, flow.MaxOptions) + `"a"]}`: "more than 200 options",
		`{"text": "` + strings.Repeat("a", flow.MaxMessageBytes+1) + `"}`:   "more than 131072 bytes",
	} {
		if _, err := sketch(t, send, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s gave %v, want %s", send, err, want)
		}
	}
}

// The builder asks for a sketch of each part as soon as it is added, with nothing filled in.
func TestEveryChannelFitsAnUnfinishedSketch(t *testing.T) {
	for _, send := range []string{
		`{}`, `{"text": "a {{ b"}`, `{"buttons": ["", ""]}`, `{"options": {"from": ""}}`, `{"media": {"kind": ""}}`, `{"link": {}}`,
		`{"cards": [{"buttons": [""], "link": {}}]}`, `{"location": {}}`, `{"template": {"body": [""], "headerMedia": {}, "buttons": [{}]}}`,
		`{"form": {"data": {"a": ""}}}`, `{"contacts": [{}]}`, `{"pix": {"amount": "x", "item": "{{ a }}", "merchant": "m", "key": "k"}}`,
	} {
		content, err := sketch(t, send, "")
		if err != nil {
			t.Errorf("%s: %v", send, err)
		}
		content.Text = "Hello"
		for _, channel := range []string{"whatsapp", "instagram", "webchat"} {
			if fitted, _ := json.Marshal(message.Fit(content, channel)); !strings.Contains(string(fitted), "Hello") {
				t.Errorf("%s on %s lost its text: %s", send, channel, fitted)
			}
		}
	}
}
