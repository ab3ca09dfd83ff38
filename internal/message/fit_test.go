package message_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/message"
)

type (
	content = message.Content
	button  = message.Button
)

func options(titles ...string) (buttons []button) {
	for i, title := range titles {
		buttons = append(buttons, button{ID: fmt.Sprint("o", i), Title: title})
	}
	return buttons
}

func TestFit(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	image, audio := &message.Media{Kind: "image", URL: "https://e.com/i"}, &message.Media{Kind: "audio", URL: "https://e.com/a"}
	link, place := &message.Link{URL: "https://e.com", Title: "Open"}, &message.Location{Latitude: 1, Longitude: 2}
	const family = "👨‍👩‍👧"
	for name, c := range map[string]struct {
		given content
		want  []content
		limit string // what Limits says, if anything
	}{
		"nothing":       {given: content{Text: " \n", PauseMS: 5}},
		"three options": {given: content{Text: "?", ListLabel: "See", Buttons: options("a", "b", "c")}, want: []content{{Text: "?", Buttons: options("a", "b", "c")}}},
		"four options, below an image": {
			given: content{Text: "?", Media: image, Buttons: options("a", "b", "c", "d"), PauseMS: 5, Typing: true},
			want:  []content{{Media: image, PauseMS: 5, Typing: true}, {Text: "?", Buttons: options("a", "b", "c", "d"), List: true, ListLabel: "Menu"}},
		},
		"a long title": {
			given: content{Text: "?", ListLabel: "See", Buttons: options(x(25))},
			want:  []content{{Text: "?", Buttons: []button{{ID: "o0", Title: x(23) + "…", Description: x(25)}}, List: true, ListLabel: "See"}},
			limit: "written whole in its description",
		},
		"twelve options": {
			given: content{Text: "?", Buttons: options(strings.Split("abcdefghijkl", "")...)},
			want:  []content{{Text: "?\n\n1. a\n2. b\n3. c\n4. d\n5. e\n6. f\n7. g\n8. h\n9. i\n10. j\n11. k\n12. l"}},
			limit: "there are 12 options",
		},
		"look-alikes": {
			given: content{Buttons: options(x(24)+"a", x(24)+"b")}, want: []content{{Text: "1. " + x(24) + "a\n2. " + x(24) + "b"}}, limit: "would both read",
		},
		"a long id": {given: content{Buttons: []button{{ID: x(257), Title: "a"}}}, want: []content{{Text: "1. a"}}, limit: "no id"},
		"a paragraph before a sentence": {
			given: content{Text: x(2000) + "\n\n" + x(1000) + ". " + x(2000)}, want: []content{{Text: x(2000)}, {Text: x(1000) + ". " + x(2000)}}, limit: "split",
		},
		"a sentence before a word": {
			given: content{Text: x(2000) + "! " + x(1000) + " " + x(2000)}, want: []content{{Text: x(2000) + "!"}, {Text: x(1000) + " " + x(2000)}}, limit: "split",
		},
		"a character of many code points": {given: content{Text: x(4094) + family}, want: []content{{Text: x(4094)}, {Text: family}}, limit: "split"},
		"a long body": {
			given: content{Text: x(1024) + "\n\nPay?", Link: link}, want: []content{{Text: x(1024)}, {Text: "Pay?", Link: link}}, limit: "message before",
		},
		"a long caption": {given: content{Text: x(1025), Media: image}, want: []content{{Text: x(1025)}, {Media: image}}, limit: "caption"},
		"text and audio": {given: content{Text: "hear", Media: audio}, want: []content{{Text: "hear"}, {Media: audio}}},
		"text and place": {given: content{Text: "here", Location: place}, want: []content{{Text: "here"}, {Location: place}}},
		"cards": {
			given: content{Text: "Plans", Cards: []message.Card{
				{Title: "A", Text: "cheap", ImageURL: image.URL, Link: link}, {Title: "B", Link: link, Buttons: options("This")},
			}},
			want: []content{
				{Text: "Plans"}, {Text: "*A*\ncheap", Media: image, Link: link}, {Text: "*B*\n\nOpen: https://e.com", Buttons: options("This")},
			},
			limit: "written in the text",
		},
		"a template": {
			given: content{Template: &message.Template{Body: []message.Parameter{{Text: "a\r\n\tb      c"}}}},
			want:  []content{{Template: &message.Template{Body: []message.Parameter{{Text: "a b c"}}}}},
			limit: "line breaks",
		},
	} {
		if diff := cmp.Diff(c.want, message.Fit(c.given, "whatsapp")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		if got := strings.Join(message.Limits(c.given, "whatsapp"), "\n"); !strings.Contains(got, c.limit) || c.limit == "" && got != "" {
			t.Errorf("%s: the limits are %q, want %q", name, got, c.limit)
		}
	}
}

func TestAnUnknownChannelGetsOnlyText(t *testing.T) {
	got := message.Fit(content{Text: "?", Media: &message.Media{Kind: "image", URL: "u"}, Buttons: options("a")}, "pigeon")
	if diff := cmp.Diff([]content{{Text: "?\n\n[image] u\n\n1. a"}}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTypeAndSummary(t *testing.T) {
	for want, c := range map[string]content{
		"text: hi":                               {Text: "hi"},
		"reaction: 👍":                            {Reaction: "👍"},
		"contacts: [contact] Lia, +551130000000": {Contacts: []message.ContactCard{{Name: "Lia", Phone: "+551130000000"}}},
		"interactive: Pay\nCake: R$ 1.234,05\nShop\n[pix] 0002": {Text: "Pay", Pix: &message.Pix{Code: "0002", Order: &message.Order{Item: "Cake", Cents: 123405, Merchant: "Shop"}}},
		"interactive: Sure?":                       {Text: "Sure?", Buttons: options("Yes")},
		"interactive: 1. Yes":                      {Buttons: options("Yes")},
		"interactive: Pay\nOpen: u":                {Text: "Pay", Link: &message.Link{Title: "Open", URL: "u"}},
		"interactive: Fill\n[form] Go":             {Text: "Fill", Form: &message.Form{Button: "Go"}},
		"interactive: A\ncheap":                    {Cards: []message.Card{{Title: "A", Text: "cheap"}}},
		"document: Signed\n[document] a.pdf u":     {Text: "Signed", Media: &message.Media{Kind: "document", URL: "u", Filename: "a.pdf"}},
		"location: [location] Shop (-23.5, -46.6)": {Location: &message.Location{Latitude: -23.5, Longitude: -46.6, Name: "Shop"}},
		"template: [template due] Ana | 9h":        {Template: &message.Template{Name: "due", Body: []message.Parameter{{Text: "Ana"}, {Text: "9h"}}}},
	} {
		if got := c.Type() + ": " + c.Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
