package message_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/message"
)

// An author writes random content, and remembers each thing that it wrote.
type author struct {
	*rand.Rand
	wrote []string
}

func (a *author) text(lengths ...int) string {
	parts := []string{"a", "bc", "ção", "e\u0301", "🇧🇷", "👨‍👩‍👧", "字", " ", " ", ". ", "\n", "\n\n"}
	parts = parts[:7+a.IntN(6)] // some texts have nowhere to break
	var text strings.Builder
	for left := lengths[a.IntN(len(lengths))]; left > 0; {
		part := parts[a.IntN(len(parts))]
		text.WriteString(part)
		left -= utf8.RuneCountInString(part)
	}
	a.wrote = append(a.wrote, text.String())
	return text.String()
}

func (a *author) url() string {
	a.wrote = append(a.wrote, fmt.Sprint("https://e.com/", a.Int()))
	return a.wrote[len(a.wrote)-1]
}

func (a *author) options() (buttons []button) {
	longest := []int{10, 20, 24, 50, 80}[a.IntN(5)]
	for i := range []int{0, 0, 1, 3, 4, 10, 11, 14}[a.IntN(8)] {
		id := fmt.Sprint(i, strings.Repeat("-", []int{0, 220, 260}[a.IntN(40)/19*a.IntN(2)]))
		buttons = append(buttons, button{ID: id, Title: a.text(8, longest), Description: a.text(0, 0, 0, 0, longest)})
	}
	return buttons
}

func (a *author) link() *message.Link {
	if a.IntN(4) > 0 {
		return nil
	}
	return &message.Link{URL: a.url(), Title: a.text(0, 10, 20, 30)}
}

func (a *author) content() content {
	c := content{Text: a.text(0, 30, 1020, 1030, 4090, 9000), Buttons: a.options(), List: a.IntN(4) == 0, Link: a.link(), PauseMS: 7, Quote: "q", ExpiresMS: 9}
	c.Header, c.Footer = a.text(0, 0, 20, 70), a.text(0, 0, 20, 70)
	if a.IntN(3) == 0 {
		c.Media = &message.Media{Kind: []string{"image", "video", "document", "audio", "sticker", "hologram"}[a.IntN(6)], URL: a.url()}
	}
	switch a.IntN(8) {
	case 0:
		c.Form = &message.Form{FlowID: "7", Button: a.text(10, 30)}
	case 1:
		c.Template = &message.Template{Name: "t", Body: []message.Parameter{{Text: a.text(40)}}}
	case 3:
		c.Contacts = []message.ContactCard{{Name: a.text(20), Phone: a.url(), Email: a.url()}}
	case 4:
		c.Pix = &message.Pix{Code: a.url()}
		if a.IntN(2) == 0 {
			c.Pix.Order = &message.Order{Item: a.text(20, 70), Cents: 1, Merchant: a.text(20)}
		}
	case 2:
		for range []int{3, 11}[a.IntN(2)] {
			c.Cards = append(c.Cards, message.Card{Title: a.text(20), Text: a.text(0, 1100), ImageURL: a.url(), Buttons: a.options(), Link: a.link()})
		}
	}
	return c
}

func TestFittedContentIsWithinTheLimitsAndLosesNothing(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for channel, faultOf := range map[string]func(content) string{"whatsapp": whatsAppFault, "instagram": instagramFault, "webchat": webchatFault} {
		for seed := range uint64(500) {
			a := &author{Rand: rand.New(rand.NewPCG(seed, 1))}
			var texts, rest string
			for i, call := range message.Fit(a.content(), channel) {
				if fault := faultOf(call); fault != "" || (call.PauseMS != 0) != (i == 0) || (call.Quote != "") != (i == 0) || call.ExpiresMS == 0 {
					t.Fatalf("%s, seed %d, call %d: %s: %+v", channel, seed, i, fault, call)
				}
				if diff := cmp.Diff([]content{call}, message.Fit(call, channel)); diff != "" {
					t.Fatalf("%s, seed %d, call %d changes when fitted again:\n%s", channel, seed, i, diff)
				}
				texts += call.Text
				rest += call.Summary() + fmt.Sprint(call.Buttons, call.Cards)
			}
			shown := squeeze(texts + rest)
			for _, text := range a.wrote {
				if !strings.Contains(shown, squeeze(text)) {
					t.Fatalf("%s, seed %d lost %q", channel, seed, text)
				}
			}
		}
	}
}

