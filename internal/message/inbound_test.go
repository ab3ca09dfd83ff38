package message_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/message"
)

func TestEveryTypeGivesItsText(t *testing.T) {
	for _, c := range []struct {
		fields, text, choice string
		silent               bool
	}{
		{fields: `"type":"text","text":{"body":"a\u0000b \ud83d \ud83e\uddfe"}`, text: "a\uFFFDb \uFFFD 🧾"},
		{fields: `"type":"image","image":{"id":"1","caption":"receipt"}`, text: "receipt"},
		{fields: `"type":"video","video":{"id":"1","caption":"the noise"}`, text: "the noise"},
		{fields: `"type":"document","document":{"id":"1","filename":"x.pdf","caption":"signed"}`, text: "signed"},
		{fields: `"type":"audio","audio":{"id":"1","voice":true}`},
		{fields: `"type":"sticker","sticker":{"id":"1"}`},
		{fields: `"type":"location","location":{"latitude":-23.5,"longitude":-46.6,"name":"Shop","address":"Main St"}`, text: "Shop\nMain St"},
		{fields: `"type":"contacts","contacts":[{"name":{"formatted_name":"X"}}]`},
		{fields: `"type":"interactive","interactive":{"type":"button_reply","button_reply":{"id":"y","title":"Yes"}}`, text: "Yes", choice: "y"},
		{fields: `"type":"interactive","interactive":{"type":"list_reply","list_reply":{"id":"9h","title":"At nine"}}`, text: "At nine", choice: "9h"},
		{fields: `"type":"interactive"`},
		{fields: `"type":"button","button":{"payload":"cancel","text":"Cancel it"}`, text: "Cancel it", choice: "cancel"},
		{fields: `"type":"order","order":{"text":"no onions","product_items":[]}`, text: "no onions"},
		{fields: `"type":"hologram","hologram":{"depth":3}`},
		{fields: `"type":"reaction","reaction":{"message_id":"m","emoji":"👍"}`, text: "👍", silent: true},
		{fields: `"type":"revoke","revoke":{"original_message_id":"m"}`, silent: true},
		{fields: `"type":"edit","edit":{"original_message_id":"m"}`, silent: true},
		{fields: `"type":"system","system":{"body":"new number"}`, text: "new number", silent: true},
		{fields: `"type":"text","group_id":"g","text":{"body":"all"}`, text: "all", silent: true},
	} {
		m, err := message.ParseInbound([]byte(`{"id":"m1","from":"55","timestamp":"1800000000",` + c.fields + `}`))
		if err != nil || m.Text != c.text || m.Choice != c.choice || m.WantsAnswer() == c.silent || !m.SentAt.Equal(time.Unix(1_800_000_000, 0)) {
			t.Errorf("%s: got %+v, %v", c.fields, m, err)
		}
	}
}

func TestAnUnusableMessageNamesItsFault(t *testing.T) {
	for raw, cause := range map[string]string{
		`"hello"`: "unreadable",
		`{"id":"m","timestamp":"1","text":"bare"}`:                  "unreadable",
		`{"id":"m","timestamp":"soon"}`:                             "unreadable",
		`{"timestamp":"1"}`:                                         "no usable id",
		`{"id":"` + strings.Repeat("x", 513) + `","timestamp":"1"}`: "no usable id",
		`{"id":"m"}`:                             "timestamp",
		`{"id":"m","timestamp":"1800000000000"}`: "timestamp",
	} {
		if _, err := message.ParseInbound([]byte(raw)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60s: got %v, want %q", raw, err, cause)
		}
	}
}

func TestCanonicalPhone(t *testing.T) {
	for given, want := range map[string]string{
		"+5521977770002": "5521977770002",
		"552177770002":   "5521977770002",
		"552132220002":   "552132220002",
		"5215512340002":  "525512340002",
		"5491112340002":  "541112340002",
		"351912340002":   "351912340002",
		"55":             "55",
	} {
		if got := message.CanonicalPhone(given); got != want {
			t.Errorf("%s: got %s, want %s", given, got, want)
		}
	}
}

func TestMediaPlacesAdsAndFormsAreRead(t *testing.T) {
	for fields, want := range map[string]message.Inbound{
		`"type":"document","document":{"id":"1","mime_type":"application/pdf","filename":"x.pdf"}`: {
			Media: &message.InboundMedia{ID: "1", MimeType: "application/pdf", Filename: "x.pdf"},
		},
		`"type":"location","location":{"latitude":-23.5,"longitude":0,"name":"Shop"}`: {Location: &message.Location{Latitude: -23.5, Name: "Shop"}},
		`"type":"text","referral":{"source_type":"ad","source_id":"9","ctwa_clid":"c"}`: {
			Referral: &message.Referral{SourceType: "ad", SourceID: "9", ClickID: "c"},
		},
		`"type":"interactive","interactive":{"nfm_reply":{"response_json":"{\"age\":7}"}}`: {Form: map[string]any{"age": 7.0}},
		`"type":"interactive","interactive":{"nfm_reply":{"response_json":"{"}}`:           {},
		`"type":"location","location":{"name":"Nowhere"},"referral":7`:                     {},
		`"type":"audio"`: {},
	} {
		m, err := message.ParseInbound([]byte(`{"id":"m1","timestamp":"1",` + fields + `}`))
		got := message.Inbound{Media: m.Media, Location: m.Location, Referral: m.Referral, Form: m.Form}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", fields, err, diff)
		}
	}
}
