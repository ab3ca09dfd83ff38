package message

import (
	"fmt"
	"strconv"
)

// Summary gives any content as plain text, for people who read or search the
// history. Options are left out of a message that has a text: they are its answers.
func (c Content) Summary() string {
	parts := []string{c.Reaction, c.Header, c.Text, c.Footer}
	if c.Media != nil {
		parts = append(parts, c.Media.summary())
	}
	if c.Link != nil {
		parts = append(parts, c.Link.summary())
	}
	for _, card := range c.Cards {
		text := Content{Text: join("\n", card.Title, card.Text, card.ImageURL), Link: card.Link, Buttons: card.Buttons}
		parts = append(parts, text.Summary())
	}
	if c.Location != nil {
		parts = append(parts, c.Location.summary())
	}
	if c.Template != nil {
		parts = append(parts, c.Template.summary())
	}
	if c.Form != nil {
		parts = append(parts, "[form] "+c.Form.Button)
	}
	for _, contact := range c.Contacts {
		parts = append(parts, "[contact] "+contact.summary())
	}
	if c.Pix != nil {
		parts = append(parts, c.Pix.Order.summary(), "[pix] "+c.Pix.Code)
	}
	if len(c.Buttons) > 0 && (blank(c.Text) || c.Text == defaultBody) {
		parts = append(parts, menu(c.Buttons, 1))
	}
	return join("\n", parts...)
}

func (b Button) summary() string { return join(" — ", oneLine(b.Title), oneLine(b.Description)) }

func (m Media) summary() string { return join(" ", "["+m.Kind+"]", m.Filename, m.URL) }

func (l Link) summary() string { return join(": ", l.Title, l.URL) }

func (c ContactCard) summary() string { return join(", ", c.Name, c.Phone, c.Email) }

func (o *Order) summary() string {
	if o == nil {
		return ""
	}
	reais := strconv.FormatInt(o.Cents/100, 10)
	for i := len(reais) - 3; i > 0; i -= 3 {
		reais = reais[:i] + "." + reais[i:]
	}
	return join("\n", fmt.Sprintf("%s: R$ %s,%02d", o.Item, reais, o.Cents%100), o.Merchant)
}

func degrees(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func (l Location) summary() string {
	return join(" ", "[location]", join(", ", l.Name, l.Address), fmt.Sprintf("(%s, %s)", degrees(l.Latitude), degrees(l.Longitude)))
}

func (t Template) summary() string {
	var values []string
	if t.HeaderMedia != nil {
		values = append(values, t.HeaderMedia.URL)
	}
	for _, parameters := range [][]Parameter{t.Header, t.Body} {
		for _, p := range parameters {
			values = append(values, p.Text)
		}
	}
	return join(" ", "[template "+t.Name+"]", join(" | ", values...))
}
