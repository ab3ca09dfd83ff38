//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/instagram"
)

// A party is a customer, on whichever channel.
type party interface {
	say(text string)
	sendPhoto(png []byte)
	// bubbles is all that the party has received, in order.
	bubbles() []bubble
}

// A bubble is one message on a party's screen.
type bubble struct {
	// id is the provider's, or on the web chat flowai's own.
	id string
	// kind is the channel's name for this sort of message.
	kind string
	// lines are the words that it shows, from top to bottom.
	lines []string
	taps  []tappable
	// fetch gets the stored file that it carries, if any.
	fetch func() []byte
}

type tappable struct {
	title string
	tap   func()
}

func (b *bubble) show(lines ...string) { b.lines = append(b.lines, lines...) }

func (b *bubble) offer(title, description string, tap func()) {
	b.taps = append(b.taps, tappable{title, tap})
	// A button below a menu only repeats it.
	if !strings.Contains(strings.Join(b.lines, "\n"), strings.TrimSuffix(title, "…")) || !menuNumber.MatchString(strings.Join(b.lines, "\n")) {
		b.show(title, description)
	}
}

var (
	menuNumber = regexp.MustCompile(`(?m)^\d+\. `)
	// furniture is what a channel's way of showing a message adds to the author's words.
	furniture = regexp.MustCompile(menuNumber.String() + `| — |\*|\[\w+\]|https://www\.google\.com/maps\?q=`)
)

// wordsOf reads bubbles as one text, with single spaces.
func wordsOf(bubbles []bubble) string {
	var lines []string
	for _, b := range bubbles {
		lines = append(lines, b.lines...)
	}
	return strings.Join(strings.Fields(furniture.ReplaceAllString(strings.Join(lines, "\n"), " ")), " ")
}

// tapLatest presses the latest button whose title holds the text.
func tapLatest(w *world, p party, title string) {
	w.t.Helper()
	for _, b := range slices.Backward(p.bubbles()) {
		if i := slices.IndexFunc(b.taps, func(t tappable) bool { return strings.Contains(t.title, title) }); i >= 0 {
			b.taps[i].tap()
			return
		}
	}
	w.t.Fatalf("no button has had the title %q", title)
}

func (w *world) patiently(act func(context.Context) (string, error)) {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	defer cancel()
	_, err := act(ctx)
	w.must(err)
}

type whatsAppParty struct{ customer }

func (p whatsAppParty) say(text string) { p.customer.say(text) }

func (p whatsAppParty) sendPhoto(png []byte) {
	p.w.patiently(func(ctx context.Context) (string, error) {
		return p.SendFile(ctx, sandbox.Attachment{Kind: "image", MimeType: "image/png", Content: png})
	})
}

func (p whatsAppParty) bubbles() (all []bubble) {
	for _, m := range p.Received() {
		b := bubble{id: m.ID, kind: m.Type}
		if m.Media != nil {
			b.show(m.Media.URL)
			b.fetch = func() []byte {
				file, _ := p.w.meta.Attachment(m.Media.ID)
				return file.Content
			}
		}
		b.show(m.Header, m.Text, m.Footer)
		if m.URL != "" {
			b.show(m.Label, m.URL)
		}
		if l := m.Location; l != nil {
			b.show(l.Name, l.Address, fmt.Sprintf("%v,%v", l.Latitude, l.Longitude))
		}
		for _, card := range m.Contacts {
			b.show(slices.Concat([]string{card.Name}, card.Phones, card.Emails)...)
		}
		if pay := m.Payment; pay != nil {
			b.show(fmt.Sprintf("%s: R$ %d,%02d", pay.Items[0], pay.Cents/100, pay.Cents%100), pay.Merchant, pay.Code)
		}
		for _, button := range m.Buttons {
			b.offer(button.Title, button.Description, func() {
				p.w.patiently(func(ctx context.Context) (string, error) { return p.Tap(ctx, m, button) })
			})
		}
		all = append(all, b)
	}
	return all
}

type instagramParty struct{ follower }

func (p instagramParty) say(text string) { p.follower.say(text) }

func (p instagramParty) sendPhoto(png []byte) {
	p.send(instagram.Attachments("image", p.w.ig.Host("image/png", png)))
}

func (p instagramParty) bubbles() (all []bubble) {
	for _, m := range p.Received() {
		b := bubble{id: m.ID, kind: m.Type}
		if m.Type == instagram.TypeReaction {
			b.id = "" // Instagram tells the sender none
		}
		offer := func(buttons []instagram.Button) {
			for _, button := range buttons {
				b.offer(button.Title, "", func() {
					p.w.patiently(func(ctx context.Context) (string, error) { return p.Tap(ctx, m, button) })
				})
			}
		}
		if m.Media != nil {
			b.show(m.Media.URL)
			b.fetch = func() []byte { return fetchMedia(p.w.world, m.Media.URL) }
		}
		b.show(m.Text, m.Label, m.URL)
		offer(m.Buttons)
		for _, card := range m.Elements {
			b.show(card.ImageURL, card.Title, card.Subtitle, card.Label, card.URL)
			offer(card.Buttons)
		}
		all = append(all, b)
	}
	return all
}

// webchatParty sees what comes over its socket.
type webchatParty struct {
	visitor
	socket *chatSocket
}

func (p webchatParty) say(text string) { p.visitor.say(text) }

func (p webchatParty) sendPhoto(png []byte) {
	p.send(map[string]any{"fileId": p.upload("photo.png", "image/png", string(png))})
}

func (p webchatParty) bubbles() (all []bubble) {
	// The socket is no stream, so a settled world may still have something on its way there.
	stored := p.w.count("messages JOIN chats ON chats.id = chat_id WHERE chats.channel = $1 AND direction = 'out'", p.channel)
	p.w.eventually("the replies on the socket", func() bool { return len(repliesAmong(p.socket.items())) >= stored })
	for _, payload := range p.socket.heard("message") {
		var item struct {
			ID, Direction string
			Content       message.Content
		}
		if p.w.must(json.Unmarshal(payload, &item)); item.Direction == "out" {
			b := bubble{id: item.ID, kind: item.Content.Type()}
			p.draw(&b, item.Content)
			all = append(all, b)
		}
	}
	return all
}

func (p webchatParty) draw(b *bubble, c message.Content) {
	if c.Media != nil {
		b.show(c.Media.URL)
		b.fetch = func() []byte { return fetchMedia(p.w, c.Media.URL) }
	}
	b.show(c.Text)
	if c.Link != nil {
		b.show(c.Link.Title, c.Link.URL)
	}
	if l := c.Location; l != nil {
		b.show(l.Name, l.Address, fmt.Sprintf("%v,%v", l.Latitude, l.Longitude))
	}
	for _, card := range c.Contacts {
		b.show(card.Name, card.Phone, card.Email)
	}
	if c.Pix != nil {
		b.show(c.Pix.Code)
	}
	for _, button := range c.Buttons {
		b.offer(button.Title, button.Description, func() { p.send(map[string]any{"text": button.Title, "choice": button.ID}) })
	}
	for _, card := range c.Cards {
		b.show(card.ImageURL, card.Title)
		p.draw(b, message.Content{Text: card.Text, Link: card.Link, Buttons: card.Buttons})
	}
}

// fetchMedia follows a link to a stored file, as whoever is behind stageURL would.
func fetchMedia(w *world, link string) []byte {
	w.t.Helper()
	return []byte(w.serving("core")[0].request(http.MethodGet, strings.TrimPrefix(link, stageURL), nil).body)
}
