package flow

import (
	"cmp"
	"errors"
	"math"
	"strconv"

	"github.com/flowai/flowai/internal/message"
)

// Link is a button that opens a web page.
type Link struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

// Card is one item of a row of offers.
type Card struct {
	Title    string   `json:"title"`
	Text     string   `json:"text,omitempty"`
	ImageURL string   `json:"imageUrl,omitempty"`
	Buttons  []Button `json:"buttons,omitempty"`
	Link     *Link    `json:"link,omitempty"`
}

// Location is a place on a map. Its coordinates are text, so that they can hold expressions.
type Location struct {
	Latitude  string `json:"latitude" jsonschema:"oneof_type=string;number"`
	Longitude string `json:"longitude" jsonschema:"oneof_type=string;number"`
	Name      string `json:"name,omitempty"`
	Address   string `json:"address,omitempty"`
}

// ContactCard is somebody's details, to be saved in an address book.
type ContactCard struct {
	Name  string `json:"name"`
	Phone string `json:"phone,omitempty" jsonschema_description:"With its country code, as in +55 11 5550-0120."`
	Email string `json:"email,omitempty"`
}

// drawing is a compiled part of a message.
type drawing[T any] func(*painter) T

func nothing[T any](*painter) (zero T) { return zero }

func (c *compiler) parts(at path, s Send) []func(*painter, *message.Content) {
	var parts []func(*painter, *message.Content)
	if s.Media != nil {
		draw := c.media(at.field("media"), s.Media)
		parts = append(parts, func(p *painter, m *message.Content) { m.Media = draw(p) })
	}
	if s.Link != nil {
		draw := c.link(at.field("link"), s.Link)
		parts = append(parts, func(p *painter, m *message.Content) { m.Link = draw(p) })
	}
	for i, card := range s.Cards {
		draw := c.card(at.field("cards").index(i), card)
		parts = append(parts, func(p *painter, m *message.Content) { m.Cards = append(m.Cards, draw(p)) })
	}
	c.checkCardIDs(at.field("cards"), s.Cards)
	if s.Location != nil {
		draw := c.location(at.field("location"), *s.Location)
		parts = append(parts, func(p *painter, m *message.Content) { m.Location = draw(p) })
	}
	if s.Template != nil {
		draw := c.approvedTemplate(at.field("template"), *s.Template)
		parts = append(parts, func(p *painter, m *message.Content) { m.Template = draw(p) })
	}
	if s.Form != nil {
		draw := c.form(at.field("form"), *s.Form)
		parts = append(parts, func(p *painter, m *message.Content) { m.Form = draw(p) })
	}
	for i, card := range s.Contacts {
		draw := c.contactCard(at.field("contacts").index(i), card)
		parts = append(parts, func(p *painter, m *message.Content) { m.Contacts = append(m.Contacts, draw(p)) })
	}
	if s.Pix != nil {
		draw := c.pix(at.field("pix"), *s.Pix)
		parts = append(parts, func(p *painter, m *message.Content) { m.Pix = draw(p) })
	}
	return parts
}

func (c *compiler) link(at path, l *Link) drawing[*message.Link] {
	if l == nil {
		return nothing
	}
	url, title := c.template(at.field("url"), l.URL), c.template(at.field("title"), l.Title)
	return func(p *painter) *message.Link {
		return &message.Link{URL: p.required("the link's url", url), Title: p.required("the link's title", title)}
	}
}

func (c *compiler) card(at path, d Card) drawing[message.Card] {
	title, text := c.template(at.field("title"), d.Title), c.optionalTemplate(at.field("text"), d.Text)
	image := c.optionalTemplate(at.field("imageUrl"), d.ImageURL)
	buttons, link := c.buttons(at.field("buttons"), d.Buttons), c.link(at.field("link"), d.Link)
	return func(p *painter) message.Card {
		card := message.Card{Title: p.required("a card's title", title), Text: p.text(text), ImageURL: p.text(image), Link: link(p)}
		mark := ""
		if len(buttons) > 0 && p.r != nil {
			mark = p.r.mark()
		}
		card.Buttons = wireButtons(mark, p.buttons(buttons), p.masking)
		return card
	}
}

// checkCardIDs catches the likely slip of giving every card a button "Choose".
func (c *compiler) checkCardIDs(at path, cards []Card) {
	owners := map[string]int{}
	for i, card := range cards {
		for j, b := range card.Buttons {
			id := cmp.Or(b.ID, b.Title)
			if owner, taken := owners[id]; taken && owner != i {
				c.reportf(at.index(i).field("buttons").index(j), "a button of an earlier card has the same id: give each its own")
			}
			owners[id] = i
		}
	}
}

func (c *compiler) location(at path, l Location) drawing[*message.Location] {
	latitude, longitude := c.coordinate(at.field("latitude"), l.Latitude, 90), c.coordinate(at.field("longitude"), l.Longitude, 180)
	name, address := c.optionalTemplate(at.field("name"), l.Name), c.optionalTemplate(at.field("address"), l.Address)
	return func(p *painter) *message.Location {
		return &message.Location{Latitude: latitude(p), Longitude: longitude(p), Name: p.text(name), Address: p.text(address)}
	}
}

func (c *compiler) contactCard(at path, d ContactCard) drawing[message.ContactCard] {
	name := c.template(at.field("name"), d.Name)
	phone, email := c.optionalTemplate(at.field("phone"), d.Phone), c.optionalTemplate(at.field("email"), d.Email)
	if d.Phone == "" && d.Email == "" {
		c.reportf(at, "a contact needs phone or email")
	}
	return func(p *painter) message.ContactCard {
		return message.ContactCard{Name: p.required("a contact's name", name), Phone: p.text(phone), Email: p.text(email)}
	}
}

var errCoordinate = errors.New("a coordinate is a number of degrees, such as -23.56")

func (c *compiler) coordinate(at path, source string, limit float64) drawing[float64] {
	parse := func(text string) (float64, bool) {
		degrees, err := strconv.ParseFloat(text, 64)
		return degrees, err == nil && math.Abs(degrees) <= limit
	}
	if _, ok := parse(source); !ok && !isComputed(source) {
		c.reportf(at, "%v", errCoordinate)
	}
	t := c.optionalTemplate(at, source)
	return func(p *painter) float64 {
		degrees, ok := parse(p.text(t))
		if !ok && !p.masking {
			p.fail(errCoordinate)
		}
		return degrees
	}
}
