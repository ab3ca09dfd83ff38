package message_test

import (
	"fmt"
	"math/rand/v2"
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
	for i := range []int{0, 0, 1, 3, 4, 10, 11}[a.IntN(7)] {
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
	c := content{Text: a.text(0, 30, 1020, 1030, 4090, 9000), Buttons: a.options(), List: a.IntN(4) == 0, Link: a.link(), PauseMS: 7}
	if a.IntN(3) == 0 {
		c.Media = &message.Media{Kind: []string{"image", "video", "document", "audio", "sticker", "hologram"}[a.IntN(6)], URL: a.url()}
	}
	switch a.IntN(8) {
	case 0:
		c.Form = &message.Form{FlowID: "7", Button: a.text(10, 30)}
	case 1:
		c.Template = &message.Template{Name: "t", Body: []message.Parameter{{Text: a.text(40)}}}
	case 2:
		for range 3 {
			c.Cards = append(c.Cards, message.Card{Title: a.text(20), Text: a.text(0, 1100), ImageURL: a.url(), Buttons: a.options(), Link: a.link()})
		}
	}
	return c
}

func TestFittedContentIsWithinTheLimitsAndLosesNothing(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for seed := range uint64(1000) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 1))}
		var texts, rest string
		for i, call := range message.Fit(a.content(), "whatsapp") {
			if fault := faultOf(call); fault != "" || (call.PauseMS != 0) != (i == 0) {
				t.Fatalf("seed %d, call %d: %s: %+v", seed, i, fault, call)
			}
			if diff := cmp.Diff([]content{call}, message.Fit(call, "whatsapp")); diff != "" {
				t.Fatalf("seed %d, call %d changes when fitted again:\n%s", seed, i, diff)
			}
			texts += call.Text
			rest += call.Summary() + fmt.Sprint(call.Buttons)
		}
		shown := squeeze(texts + rest)
		for _, text := range a.wrote {
			if !strings.Contains(shown, squeeze(text)) {
				t.Fatalf("seed %d lost %q", seed, text)
			}
		}
	}
}

// faultOf says why WhatsApp would refuse a call, if it would.
func faultOf(c content) string {
	outside := func(text string, limit int) bool {
		return strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > limit
	}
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
	first, _ := utf8.DecodeRuneInString(c.Text)
	switch {
	case !utf8.ValidString(c.Text), strings.ContainsRune("\u0301\u200d👩👧🇷", first):
		return "a character was split"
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
