package message_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/message"
)

func TestEachChannelGetsWhatItCanShow(t *testing.T) {
	ç := func(n int) string { return strings.Repeat("ç", n) }
	file := func(kind, name string) *message.Media {
		return &message.Media{Kind: kind, URL: "https://e.com/" + name}
	}
	image, link := file("image", "i.png"), &message.Link{URL: "https://e.com", Title: "Open"}
	lia := []message.ContactCard{{Name: "Lia", Phone: "+551130000000"}}
	payment := &message.Pix{Code: "0002", Order: &message.Order{Item: "Cake", Cents: 5000, Merchant: "Shop"}}
	described := []button{{ID: "o0", Title: "9h", Description: "Dr. Lia"}, {ID: "o1", Title: "10h"}}
	for name, c := range map[string]struct {
		given content
		want  []content
		limit string
	}{
		"whatsapp: a bare Pix code":       {given: content{Text: "Pay", Pix: &message.Pix{Code: "0002"}}, want: []content{{Text: "Pay"}, {Text: "0002"}}},
		"whatsapp: a payment":             {given: content{Text: "Pay", Pix: payment}, want: []content{{Text: "Pay", Pix: payment}}},
		"whatsapp: contacts":              {given: content{Text: "Call", Contacts: lia}, want: []content{{Text: "Call"}, {Contacts: lia}}},
		"whatsapp: a reaction":            {given: content{Reaction: "👍", Quote: "m"}, want: []content{{Reaction: "👍", Quote: "m"}}},
		"whatsapp: a reaction to nothing": {given: content{Reaction: "👍"}, want: []content{{Text: "👍"}}},
		"whatsapp: a frame around buttons": {
			given: content{Header: "H", Text: "?", Footer: "F", Buttons: options("a")}, want: []content{{Header: "H", Text: "?", Footer: "F", Buttons: options("a")}},
		},
		"whatsapp: a frame around a text": {given: content{Header: "H", Text: "t", Footer: "F"}, want: []content{{Text: "*H*\n\nt\n\nF"}}},
		"whatsapp: a preview": {
			given: content{Text: ç(4090) + "\n\nhttps://e.com", Preview: true}, want: []content{{Text: ç(4090)}, {Text: "https://e.com", Preview: true}}, limit: "split",
		},

		"instagram: text at the limit": {given: content{Text: ç(500)}, want: []content{{Text: ç(500)}}},
		"instagram: text over the limit": {
			given: content{Text: "a" + ç(500), Quote: "m", ExpiresMS: 9},
			want:  []content{{Text: "a" + ç(499), Quote: "m", ExpiresMS: 9}, {Text: "ç", ExpiresMS: 9}}, limit: "1000 bytes",
		},
		"instagram: a caption":    {given: content{Text: "look", Media: image}, want: []content{{Media: image}, {Text: "look"}}},
		"instagram: a voice note": {given: content{Media: file("audio", "a.OGG?v=1")}, want: []content{{Text: "[audio] https://e.com/a.OGG?v=1"}}, limit: ".ogg files"},
		"instagram: a stored sticker": {
			given: content{Media: &message.Media{Kind: "sticker", FileID: "f"}}, want: []content{{Media: &message.Media{Kind: "image", FileID: "f"}}},
		},
		"instagram: a list": {
			given: content{Text: "?", List: true, ListLabel: "See", Buttons: options("a", "b", "c", "d")}, want: []content{{Text: "?", Buttons: options("a", "b", "c", "d")}},
		},
		"instagram: descriptions": {given: content{Text: "?", Buttons: described}, want: []content{{Text: "?\n\n1. 9h — Dr. Lia\n2. 10h", Buttons: options("9h", "10h")}}},
		"instagram: a long title": {
			given: content{Text: "?", Buttons: options("a", ç(21))},
			want:  []content{{Text: "?\n\n1. a\n2. " + ç(21), Buttons: options("1. a", "2. "+ç(16)+"…")}}, limit: "is cut",
		},
		"instagram: fourteen options": {
			given: content{Buttons: options(strings.Split("abcdefghijklmn", "")...)},
			want:  []content{{Text: "1. a\n2. b\n3. c\n4. d\n5. e\n6. f\n7. g\n8. h\n9. i\n10. j\n11. k\n12. l\n13. m\n14. n"}}, limit: "14 options",
		},
		"instagram: a link": {
			given: content{Text: ç(320) + "\n\nPay?", Link: link}, want: []content{{Text: ç(320)}, {Text: "Pay?", Link: link}}, limit: "640 bytes",
		},
		"instagram: cards": {
			given: content{Text: "Plans", Cards: []message.Card{{Title: "A", Link: link, Buttons: options("a")}, {Title: "B", Text: ç(81), Buttons: options("b")}}},
			want: []content{{Text: "Plans"}, {Text: "B\n" + ç(81) + "\n2. b"}, {Cards: []message.Card{
				{Title: "A", Link: link, Buttons: options("a")}, {Title: "B", Text: ç(79) + "…", Buttons: options("b")},
			}}},
			limit: "80 characters",
		},
		"instagram: a place": {
			given: content{Location: &message.Location{Latitude: -23.5, Longitude: -46.6, Name: "Shop"}},
			want:  []content{{Text: "Shop\nhttps://www.google.com/maps?q=-23.5,-46.6"}},
		},
		"instagram: contacts":  {given: content{Contacts: lia}, want: []content{{Text: "Lia\n+551130000000"}}},
		"instagram: a payment": {given: content{Text: "Pay", Pix: payment}, want: []content{{Text: "Pay\n\nCake: R$ 50,00\nShop"}, {Text: "0002"}}},

		"webchat: a reaction": {given: content{Reaction: "👍", Quote: "m"}, want: []content{{Text: "👍", Quote: "m"}}},
		"webchat: nothing":    {given: content{Text: " ", Quote: "m"}},
		"webchat: all at once": {
			given: content{Text: ç(9000), Media: image, Buttons: described, List: true}, want: []content{{Text: ç(9000), Media: image, Buttons: described, List: true}},
		},
		"webchat: a payment": {given: content{Pix: payment}, want: []content{{Text: "Cake: R$ 50,00\nShop", Pix: &message.Pix{Code: "0002"}}}},
		"webchat: a form":    {given: content{Text: "Fill", Form: &message.Form{Button: "Go"}}, want: []content{{Text: "Fill\n\nGo"}}, limit: "cannot be opened"},
	} {
		channel, _, _ := strings.Cut(name, ":")
		if diff := cmp.Diff(c.want, message.Fit(c.given, channel)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		if got := strings.Join(message.Limits(c.given, channel), "\n"); !strings.Contains(got, c.limit) || c.limit == "" && got != "" {
			t.Errorf("%s: the limits are %q, want %q", name, got, c.limit)
		}
	}
}