func outside(text string, limit int) bool {
	return strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > limit
}

func splitsACharacter(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return !utf8.ValidString(text) || strings.ContainsRune("\u0301\u200d👩👧🇷", first)
}

func webchatFault(c content) string {
	if c.Template != nil || c.Form != nil || c.Header != "" || c.Footer != "" {
		return "the widget does not draw this"
	}
	return ""
}

func instagramFault(c content) string {
	untappable := func(buttons []button, link *message.Link) bool {
		return link != nil && outside(link.Title, 20) ||
			slices.ContainsFunc(buttons, func(b button) bool { return outside(b.ID, 1000) || outside(b.Title, 20) || b.Description != "" })
	}
	for _, card := range c.Cards {
		if outside(card.Title, 80) || utf8.RuneCountInString(card.Text) > 80 || untappable(card.Buttons, card.Link) ||
			len(card.Buttons) > 3 || len(card.Buttons) == 3 && card.Link != nil {
			return "a card has too much"
		}
	}
	switch {
	case splitsACharacter(c.Text):
		return "a character was split"
	case c.Template != nil, c.Form != nil, c.Pix != nil, c.Location != nil, c.Contacts != nil, c.List, c.Header != "", c.Footer != "":
		return "Instagram has no such thing"
	case (c.Media != nil || c.Cards != nil) == (strings.TrimSpace(c.Text) != ""):
		return "a call has either a text or an attachment"
	case len(c.Text) > 1000, c.Link != nil && len(c.Text) > 640, len(c.Buttons) > 13, len(c.Cards) > 10, c.Link != nil && c.Buttons != nil:
		return "too much for one call"
	case untappable(c.Buttons, c.Link):
		return "a button is blank or too long"
	}
	return ""
}

// whatsAppFault says why WhatsApp would refuse a call, if it would.
func whatsAppFault(c content) string {
	count, id, title, description, body := 3, 256, 20, 0, 1024
	if c.List {
		count, id, title, description = 10, 200, 24, 72
	}
	if c.List || c.Type() == "text" {
		body = 4096
	}
	for _, b := range c.Buttons {
		if outside(b.ID, id) || outside(b.Title, title) || utf8.RuneCountInString(b.Description) > description {
			return "an option is too long"
		}
	}
	switch {
	case splitsACharacter(c.Text):
		return "a character was split"
	case c.Header+c.Footer != "" && c.Type() != "interactive", c.Header != "" && (c.Media != nil || c.Pix != nil),
		utf8.RuneCountInString(c.Header) > 60, utf8.RuneCountInString(c.Footer) > 60:
		return "the header or footer cannot go there"
	case c.Pix != nil && (c.Pix.Order == nil || outside(c.Pix.Order.Item, 60) || c.Media != nil || c.Link != nil || c.Buttons != nil):
		return "not a payment"
	case (c.Text != "" || c.Type() == "text" || c.Type() == "interactive") && outside(c.Text, body):
		return "the text is blank or too long"
	case len(c.Buttons) > count, len(c.Cards) > 0, len(c.Buttons) > 0 && (c.Link != nil || c.Form != nil), c.Link != nil && c.Form != nil:
		return "too much for one call"
	case c.List && outside(c.ListLabel, 20), c.Link != nil && outside(c.Link.Title, 20), c.Form != nil && outside(c.Form.Button, 20):
		return "a label is blank or too long"
	case c.Media != nil && (c.List || c.Media.Kind == "hologram" || c.Text != "" && (c.Media.Kind == "audio" || c.Media.Kind == "sticker")):
		return "the media cannot go there"
	case c.Template != nil && (c.Text != "" || strings.Contains(c.Template.Body[0].Text, "\n")):
		return "the template has a text or a newline"
	}
	return ""
}
